package teach

import (
	"context"
	"crypto/rand"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
)

// Service keeps coaches' sets. To anybody but its owner, a method that changes a set or
// returns its answers says store.ErrNotFound. It is safe for concurrent use.
type Service struct {
	DB      *store.DB
	Engines *enginepool.Searchers
	Tables  *tablebase.Service
	Now     func() time.Time

	deleteHooks []DeleteHook
}

// DeleteHook drops what refers to a set, before the set itself is deleted.
type DeleteHook func(ctx context.Context, tx *store.Tx, set string) error

// OnDelete adds a hook. Call it before serving requests.
func (s *Service) OnDelete(hook DeleteHook) { s.deleteHooks = append(s.deleteHooks, hook) }

// Topic is announced when a set, its items or their warnings change.
func Topic(set string) string { return "coach-set:" + set }

// A set's link is its only protection, so its ID cannot be guessed.
const (
	setIDLength  = 16
	itemIDLength = 10
)

func newID(length int) string { return strings.ToLower(rand.Text()[:length]) }

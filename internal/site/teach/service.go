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

	admitHooks  []AdmitHook
	deleteHooks []DeleteHook
}

// AdmitHook reports whether a user may solve a set that is neither theirs nor shared by link,
// as the pupils of a class may. The user is never 0.
type AdmitHook func(ctx context.Context, from store.Querier, user int64, set string) (bool, error)

// DeleteHook drops what refers to a set, before the set itself is deleted.
type DeleteHook func(ctx context.Context, tx *store.Tx, set string) error

// OnAdmit adds a hook. Call it before serving requests.
func (s *Service) OnAdmit(hook AdmitHook) { s.admitHooks = append(s.admitHooks, hook) }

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

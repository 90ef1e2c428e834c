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

// DeleteHook drops what refers to an item that is being deleted, or to a whole set if the item is empty.
type DeleteHook func(ctx context.Context, tx *store.Tx, set, item string) error

// OnDelete adds a hook. Call it before serving requests.
func (s *Service) OnDelete(hook DeleteHook) { s.deleteHooks = append(s.deleteHooks, hook) }

func (s *Service) runDeleteHooks(ctx context.Context, tx *store.Tx, set, item string) error {
	for _, hook := range s.deleteHooks {
		if err := hook(ctx, tx, set, item); err != nil {
			return err
		}
	}
	return nil
}

// Topic is announced when a set, its items or their warnings change.
func Topic(set string) string { return "coach-set:" + set }

// A set's link is its only protection, so its ID cannot be guessed.
const (
	setIDLength  = 16
	itemIDLength = 10
)

func newID(length int) string { return strings.ToLower(rand.Text()[:length]) }

package notify

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	// Lifetime is how long an event is kept, and so how long a client may stay away.
	Lifetime = 7 * 24 * time.Hour

	pruneInterval = time.Hour
	pruneBatch    = 500

	// checkInterval bounds how late a listener learns that its token has ended, or
	// of an event whose announcement was lost or came from another process.
	checkInterval = 2 * time.Second
	checkBatch    = 500
)

// Hub is one node's access to the events. It is safe for concurrent use.
type Hub struct {
	db  *store.DB
	now func() time.Time

	mu        sync.Mutex
	listeners map[*Listener]bool
}

// NewHub returns the hub of a database. Its Loops must run too.
func NewHub(db *store.DB, now func() time.Time) *Hub {
	return &Hub{db: db, now: now, listeners: map[*Listener]bool{}}
}

// Loops returns the hub's background work.
func (h *Hub) Loops() []jobs.Loop {
	return []jobs.Loop{
		{Name: "checking listeners for events", Task: h.checkListeners, Every: checkInterval},
		{Name: "pruning events", Task: h.Prune, Every: pruneInterval},
	}
}

// Listener waits for one user's events.
type Listener struct {
	hub         *Hub
	user, token int64
	member      bool
	watching    bool // the user is looking at the site
	reached     atomic.Int64
	wake        chan struct{}
	unsubscribe func()
}

// Listen returns a Listener, which the caller must Close.
func (h *Hub) Listen(user *store.User) *Listener { return h.listen(user, true) }

// ListenInBackground is Listen for a page that nobody sees. It does not show that
// the user is there.
func (h *Hub) ListenInBackground(user *store.User) *Listener { return h.listen(user, false) }

func (h *Hub) listen(user *store.User, watching bool) *Listener {
	l := &Listener{hub: h, user: user.ID, token: user.Token, member: !user.Guest(), watching: watching}
	l.wake = make(chan struct{}, 1)
	l.unsubscribe = h.db.Subscribe(Topic(user.ID), l.wake)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.listeners[l] = true
	return l
}

// ListeningMembers returns the members who have a Listener on this node, once for each.
func (h *Hub) ListeningMembers() []int64 { return h.listening(false) }

// ListeningUsers is ListeningMembers with the guests too.
func (h *Hub) ListeningUsers() []int64 { return h.listening(true) }

func (h *Hub) listening(guestsToo bool) (users []int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for l := range h.listeners {
		if l.watching && (l.member || guestsToo) {
			users = append(users, l.user)
		}
	}
	return users
}

// Beyond returns a channel that signals when Hub.After may have something new to
// say of the cursor.
func (l *Listener) Beyond(cursor Cursor) <-chan struct{} {
	l.reached.Store(cursor.number)
	return l.wake
}

// Close ends the signals.
func (l *Listener) Close() {
	l.unsubscribe()
	l.hub.mu.Lock()
	defer l.hub.mu.Unlock()
	delete(l.hub.listeners, l)
}

// AwaitRevocation returns ErrRevoked soon after the user's token has ended, or else
// the error of ctx. While the database fails, the token counts as valid.
func (h *Hub) AwaitRevocation(ctx context.Context, user *store.User) error {
	listener := h.Listen(user)
	defer listener.Close()
	for ctx.Err() == nil {
		cursor, err := h.Latest(ctx, user)
		if errors.Is(err, ErrRevoked) {
			return err
		}
		select {
		case <-listener.Beyond(cursor):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// checkListeners wakes those that are behind or revoked. It reads many to a
// query, so an idle socket makes none of its own.
func (h *Hub) checkListeners(ctx context.Context) error {
	h.mu.Lock()
	listeners := slices.Collect(maps.Keys(h.listeners))
	h.mu.Unlock()
	for batch := range slices.Chunk(listeners, checkBatch) {
		latest, err := h.latestByToken(ctx, batch)
		if err != nil {
			return err
		}
		for _, l := range batch {
			if number, valid := latest[l.token]; valid && number == l.reached.Load() {
				continue
			}
			select {
			case l.wake <- struct{}{}:
			default:
			}
		}
	}
	return nil
}

func (h *Hub) latestByToken(ctx context.Context, listeners []*Listener) (map[int64]int64, error) {
	tokens := make([]int64, len(listeners))
	for i, l := range listeners {
		tokens[i] = l.token
	}
	latest := make(map[int64]int64, len(tokens))
	scan := func(row store.Scanner) (struct{}, error) {
		var token, number int64
		err := row.Scan(&token, &number)
		latest[token] = number
		return struct{}{}, err
	}
	condition, list := store.In(h.db, "t.id", tokens)
	_, err := store.All(ctx, h.db, scan, `SELECT t.id, COALESCE(c.latest, 0)`+fromValidTokens+`WHERE `+condition, list)
	return latest, err
}

// Prune deletes the events that are older than Lifetime, few enough at a time
// that no move waits for it.
func (h *Hub) Prune(ctx context.Context) error {
	before := store.Millis(h.now().Add(-Lifetime))
	for {
		deleted, err := h.db.Exec(ctx, `DELETE FROM events WHERE (user_id, number) IN (
			SELECT user_id, number FROM events WHERE happened_at < ? LIMIT ?)`, before, pruneBatch)
		if err != nil || deleted < pruneBatch {
			return err
		}
	}
}

package club

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	// A seek for a game at one sitting lasts only while its owner waits for it:
	// for seekLease from the last sign of them, or seekGrace once they have left,
	// which is enough to reload the page.
	seekLease = 30 * time.Second
	seekGrace = 5 * time.Second

	// seekLifetime is that of a seek for a turn-based game.
	seekLifetime = 14 * 24 * time.Hour

	// answerLifetime is how long an answered seek stays for its owner to see.
	answerLifetime = 2 * time.Minute

	// AttendInterval is how often to call Attend for a user who is waiting.
	AttendInterval = seekLease / 3

	lapseInterval = 2 * time.Second

	maxListedSeeks = 100

	// openAndPresent selects the open seeks for which needsPresence holds.
	openAndPresent = `status = 'open' AND clock_days = 0`

	// LobbyTopic is announced when the open seeks change.
	LobbyTopic = "lobby"
)

// SeeksTopic is announced when seeks by or for the user change.
func SeeksTopic(user int64) string { return "seeks:" + strconv.FormatInt(user, 10) }

func (p Proposal) needsPresence() bool { return p.Time.Days == 0 }

// OpenSeeks lists the newest seeks that anyone may accept, live games first.
func (c *Club) OpenSeeks(ctx context.Context) ([]Seek, error) {
	return c.findSeeks(ctx, c.db, `s.target_id = 0 AND s.status = 'open'
		ORDER BY s.clock_days > 0, s.created_at DESC, s.id LIMIT ?`, maxListedSeeks)
}

// Challenges lists the open challenges to a user, newest first.
func (c *Club) Challenges(ctx context.Context, user int64) ([]Seek, error) {
	return c.findSeeks(ctx, c.db, `s.target_id = ? AND s.status = 'open'
		ORDER BY s.created_at DESC, s.id LIMIT ?`, user, maxListedSeeks)
}

// Attend lists the user's own seeks, open and answered, and keeps the open ones alive.
func (c *Club) Attend(ctx context.Context, user int64) ([]Seek, error) {
	seeks, err := c.findSeeks(ctx, c.db, `s.owner_id = ?
		ORDER BY s.status <> 'open', s.created_at DESC, s.id LIMIT ?`, user, maxListedSeeks)
	if err != nil {
		return nil, err
	}
	now := c.games.Now()
	runningOut := func(s Seek) bool {
		return s.Status == SeekOpen && s.needsPresence() && s.ExpiresAt.Sub(now) < seekLease-AttendInterval/2
	}
	if slices.ContainsFunc(seeks, runningOut) {
		_, err = c.leaseSeeks(ctx, user, seekLease)
	}
	return seeks, err
}

// Leave lets the user's seeks for live games lapse soon. If the user still
// waits in another window, that one hears of it and attends again.
func (c *Club) Leave(ctx context.Context, user int64) error {
	changed, err := c.leaseSeeks(ctx, user, seekGrace)
	if changed > 0 {
		c.db.Announce(SeeksTopic(user))
	}
	return err
}

// LapseLoop returns the loop that deletes expired seeks. Readers pass over those
// anyway, but somebody must tell the two sides of a challenge.
func (c *Club) LapseLoop() jobs.Loop {
	return jobs.Loop{Name: "deleting lapsed offers", Task: c.deleteLapsedSeeks, Every: lapseInterval}
}

// deleteLapsedSeeks reads first, so that an idle site writes nothing.
func (c *Club) deleteLapsedSeeks(ctx context.Context) error {
	now := store.Millis(c.games.Now())
	var lapsed bool
	err := c.db.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM seeks WHERE expires_at <= ?)`, now).Scan(&lapsed)
	if err != nil || !lapsed {
		return err
	}
	_, err = c.changeSeeks(ctx, func(tx *store.Tx) (Seek, error) {
		return Seek{}, c.deleteSeeks(ctx, tx, notify.ChallengeLapsed, `expires_at <= ?`, now)
	})
	return err
}

func (c *Club) leaseSeeks(ctx context.Context, user int64, lease time.Duration) (int64, error) {
	now := c.games.Now()
	return c.db.Exec(ctx, `UPDATE seeks SET expires_at = ? WHERE owner_id = ? AND expires_at > ? AND `+openAndPresent,
		store.Millis(now.Add(lease)), user, store.Millis(now))
}

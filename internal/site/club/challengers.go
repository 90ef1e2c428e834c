package club

import (
	"context"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	// challengerLease is how long a challenge lasts from the last sight of its owner
	// on another page than the lobby. It is renewed when half of it is left.
	challengerLease    = 2 * seekGrace
	challengerInterval = time.Second

	// endingChallenges takes the times between which they expire.
	endingChallenges = `target_id <> 0 AND expires_at > ? AND expires_at <= ? AND ` + openAndPresent
)

// ChallengersLoop returns the loop that keeps a challenge to a live game open while
// its owner is on any page, from which they will be taken to the board. The function
// lists the users who are on this node.
func (c *Club) ChallengersLoop(present func() []int64) jobs.Loop {
	task := func(ctx context.Context) error { return c.renewChallenges(ctx, present) }
	return jobs.Loop{Name: "keeping challenges open", Task: task, Every: challengerInterval}
}

// renewChallenges starts from the challenges, which are far fewer than the sockets.
func (c *Club) renewChallenges(ctx context.Context, present func() []int64) error {
	now := c.games.Now()
	from, until := store.Millis(now), store.Millis(now.Add(challengerLease/2))
	owners, err := store.All(ctx, c.db, store.Column[int64], `SELECT owner_id FROM seeks WHERE `+endingChallenges, from, until)
	if err != nil || len(owners) == 0 {
		return err
	}
	here := present()
	owners = slices.DeleteFunc(owners, func(owner int64) bool { return !slices.Contains(here, owner) })
	if len(owners) == 0 {
		return nil
	}
	owned, list := store.In(c.db, "owner_id", owners)
	_, err = c.db.Exec(ctx, `UPDATE seeks SET expires_at = ? WHERE `+owned+` AND `+endingChallenges,
		store.Millis(now.Add(challengerLease)), list, from, until)
	return err
}

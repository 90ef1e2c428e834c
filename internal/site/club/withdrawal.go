package club

import (
	"context"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// WithdrawalJob gives up the unfinished games of a user who can no longer play:
// one who was banned, closed their account, or signed in as a guest. Its subject
// is the user's ID. Whoever adds it also gives up the games straight after the
// commit, since a command has no workers, so the job usually finds none left.
const WithdrawalJob jobs.Kind = "withdrawal"

func queueWithdrawal(ctx context.Context, tx *store.Tx, user int64) error {
	return jobs.Add(ctx, tx, WithdrawalJob, strconv.FormatInt(user, 10))
}

// WithdrawalWorker returns the worker for WithdrawalJob.
func (c *Club) WithdrawalWorker() jobs.Worker {
	return jobs.Worker{Kind: WithdrawalJob, Do: c.withdraw}
}

func (c *Club) withdraw(ctx context.Context, lease *jobs.Lease) error {
	id, err := strconv.ParseInt(lease.Subject, 10, 64)
	if err != nil {
		return err
	}
	user, err := store.FindUser(ctx, c.db, id)
	if err != nil {
		return notFoundAs(err, nil) // cleared away, as they held nothing
	}
	if !user.Banned && !user.Guest() {
		return nil // the ban has been lifted, and the member may be playing again
	}
	return c.games.Withdraw(ctx, id)
}

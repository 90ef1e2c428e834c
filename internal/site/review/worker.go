package review

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// ReviewJob judges the rest of a review's moves. Its subject is the review's ID.
const ReviewJob jobs.Kind = "review"

// turnTime is how long a worker starts on further moves before it saves its
// findings and gives the engine back.
const turnTime = 400 * time.Millisecond

// Worker returns the worker for ReviewJob.
func (q *Queue) Worker() jobs.Worker {
	return jobs.Worker{Kind: ReviewJob, Do: q.finish, GiveUp: markFailed}
}

// finish goes on from the last move that any node has saved.
func (q *Queue) finish(ctx context.Context, lease *jobs.Lease) error {
	review, err := q.Find(ctx, lease.Subject)
	for err == nil && review.Status == Pending {
		err = q.Engines.Use(ctx, enginepool.Background, func(e enginepool.Searcher) error {
			return review.advance(ctx, e)
		})
		if err == nil {
			err = review.save(ctx, lease)
		}
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil // erased with its user's account
	}
	return err
}

func (r *Review) advance(ctx context.Context, e enginepool.Searcher) error {
	moves := r.Game.Moves()
	for began := time.Now(); len(r.Findings) < len(moves); {
		ply := len(r.Findings)
		finding, err := examine(ctx, e, Before(r.Game, ply), moves[ply], DefaultNodes)
		if err != nil {
			return err
		}
		if r.Findings = append(r.Findings, finding); time.Since(began) >= turnTime {
			break
		}
	}
	if len(r.Findings) == len(moves) {
		r.Status = Done
	}
	return nil
}

func (r *Review) save(ctx context.Context, lease *jobs.Lease) error {
	findings, err := json.Marshal(r.Findings)
	if err != nil {
		return err
	}
	return lease.Write(ctx, func(tx *store.Tx) error {
		saved, err := tx.Exec(ctx, `UPDATE reviews SET status = ?, findings = ? WHERE id = ?`,
			string(r.Status), string(findings), r.ID)
		if err == nil && saved == 0 {
			return store.ErrNotFound
		}
		return err
	})
}

func markFailed(ctx context.Context, tx *store.Tx, id string) error {
	_, err := tx.Exec(ctx, `UPDATE reviews SET status = 'failed' WHERE id = ? AND status = 'pending'`, id)
	return err
}

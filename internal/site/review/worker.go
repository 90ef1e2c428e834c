package review

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// ReviewJob judges the rest of a review's moves. Its subject is the review's ID.
const ReviewJob jobs.Kind = "review"

// turnTime is how long a worker starts on further moves before it saves its
// findings and gives the engine back. It does so sooner for a player who waits.
const turnTime = 400 * time.Millisecond

// Topic is announced when a review has come further.
func Topic(id string) string { return "review:" + id }

// Worker returns the worker for ReviewJob.
func (q *Queue) Worker() jobs.Worker {
	return jobs.Worker{Kind: ReviewJob, Do: q.finish, GiveUp: q.markFailed}
}

// finish goes on from the last move that any node has saved.
func (q *Queue) finish(ctx context.Context, lease *jobs.Lease) error {
	review, err := q.Find(ctx, lease.Subject)
	for err == nil && review.Status == Pending {
		err = q.Engines.Use(ctx, enginepool.Background, func(e enginepool.Searcher) error {
			return review.advance(ctx, q.Engines.Pool, e)
		})
		if err == nil {
			err = q.save(ctx, lease, review)
		}
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil // erased with its user's account
	}
	return err
}

func (r *Review) advance(ctx context.Context, pool *enginepool.Pool, e enginepool.Searcher) error {
	moves := r.Game.Moves()
	for began := time.Now(); len(r.Findings) < len(moves); {
		ply := len(r.Findings)
		finding, err := examine(ctx, e, Before(r.Game, ply), moves[ply], DefaultNodes)
		if err != nil {
			return err
		}
		r.Findings = append(r.Findings, finding)
		if time.Since(began) >= turnTime || pool.Wanted(enginepool.Urgent) {
			break
		}
	}
	if len(r.Findings) == len(moves) {
		r.Status = Done
	}
	return nil
}

func (q *Queue) save(ctx context.Context, lease *jobs.Lease, r *Review) error {
	findings, err := json.Marshal(r.Findings)
	if err != nil {
		return err
	}
	return lease.Write(ctx, func(tx *store.Tx) error {
		var requester int64
		err := tx.QueryRow(ctx, `UPDATE reviews SET status = ?, findings = ? WHERE id = ? RETURNING requested_by`,
			string(r.Status), string(findings), r.ID).Scan(&requester)
		if err == nil {
			q.announce(ctx, tx, r.ID, r.Status, requester)
		}
		return err
	})
}

func (q *Queue) markFailed(ctx context.Context, tx *store.Tx, id string) error {
	requesters, err := store.All(ctx, tx, store.Column[int64],
		`UPDATE reviews SET status = 'failed' WHERE id = ? AND status = 'pending' RETURNING requested_by`, id)
	q.announce(ctx, tx, id, Failed, requesters...)
	return err
}

// announce tells anyone who watches of each step, but keeps only the end as an event.
func (q *Queue) announce(ctx context.Context, tx *store.Tx, id string, status Status, requesters ...int64) {
	tx.Announce(Topic(id))
	if status != Pending {
		notify.Add(ctx, tx, notify.Event{Kind: notify.ReviewEnded, Subject: id, At: q.Now()}, requesters...)
	}
}

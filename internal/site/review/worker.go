package review

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
)

// ReviewJob judges the rest of a review's moves. Its subject is the review's ID.
const ReviewJob jobs.Kind = "review"

// turnTime is how long a worker starts on further moves before it saves its
// findings and gives the engine back. It does so sooner for a player who waits.
const turnTime = 400 * time.Millisecond

// tablesWait is how often a review looks whether the endgame tables are built.
const tablesWait = time.Second

// Topic is announced when a review has come further.
func Topic(id string) string { return "review:" + id }

// Worker returns the worker for ReviewJob.
func (q *Queue) Worker() jobs.Worker {
	return jobs.Worker{Kind: ReviewJob, Do: q.finish, GiveUp: q.markFailed}
}

// finish goes on from the last move that any node has saved, until another user
// is due a turn. A finished review is saved again, for whoever asked as it ended.
func (q *Queue) finish(ctx context.Context, lease *jobs.Lease) error {
	review, err := q.Find(ctx, lease.Subject)
	if errors.Is(err, store.ErrNotFound) {
		return nil // erased with its user's account, or its game's moves were corrected
	} else if err != nil {
		return err
	}
	if q.AwaitsTables(review) {
		return jobs.Later{Wait: tablesWait}
	}
	searchers, err := q.SearchersOf(review)
	if err != nil {
		return err
	}
	for {
		err := searchers.Use(ctx, enginepool.Background, func(e enginepool.Searcher) error {
			return review.advance(ctx, q.Engines.Pool, e, q.folder())
		})
		if failure, failed := errors.AsType[*external.Failure](err); failed && ctx.Err() == nil {
			review.Status, review.Fault = Failed, failure.Fault
		} else if err != nil {
			return err
		}
		if err := q.save(ctx, lease, review); err != nil || review.Status != Pending {
			return err
		}
		if err := lease.CheckTurn(ctx); err != nil {
			return err
		}
	}
}

func (r *Review) advance(ctx context.Context, pool *enginepool.Pool, e enginepool.Searcher, tables *tablebase.Folder) error {
	moves := r.Game.Moves()
	r.Status, r.Fault = Pending, "" // it may have been asked for again as it failed
	for began := time.Now(); len(r.Findings) < len(moves); {
		ply := len(r.Findings)
		finding, err := examineTwice(ctx, e, tables, Before(r.Game, ply), moves[ply], DefaultNodes)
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
		tx.Announce(Topic(r.ID))
		_, err := tx.Exec(ctx, `UPDATE reviews SET status = ?, engine_fault = ?, findings = ?, judged = ? WHERE id = ?`,
			string(r.Status), string(r.Fault), string(findings), len(r.Findings), r.ID)
		if err != nil || r.Status == Pending {
			return err
		}
		if err := saveSummaries(ctx, tx, r); err != nil {
			return err
		}
		return q.endWaits(ctx, tx, r.ID)
	})
}

func (q *Queue) markFailed(ctx context.Context, tx *store.Tx, id string) error {
	tx.Announce(Topic(id))
	if _, err := tx.Exec(ctx, `UPDATE reviews SET status = 'failed' WHERE id = ? AND status = 'pending'`, id); err != nil {
		return err
	}
	return q.endWaits(ctx, tx, id)
}

// endWaits tells everyone who waits for a review that it has ended.
func (q *Queue) endWaits(ctx context.Context, tx *store.Tx, id string) error {
	users, err := store.All(ctx, tx, store.Column[int64],
		`UPDATE review_requests SET waiting = FALSE WHERE review_id = ? AND waiting RETURNING user_id`, id)
	notify.Add(ctx, tx, notify.Event{Kind: notify.ReviewEnded, Subject: id, At: q.Now()}, users...)
	return err
}

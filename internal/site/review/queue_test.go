package review

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A queueTest is a queue whose clock stands still, and a user of it.
type queueTest struct {
	*testing.T
	*Queue
	now  time.Time
	user int64
}

func eachQueue(t *testing.T, test func(q *queueTest)) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		q := &queueTest{T: t, now: time.Now()}
		q.Queue = &Queue{DB: db, Engines: enginepool.New(1), Log: slog.Default(), Now: func() time.Time { return q.now }}
		err := db.Write(t.Context(), func(tx *store.Tx) error {
			user, err := tx.CreateUser(t.Context(), q.now)
			if err == nil {
				q.user = user.ID
			}
			return err
		})
		q.must(err)
		test(q)
	})
}

func (q *queueTest) must(err error) {
	q.Helper()
	if err != nil {
		q.Fatal(err)
	}
}

func (q *queueTest) request(moves ...xiangqi.Move) (string, error) {
	q.now = q.now.Add(time.Millisecond)
	return q.Request(q.Context(), q.user, "", record.New(xiangqi.Start(), moves...), "")
}

func (q *queueTest) queue(moves string) string {
	q.Helper()
	id, err := q.request(parseMoves(q.T, moves)...)
	q.must(err)
	return id
}

func (q *queueTest) take() lease {
	q.Helper()
	held, err := q.claim(q.Context())
	q.must(err)
	return held
}

func (q *queueTest) job(id string) *Job {
	q.Helper()
	job, err := q.Find(q.Context(), id)
	q.must(err)
	return job
}

func TestEachReviewGoesToOneNode(t *testing.T) {
	eachQueue(t, func(q *queueTest) {
		first, second := q.queue("h2e2"), q.queue("b2e2")
		if again := q.queue("h2e2"); again != first {
			q.Errorf("the same game is queued as %s and %s", first, again)
		}
		if a, b := q.take(), q.take(); a.id != first || b.id != second {
			q.Errorf("took %s and %s, want %s and %s", a.id, b.id, first, second)
		}
		if _, err := q.claim(q.Context()); !errors.Is(err, store.ErrNotFound) {
			q.Errorf("a third claim gave %v", err)
		}
	})
}

func TestReviewGoesOnWhereADeadNodeLeftIt(t *testing.T) {
	eachQueue(t, func(q *queueTest) {
		id := q.queue("h2e2 h9g7")
		dead, partial := q.take(), q.job(id)
		telltale := Line{Moves: parseMoves(q.T, "h2e2"), Centipawns: 12345}
		partial.Findings = []Finding{{Best: telltale, Played: telltale}}
		q.must(q.save(q.Context(), dead, partial))

		q.now = q.now.Add(leaseTime)
		q.must(q.finish(q.Context(), q.take()))
		if err := q.save(q.Context(), dead, partial); !errors.Is(err, errLeaseLost) {
			q.Errorf("the old lease could still write: %v", err)
		}
		job := q.job(id)
		if job.Status != Done || len(job.Findings) != 2 || job.Findings[0].Best.Centipawns != 12345 {
			q.Errorf("the review ended as %+v", job)
		}
	})
}

func TestShutdownFreesTheReviewAtOnce(t *testing.T) {
	eachQueue(t, func(q *queueTest) {
		id := q.queue("h2e2")
		ctx, shutDown := context.WithCancel(q.Context())
		shutDown()
		if err := q.finish(ctx, q.take()); !errors.Is(err, context.Canceled) {
			q.Errorf("finishing gave %v", err)
		}
		if held := q.take(); held.id != id {
			q.Errorf("took %s, want %s", held.id, id)
		}
	})
}

func TestReviewThatNeverAdvancesFails(t *testing.T) {
	eachQueue(t, func(q *queueTest) {
		id := q.queue("h2e2")
		for range maxStalls {
			q.take()
			q.now = q.now.Add(leaseTime)
		}
		if _, err := q.claim(q.Context()); err == nil || q.job(id).Status != Failed {
			q.Fatalf("the review is %s, and claiming gave %v", q.job(id).Status, err)
		}
		q.queue("h2e2")
		if held := q.take(); held.id != id {
			q.Errorf("after asking again took %s, want %s", held.id, id)
		}
	})
}

func TestOneUserCannotFillTheQueue(t *testing.T) {
	eachQueue(t, func(q *queueTest) {
		moves := xiangqi.Start().LegalMoves()
		for _, move := range moves[:MaxPending] {
			q.queue(move.String())
		}
		id, err := q.request(moves[MaxPending])
		if _, missing := q.Find(q.Context(), id); !errors.Is(err, ErrTooManyPending) || missing == nil {
			q.Errorf("one more gave %v, and looking for it %v", err, missing)
		}
		q.queue(moves[0].String()) // asking again costs nothing
	})
}

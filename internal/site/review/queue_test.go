package review

import (
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A queueTest is a queue whose clock stands still, and a user of it.
type queueTest struct {
	*testing.T
	*Queue
	jobs *jobs.Queue
	now  time.Time
	user int64
}

func eachQueue(t *testing.T, test func(q *queueTest)) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		q := &queueTest{T: t, now: time.Now()}
		q.Queue = &Queue{DB: db, Engines: enginepool.New(1).BuiltIn(), Now: func() time.Time { return q.now }}
		q.jobs = &jobs.Queue{DB: db, Log: slog.Default(), Now: q.Now}
		q.user = q.newUser()
		test(q)
	})
}

func (q *queueTest) newUser() (id int64) {
	q.must(q.DB.Write(q.Context(), func(tx *store.Tx) error {
		user, err := tx.CreateUser(q.Context(), q.now)
		id = user.ID
		return err
	}))
	return id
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

func (q *queueTest) take() *jobs.Lease {
	q.Helper()
	lease, err := q.jobs.Claim(q.Context(), ReviewJob)
	q.must(err)
	return lease
}

// drain does all the reviews that are free, and checks that no job is left.
func (q *queueTest) drain() {
	q.Helper()
	q.must(q.jobs.Drain(q.Context(), q.Worker()))
	if pending, err := jobs.Pending(q.Context(), q.DB, ReviewJob); err != nil || pending {
		q.Fatalf("a job is left: %v", err)
	}
}

func (q *queueTest) review(id string) *Review {
	q.Helper()
	review, err := q.Find(q.Context(), id)
	q.must(err)
	return review
}

func TestAGameIsReviewedOnce(t *testing.T) {
	eachQueue(t, func(q *queueTest) {
		id := q.queue("h2e2")
		q.drain()
		if again := q.queue("h2e2"); again != id || q.review(id).Status != Done {
			q.Errorf("the same game is %s and then %s, which is %s", id, again, q.review(again).Status)
		}
		if _, err := q.jobs.Claim(q.Context(), ReviewJob); !errors.Is(err, store.ErrNotFound) {
			q.Errorf("another claim gave %v", err)
		}
	})
}

func TestReviewGoesOnWhereADeadNodeLeftIt(t *testing.T) {
	eachQueue(t, func(q *queueTest) {
		id := q.queue("h2e2 h9g7")
		dead, partial := q.take(), q.review(id)
		telltale := Line{Moves: parseMoves(q.T, "h2e2"), Centipawns: 12345}
		partial.Findings = []Finding{{Best: telltale, Played: telltale}}
		q.must(q.save(q.Context(), dead, partial))

		q.now = q.now.Add(jobs.LeaseTime)
		q.drain()
		if err := q.save(q.Context(), dead, partial); !errors.Is(err, jobs.ErrLeaseLost) {
			q.Errorf("the old lease could still write: %v", err)
		}
		review := q.review(id)
		if review.Status != Done || len(review.Findings) != 2 || review.Findings[0].Best.Centipawns != 12345 {
			q.Errorf("the review ended as %+v", review)
		}
	})
}

func TestReviewThatNeverAdvancesFails(t *testing.T) {
	eachQueue(t, func(q *queueTest) {
		id := q.queue("h2e2")
		for range jobs.MaxStalls {
			q.take()
			q.now = q.now.Add(jobs.LeaseTime)
		}
		if q.drain(); q.review(id).Status != Failed {
			q.Fatalf("the review is %s", q.review(id).Status)
		}
		q.queue("h2e2")
		if q.drain(); q.review(id).Status != Done {
			q.Errorf("after asking again the review is %s", q.review(id).Status)
		}
	})
}

func TestAnErasedReviewLeavesNoJob(t *testing.T) {
	eachQueue(t, func(q *queueTest) {
		id := q.queue("h2e2")
		q.must(q.DB.Write(q.Context(), func(tx *store.Tx) error { return EraseUser(q.Context(), tx, q.user) }))
		q.drain()
		if _, err := q.Find(q.Context(), id); !errors.Is(err, store.ErrNotFound) {
			q.Errorf("looking for it gave %v", err)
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

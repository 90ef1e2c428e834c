package review

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// as returns the same queue for another user.
func (q *queueTest) as(user int64) *queueTest {
	other := *q
	other.user = user
	return &other
}

func (q *queueTest) erase() {
	q.must(q.DB.Write(q.Context(), func(tx *store.Tx) error { return EraseUser(q.Context(), tx, q.user) }))
}

func (q *queueTest) wantStatus(id string, want Status) {
	q.Helper()
	if got := q.review(id).Status; got != want {
		q.Errorf("the review is %s, want %s", got, want)
	}
}

func TestAReviewStaysForWhoeverElseAskedForIt(t *testing.T) {
	eachQueue(t, func(first *queueTest) {
		second := first.as(first.newUser())
		done := first.queue("h2e2")
		first.drain()
		pending := first.queue("b2e2")
		second.queue("h2e2")
		second.queue("b2e2")

		first.erase()
		second.drain()
		second.wantStatus(done, Done)
		second.wantStatus(pending, Done)
		var told int
		first.must(first.DB.QueryRow(first.Context(), `SELECT COUNT(*) FROM events WHERE user_id = ? AND subject = ?`,
			second.user, pending).Scan(&told))
		if told != 1 {
			first.Errorf("the second user has %d events of its end", told)
		}

		second.erase()
		if _, err := first.Find(first.Context(), done); !errors.Is(err, store.ErrNotFound) {
			first.Errorf("after both have gone, looking for it gave %v", err)
		}
	})
}

func TestALongReviewGivesWayToAnotherUsers(t *testing.T) {
	eachQueue(t, func(q *queueTest) {
		long := q.queue(strings.Repeat("h2e2 h7e7 e2h2 e7h7 ", MaxPlies/4))
		shared := q.queue("h2e2")
		q.as(q.newUser()).queue("h2e2")

		ctx, stop := context.WithCancel(q.Context())
		defer stop()
		worker := q.Worker()
		worker.Do = func(ctx context.Context, lease *jobs.Lease) error {
			if lease.Subject == shared {
				defer stop()
			}
			return q.finish(ctx, lease)
		}
		if err := q.jobs.Drain(ctx, worker); !errors.Is(err, context.Canceled) {
			q.Fatalf("the work ended with %v", err)
		}
		q.wantStatus(shared, Done)
		q.wantStatus(long, Pending)
	})
}

func TestAReviewStopsWhenNobodyWaitsForIt(t *testing.T) {
	eachQueue(t, func(q *queueTest) {
		guest, other := q.as(q.newUser()), q.as(q.newUser())
		id := q.queue("h2e2")
		guest.queue("h2e2")
		other.queue("h2e2")
		q.must(q.DB.Write(q.Context(), func(tx *store.Tx) error { return MergeUser(q.Context(), tx, guest.user, q.user) }))
		lease := q.take()

		for range 2 {
			q.must(q.Cancel(q.Context(), other.user, id))
		}
		q.wantStatus(id, Pending)
		q.must(q.Cancel(q.Context(), q.user, id))
		if err := q.finish(q.Context(), lease); !errors.Is(err, jobs.ErrLeaseLost) {
			q.Errorf("the worker ended with %v", err)
		}
		q.drain()
		q.wantStatus(id, Cancelled)

		q.queue("h2e2")
		q.drain()
		q.must(q.Cancel(q.Context(), q.user, id))
		q.wantStatus(id, Done)
	})
}

func TestReviewedGamesHaveAQuota(t *testing.T) {
	eachQueue(t, func(q *queueTest) {
		game := record.New(xiangqi.Start(), parseMoves(q.T, "h2e2")...)
		game.Tags.Set("Event", strings.Repeat("<", MaxTagBytes))
		if _, err := q.Request(q.Context(), q.user, "", game, ""); !errors.Is(err, ErrLongTags) {
			q.Errorf("a huge tag gave %v", err)
		}
		q.queue("h2e2")
		_, err := q.DB.Exec(q.Context(), `UPDATE review_requests SET bytes = ?`, Quota)
		q.must(err)
		if _, err := q.request(parseMoves(q.T, "b2e2")...); !errors.Is(err, ErrOverQuota) {
			q.Errorf("one more gave %v", err)
		}
		q.as(q.newUser()).queue("b2e2")
	})
}

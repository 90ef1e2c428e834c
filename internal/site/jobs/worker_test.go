package jobs

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

const testKind Kind = "test"

// cluster is two nodes with their own connections, whose clock stands still
// until it is moved.
type cluster struct {
	*testing.T
	a, b   *Queue
	millis atomic.Int64
}

func eachCluster(t *testing.T, test func(c *cluster)) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		c := &cluster{T: t}
		c.millis.Store(1e12)
		now := func() time.Time { return time.UnixMilli(c.millis.Load()) }
		c.a = &Queue{DB: storetest.Open(t, target), Log: slog.New(slog.DiscardHandler), Now: now}
		c.b = &Queue{DB: storetest.Open(t, target), Log: c.a.Log, Now: now}
		test(c)
	})
}

func (c *cluster) pass(d time.Duration) { c.millis.Add(d.Milliseconds()) }

func (c *cluster) add(subjects ...string) {
	c.Helper()
	for _, subject := range subjects {
		must.Succeed(c, c.a.DB.Write(c.Context(), func(tx *store.Tx) error { return Add(c.Context(), tx, testKind, subject) }))
	}
}

func (c *cluster) drain(node *Queue, do func(context.Context, *Lease) error) {
	c.Helper()
	must.Succeed(c, node.Drain(c.Context(), Worker{Kind: testKind, Do: do}))
}

// wantFree does the jobs that are free on node b, and checks which they were.
func (c *cluster) wantFree(want ...string) {
	c.Helper()
	var got []string
	c.drain(c.b, func(_ context.Context, lease *Lease) error {
		got = append(got, lease.Subject)
		return nil
	})
	if !slices.Equal(got, want) {
		c.Errorf("the free jobs were %q, want %q", got, want)
	}
}

func writeNothing(*store.Tx) error { return nil }

func TestJobsAreDoneOnceAndInOrder(t *testing.T) {
	eachCluster(t, func(c *cluster) {
		c.add("z", "a", "z")
		must.Succeed(c, c.a.DB.Write(c.Context(), func(tx *store.Tx) error { return Add(c.Context(), tx, "other kind", "o") }))
		c.wantFree("z", "a")
		c.pass(time.Hour)
		c.wantFree()
	})
}

func TestAddingAndTakingAreUndoneWithTheirTransaction(t *testing.T) {
	eachCluster(t, func(c *cluster) {
		c.add("first", "second")
		ctx, failure := c.Context(), errors.New("failure")
		var taken []string
		err := c.a.DB.Write(ctx, func(tx *store.Tx) (err error) {
			taken, err = Take(ctx, tx, testKind, 1)
			return errors.Join(err, Add(ctx, tx, testKind, "third"), failure)
		})
		if !errors.Is(err, failure) || !slices.Equal(taken, []string{"first"}) {
			c.Errorf("took %q: %v", taken, err)
		}
		c.wantFree("first", "second")
	})
}

func TestAJobMayWaitAsOftenAsItLikes(t *testing.T) {
	eachCluster(t, func(c *cluster) {
		c.add("patient")
		patient := Worker{
			Kind:   testKind,
			Do:     func(context.Context, *Lease) error { return Later{Wait: time.Hour} },
			GiveUp: func(context.Context, *store.Tx, string) error { return nil },
		}
		for range MaxStalls + 1 {
			must.Succeed(c, c.a.Drain(c.Context(), patient))
			c.pass(time.Hour - time.Second)
			c.wantFree()
			c.pass(time.Second)
		}
		c.wantFree("patient")
	})
}

func TestRacingNodesNeverShareAJob(t *testing.T) {
	eachCluster(t, func(c *cluster) {
		var done [20]atomic.Int32
		for i := range done {
			c.add(strconv.Itoa(i))
		}
		count := Worker{Kind: testKind, Do: func(_ context.Context, lease *Lease) error {
			i, err := strconv.Atoi(lease.Subject)
			done[i].Add(1)
			return err
		}}
		var workers sync.WaitGroup
		for _, node := range []*Queue{c.a, c.b, c.a, c.b} {
			workers.Go(func() {
				if err := node.Drain(c.Context(), count); err != nil {
					c.Error(err)
				}
			})
		}
		workers.Wait()
		for i := range done {
			if times := done[i].Load(); times != 1 {
				c.Errorf("job %d was done %d times", i, times)
			}
		}
	})
}

func TestADeadNodesJobIsFreeWhenItsLeaseRunsOut(t *testing.T) {
	eachCluster(t, func(c *cluster) {
		c.add("job")
		dead, err := c.a.Claim(c.Context(), testKind)
		must.Succeed(c, err)
		c.pass(LeaseTime - time.Millisecond)
		c.wantFree()

		c.pass(time.Millisecond)
		heir, err := c.b.Claim(c.Context(), testKind)
		must.Succeed(c, err)
		if err := dead.Write(c.Context(), writeNothing); !errors.Is(err, ErrLeaseLost) {
			c.Errorf("writing under the old lease gave %v", err)
		}
		must.Succeed(c, dead.finish(c.Context()))
		must.Succeed(c, heir.Write(c.Context(), writeNothing))
	})
}

func TestALeaseIsRenewedWhileTheWorkLasts(t *testing.T) {
	eachCluster(t, func(c *cluster) {
		c.a.renewInterval = time.Millisecond
		c.add("job")
		c.drain(c.a, func(ctx context.Context, _ *Lease) error {
			c.pass(LeaseTime)
			ctx, cancel := context.WithTimeout(ctx, time.Minute)
			defer cancel()
			for freeAt := int64(0); freeAt <= c.millis.Load(); {
				must.Succeed(c, c.b.DB.QueryRow(ctx, `SELECT free_at FROM jobs`).Scan(&freeAt))
			}
			c.wantFree()
			return nil
		})
	})
}

func TestWorkStopsWhenItsLeaseIsLost(t *testing.T) {
	eachCluster(t, func(c *cluster) {
		// Node b's clock is so far ahead that it finds every lease of a's run out.
		c.a.renewInterval = time.Millisecond
		c.b.Now = func() time.Time { return c.a.Now().Add(time.Hour) }
		c.add("job")
		c.drain(c.a, func(ctx context.Context, _ *Lease) error {
			c.wantFree("job")
			<-ctx.Done()
			if cause := context.Cause(ctx); !errors.Is(cause, ErrLeaseLost) {
				c.Errorf("the work was stopped by %v", cause)
			}
			return ctx.Err()
		})
	})
}

func TestAJobAskedForWhileItRunsIsDoneAgain(t *testing.T) {
	eachCluster(t, func(c *cluster) {
		c.add("job")
		runs := 0
		c.drain(c.a, func(context.Context, *Lease) error {
			if runs++; runs == 1 {
				c.add("job")
				c.wantFree()
			}
			return nil
		})
		if runs != 2 {
			c.Errorf("it ran %d times", runs)
		}
	})
}

func TestShutdownFreesTheJobAtOnce(t *testing.T) {
	eachCluster(t, func(c *cluster) {
		runner, begun := NewRunner(c.a.DB, c.a.Log), make(chan bool)
		runner.Repeat(c.a.Loop(Worker{Kind: testKind, Do: func(ctx context.Context, _ *Lease) error {
			close(begun)
			<-ctx.Done()
			return ctx.Err()
		}}))
		c.add("job")
		<-begun
		runner.Close()
		c.wantFree("job")
	})
}

func TestAFailingJobWaitsLongerEachTimeAndIsGivenUp(t *testing.T) {
	eachCluster(t, func(c *cluster) {
		c.add("bad", "good")
		began := c.a.Now()
		var tries []int
		var ended []string
		worker := Worker{
			Kind: testKind,
			Do: func(ctx context.Context, lease *Lease) error {
				if lease.Subject == "good" {
					ended = append(ended, "did good")
					return nil
				}
				if tries = append(tries, int(c.a.Now().Sub(began).Seconds())); len(tries) == 3 {
					must.Succeed(c, lease.Write(ctx, writeNothing)) // progress starts the count again
				}
				return errors.New("failure")
			},
			GiveUp: func(_ context.Context, _ *store.Tx, subject string) error {
				ended = append(ended, "gave up "+subject)
				return nil
			},
		}
		for range 60 {
			must.Succeed(c, c.a.Drain(c.Context(), worker))
			c.pass(2 * time.Second)
		}
		if want := []int{0, 2, 6, 8, 10, 14, 22, 38}; !slices.Equal(tries, want) {
			c.Errorf("it was tried at seconds %v, want %v", tries, want)
		}
		if want := []string{"did good", "gave up bad"}; !slices.Equal(ended, want) {
			c.Errorf("got %q, want %q", ended, want)
		}
	})
}

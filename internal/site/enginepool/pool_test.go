package enginepool

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestUrgentWorkGoesFirstAndTheBudgetHolds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := New(1)
		release := make(chan struct{})
		var order []string
		queue := func(ctx context.Context, name string, priority Priority) {
			go pool.Run(ctx, priority, func() error {
				order = append(order, name)
				<-release
				return nil
			})
			synctest.Wait()
		}
		impatient, giveUp := context.WithCancel(t.Context())
		queue(t.Context(), "running", Background)
		queue(t.Context(), "review", Background)
		queue(impatient, "abandoned", Urgent)
		queue(t.Context(), "move", Urgent)
		queue(t.Context(), "hint", Urgent)
		giveUp()
		synctest.Wait()
		if len(order) != 1 || pool.Waiting() != 3 {
			t.Errorf("%v are running and %d wait", order, pool.Waiting())
		}
		close(release)
		synctest.Wait()
		if want := []string{"running", "move", "hint", "review"}; !slices.Equal(order, want) {
			t.Errorf("the order was %v, want %v", order, want)
		}
	})
}

func TestASlotComesBackAfterAnErrorOrAPanic(t *testing.T) {
	pool, failure := New(1), errors.New("failure")
	for range 2 {
		if err := pool.Run(t.Context(), Urgent, func() error { return failure }); err != failure {
			t.Fatalf("got %v", err)
		}
		if pool.Run(t.Context(), Urgent, func() error { panic("a bug") }) == nil {
			t.Fatal("a panic gave no error")
		}
	}
}

func TestOneUsersManySearchesDoNotHoldUpAnothers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := New(1)
		finish := make(chan struct{})
		var order []int64
		users := []int64{1, 1, 1, 1, 1, 2}
		for _, user := range users {
			go pool.RunFor(t.Context(), user, Urgent, func() error {
				order = append(order, user)
				<-finish
				return nil
			})
			synctest.Wait()
		}
		if pool.Waiting() != len(users)-1 {
			t.Errorf("%d wait", pool.Waiting())
		}
		for range users {
			finish <- struct{}{}
			synctest.Wait()
		}
		if want := []int64{1, 1, 2, 1, 1, 1}; !slices.Equal(order, want) {
			t.Errorf("the order was %v, want %v", order, want)
		}
	})
}

func TestLongWorkGivesWayAndStopsWithItsCaller(t *testing.T) {
	const step = 10 * time.Millisecond
	synctest.Test(t, func(t *testing.T) {
		pool := New(1)
		ctx, abandon := context.WithCancel(t.Context())
		ended := make(chan error)
		go func() {
			ended <- pool.RunLong(ctx, "a visitor", func(giveWay func() error) (err error) {
				for ; err == nil; err = giveWay() {
					time.Sleep(step)
				}
				return err
			})
		}()
		synctest.Wait()
		for priority, longest := range map[Priority]time.Duration{Urgent: step, Background: longWorkTurn + step} {
			began := time.Now()
			err := pool.RunFor(t.Context(), 1, priority, func() error { return nil })
			if waited := time.Since(began); err != nil || waited > longest {
				t.Errorf("priority %d waited for %v: %v", priority, waited, err)
			}
		}

		// It is abandoned while it has no slot, and so must not give one back.
		err := pool.Run(t.Context(), Urgent, func() error {
			abandon()
			return <-ended
		})
		if !errors.Is(err, context.Canceled) || pool.free != 1 {
			t.Errorf("it ended with %v, and %d slots are free", err, pool.free)
		}
	})
}

func TestWorkWithSeveralThreadsTakesAsManySlots(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool, finish := New(2), make(chan struct{})
		started := make(chan int, 3)
		for i, slots := range []int{1, 2, 1} {
			go pool.runOn(t.Context(), Background, slots, func() error {
				started <- i
				<-finish
				return nil
			})
			synctest.Wait()
		}
		// The last would fit beside the first, but then the second might never run.
		for want := range 3 {
			if got := <-started; got != want || len(started) > 0 {
				t.Errorf("turn %d went to %d, and to %d more", want, got, len(started))
			}
			finish <- struct{}{}
			synctest.Wait()
		}
		if pool.free != 2 {
			t.Errorf("%d slots are free", pool.free)
		}
	})
}

package turns

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
)

func TestCallersTakeTurnsAndLeaveNothingBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		queue, finish := New(1, 1), make(chan struct{})
		var order []string
		arrive := func(ctx context.Context, user string) {
			go func() {
				if done, err := queue.Take(ctx, user, "everyone"); err == nil {
					order = append(order, user)
					<-finish
					done()
				}
			}()
			synctest.Wait()
		}
		impatient, giveUp := context.WithCancel(t.Context())
		for range 3 {
			arrive(t.Context(), "greedy")
		}
		arrive(impatient, "modest")
		arrive(t.Context(), "modest")
		giveUp()
		synctest.Wait()
		if len(order) != 1 || queue.Waiting() != 3 {
			t.Errorf("%v have their turn and %d wait", order, queue.Waiting())
		}
		close(finish)
		synctest.Wait()
		if want := []string{"greedy", "modest", "greedy", "greedy"}; !slices.Equal(order, want) || len(queue.lines) != 0 {
			t.Errorf("the order was %v, want %v, and %d lines are left", order, want, len(queue.lines))
		}
	})
}

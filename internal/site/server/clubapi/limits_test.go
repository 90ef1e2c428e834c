package clubapi

import (
	"context"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestAFloodOfPasswordsHoldsUpOnlyItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimits(nil)
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		var admitted atomic.Int64
		arrive := func(use passwordUse, name string) {
			if _, err := l.awaitHashing(ctx, use, name); err == nil {
				admitted.Add(1)
			}
		}
		for i := range 450 {
			go arrive(toRegister, "Newcomer "+strconv.Itoa(i))
			go arrive(toSignIn, "Careless")
		}
		if synctest.Wait(); admitted.Load() != 3 {
			t.Errorf("%d requests of the floods are admitted, want two registrations and one sign-in", admitted.Load())
		}
		go arrive(toSignIn, "Ann")
		if synctest.Wait(); admitted.Load() != 4 {
			t.Error("another member's sign-in waits behind them")
		}
	})
}

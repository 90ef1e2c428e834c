package jobs

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestASlowOwnerHoldsUpNobodyElse(t *testing.T) {
	eachCluster(t, func(c *cluster) {
		addFor := func(owner int64, subjects ...string) {
			for _, subject := range subjects {
				must.Succeed(c, c.a.DB.Write(c.Context(), func(tx *store.Tx) error {
					return AddFor(c.Context(), tx, testKind, subject, owner)
				}))
			}
		}
		var slowBegun atomic.Int32
		answer, quickDone := make(chan struct{}), make(chan string)
		worker := Worker{Kind: testKind, SideBySide: &SideBySide{InAll: 3, PerOwner: 2}}
		worker.Do = func(_ context.Context, lease *Lease) error {
			if strings.HasPrefix(lease.Subject, "slow") {
				slowBegun.Add(1)
				<-answer
			} else {
				quickDone <- lease.Subject
			}
			return nil
		}

		addFor(1, "slow a", "slow b", "slow c", "slow d")
		addFor(2, "quick a", "quick b")
		drained := make(chan error)
		go func() { drained <- c.a.Drain(c.Context(), worker) }()
		<-quickDone
		<-quickDone
		addFor(2, "quick and late")
		<-quickDone
		if begun := slowBegun.Load(); begun > 2 {
			c.Errorf("%d of one owner's jobs ran at once", begun)
		}

		close(answer)
		must.Succeed(c, <-drained)
		if done := slowBegun.Load(); done != 4 {
			c.Errorf("%d of the slow owner's 4 jobs were done", done)
		}
		c.wantFree()
	})
}

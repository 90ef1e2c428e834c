package jobs

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestOwnersTakeTurnsAndEachKeepsTheirOrder(t *testing.T) {
	eachCluster(t, func(c *cluster) {
		stepsLeft := map[string]int{}
		add := func(subject string, owner int64, steps int) {
			stepsLeft[subject] = steps
			must.Succeed(c, c.b.DB.Write(c.Context(), func(tx *store.Tx) error {
				return errors.Join(Add(c.Context(), tx, testKind, subject), Assign(c.Context(), tx, testKind, subject, owner))
			}))
		}
		add("a", 1, 3)
		add("b", 1, 1)
		add("c", 1, 3)
		var order strings.Builder
		c.drain(c.a, func(ctx context.Context, lease *Lease) (err error) {
			for ; err == nil; err = lease.CheckTurn(ctx) {
				if order.WriteString(lease.Subject); order.Len() == 2 {
					add("X", 2, 2)
					add("Y", 2, 1)
				}
				if stepsLeft[lease.Subject]--; stepsLeft[lease.Subject] == 0 {
					return nil
				}
			}
			return err
		})
		if want := "aaXaXbYccc"; order.String() != want {
			c.Errorf("the steps were %s, want %s", &order, want)
		}
	})
}

package tournament_test

import (
	"fmt"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	. "github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

func TestACrowdPutsOnlyOneChangeAheadOfOtherWrites(t *testing.T) {
	const size = 10
	r := sqliteRoom(t, Swiss, nil)
	var crowd []*store.User
	for i := range size {
		crowd = append(crowd, r.user(fmt.Sprint("player", i)))
	}
	var joins errgroup.Group
	var heldBack int
	// The crowd arrives while this write has the database.
	r.ok(r.DB.Write(r.ctx, func(*store.Tx) error {
		for _, user := range crowd {
			joins.Go(func() error {
				_, err := r.events.Join(r.ctx, user, r.id, "")
				return err
			})
		}
		for deadline := time.Now().Add(time.Minute); heldBack < size-1 && time.Now().Before(deadline); time.Sleep(time.Millisecond) {
			heldBack = r.events.WaitingChanges()
		}
		return nil
	}))
	r.ok(joins.Wait())
	r.expect("the changes held back", heldBack, size-1)
	event, err := r.events.Load(r.ctx, r.id)
	r.ok(err)
	r.expect("the entrants", event.EntrantCount, size)
}

package tournament_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	. "github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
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

func TestARoundIsUndoneWhileItsGamesEndOnAnotherNode(t *testing.T) {
	eachDatabase(t, Swiss, online, func(r *room) {
		r.join("a b c d e f g h i j k l")
		r.ok(r.pair(1))
		other := r.newNode().Games
		// Deadlocks would be retried, and show only as a delay, so the order is checked too.
		other.OnEnding(func(ctx context.Context, tx *store.Tx, _, state *game.State) error {
			pending, err := store.All(ctx, tx, store.Column[int64],
				`SELECT id FROM tournament_boards WHERE game_id = ? AND result = ''`, state.ID)
			if len(pending) > 0 {
				return errors.New("the game is being stored before its event")
			}
			return err
		})
		var states []*game.State
		for _, board := range r.load().Boards {
			states = append(states, r.game(board))
		}
		var requests errgroup.Group
		requests.Go(func() error { return r.events.UndoRound(r.ctx, r.organiser, r.id, 1, true) })
		for _, state := range states {
			requests.Go(func() error {
				if _, err := other.Resign(r.ctx, state.ID, state.Seats[xiangqi.Red].User); !errors.Is(err, game.ErrOver) {
					return err
				}
				return nil
			})
		}
		r.ok(requests.Wait())
		r.expect("boards", len(r.load().Boards), 0)
		r.checkWhole()
	})
}

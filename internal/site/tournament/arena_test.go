package tournament_test

import (
	"sync"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	. "github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const rest = 5 * time.Second

func TestTwoNodesPairAnArenasPlayersOnce(t *testing.T) {
	eachDatabase(t, Arena, online, func(r *room) {
		r.join("a b c d e")
		r.ok(r.events.Start(r.ctx, r.organiser, r.id))
		var nodes sync.WaitGroup
		for range 4 {
			node := r.newNode().Tournaments
			nodes.Go(func() {
				if err := node.Advance(r.ctx); err != nil {
					r.Error(err)
				}
			})
		}
		nodes.Wait()
		seated := map[int64]bool{}
		for _, board := range r.load().Boards {
			seated[board.Players[xiangqi.Red]], seated[board.Players[xiangqi.Black]] = true, true
		}
		r.expect("boards and players", []int{len(r.load().Boards), len(seated)}, []int{2, 4})
	})
}

func TestAnArenaDoublesStreaksAndIgnoresShortDrawsAndLateGames(t *testing.T) {
	eachDatabase(t, Arena, func(s *Settings) { online(s); s.Length = 30 * time.Second }, func(r *room) {
		r.join("a b")
		r.ok(r.events.Start(r.ctx, r.organiser, r.id))
		for range 3 {
			r.wait(rest)
			r.resign("b")
		}
		r.expect("after three wins", []any{r.points(), r.standing("a").OnStreak}, []any{"a=8 b=0", true})

		r.wait(rest - time.Second)
		r.expect("boards during the rest", len(r.load().Boards), 3)
		r.wait(time.Second)
		_, err := r.Games.Adjudicate(r.ctx, r.board("a").Game, xiangqi.Draw)
		r.ok(err)
		r.expect("after a short draw", []any{r.points(), r.standing("a").OnStreak}, []any{"a=8 b=0", false})

		r.wait(rest)
		r.wait(rest + time.Second)
		r.expect("status", r.load().Status, Finished)
		r.resign("a")
		r.expect("after the end", []any{r.points(), r.standing("b").Scores[4].Note}, []any{"a=8 b=0", AfterTheBell})
	})
}

func TestAnArenaPassesOverWhoPausesOrPlaysElsewhere(t *testing.T) {
	r := sqliteRoom(t, Arena, online)
	r.join("a b c d")
	r.ok(r.change(r.user("a"), "a", EntrantChange{Withdrawn: new(true)}))
	r.ok(r.DB.Write(r.ctx, func(tx *store.Tx) error {
		terms := game.Standard()
		terms.Time = blitz
		_, err := r.Games.Pair(r.ctx, tx, terms, r.user("b").ID, r.organiser.ID)
		return err
	}))
	r.ok(r.events.Start(r.ctx, r.organiser, r.id))
	r.wait(rest)
	r.expect("boards", r.pairs(r.load().Boards), "c-d")

	r.resign("c")
	r.wait(rest)
	r.expect("with no rematch", len(r.load().Boards), 1)
	r.join("a")
	r.wait(rest)
	r.expect("once a is back", r.board("a").Result, Pending)
}

func TestAnArenaOnRealBoardsUsesItsTablesAgain(t *testing.T) {
	r := sqliteRoom(t, Arena, nil)
	r.add("a b c d e")
	r.ok(r.events.Start(r.ctx, r.organiser, r.id))
	r.wait(rest)
	first := r.load().PendingBoards()[0]
	r.set(first, Draw)
	r.wait(rest)
	pending := r.load().PendingBoards()
	r.expect("tables", []int{pending[0].Number, pending[1].Number}, []int{1, 2})
	r.expect("a draw with no moves", r.load().Standings()[0].Points, 1)
	r.refused(ErrBusy, r.events.SetResult(r.ctx, r.organiser, r.id, first.ID, Pending))
}

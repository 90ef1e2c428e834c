package tournament_test

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	. "github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

func (r *room) block(name, other string, blocked bool) {
	r.Helper()
	user, target := r.user(name).ID, r.user(other).ID
	r.ok(r.DB.Write(r.ctx, func(tx *store.Tx) error { return tx.SetBlock(r.ctx, user, target, blocked) }))
}

func TestAnArenaHeedsABlockUntilThereIsNobodyElse(t *testing.T) {
	eachDatabase(t, Arena, online, func(r *room) {
		r.join("a b c")
		r.ok(r.events.Start(r.ctx, r.organiser, r.id))
		r.block("b", "a", true)
		// The two take turns against the third, although that is each one's last opponent.
		for played := range 4 {
			r.wait(rest)
			r.expect("the third's boards", len(r.load().BoardsOf(r.entrant("c").ID)), played+1)
			r.resign("c")
		}
		r.expect("boards in all, and of one of the two", []int{len(r.load().Boards), len(r.load().BoardsOf(r.entrant("a").ID))}, []int{4, 2})

		r.ok(r.change(r.user("c"), "c", EntrantChange{Withdrawn: new(true)}))
		r.wait(rest)
		r.expect("the last two meet", r.board("a").ID, r.board("b").ID)
	})
}

func TestALadderHeedsABlockWhileSomebodyElseIsInReach(t *testing.T) {
	eachDatabase(t, Ladder, online, func(r *room) {
		r.join("a b c")
		r.ok(r.events.Start(r.ctx, r.organiser, r.id))
		r.ok(r.challenge("b", "a"))
		r.block("a", "b", true)
		r.expect("challenges left", len(r.load().Boards), 0)
		r.refused(ErrBlocked, r.challenge("b", "a"))
		r.refused(ErrBlocked, r.challenge("a", "b"))

		r.block("a", "b", false)
		r.ok(r.challenge("b", "a"))
		r.block("a", "b", true)
		r.ok(r.change(r.user("c"), "c", EntrantChange{Withdrawn: new(true)}))
		r.ok(r.challenge("b", "a"))
		r.ok(r.events.Accept(r.ctx, r.user("a"), r.id, r.board("a").ID))
	})
}

func TestARoundIsPairedAsIfThereWereNoBlocks(t *testing.T) {
	for _, format := range []Format{Swiss, RoundRobin} {
		r := sqliteRoom(t, format, online)
		r.join("a b c d")
		for _, other := range []string{"b", "c", "d"} {
			r.block("a", other, true)
		}
		r.ok(r.pair(1))
		r.expect("the blocker has a game", r.game(r.board("a")).Over(), false)
	}
}

func TestAnEntryFollowsARenameUnlessItHasANameOfItsOwn(t *testing.T) {
	eachDatabase(t, Swiss, nil, func(r *room) {
		r.join("a b")
		r.add("fox")
		r.ok(r.change(r.organiser, "b", EntrantChange{Name: new("Black Horse")}))
		for name, next := range map[string]string{"a": "Fox", "b": "owl"} {
			r.ok(r.DB.Write(r.ctx, func(tx *store.Tx) error { return tx.RenameUser(r.ctx, r.user(name), next) }))
		}
		r.expect("the members", []string{r.entrant("Fox 2").Member, r.entrant("Black Horse").Member}, []string{"Fox", "owl"})
	})
}

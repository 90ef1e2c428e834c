package tournament_test

import (
	"sync"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	. "github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/pairing"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestASwissRunsFromEntryToTheEnd(t *testing.T) {
	eachDatabase(t, Swiss, func(s *Settings) { s.Rounds = 2 }, func(r *room) {
		r.add("d")
		r.refused(ErrTooFew, r.pair(1))
		r.add("b e a c")
		r.refused(ErrWrongRound, r.pair(2))
		r.ok(r.pair(1))
		r.ok(r.pair(1))
		r.expect("round 1", r.round(1), "a-c b-d")
		r.refused(ErrRoundUnfinished, r.pair(2))
		r.favouritesWin()
		r.expect("points", r.points(), "a=2 b=2 c=0 d=0 e=2")

		r.ok(r.pair(2))
		r.expect("status", r.load().Status, Running)
		r.favouritesWin()
		r.expect("status", r.load().Status, Finished)
		r.refused(ErrWrongRound, r.pair(3))

		longer := r.load().Settings
		longer.Rounds = 3
		r.ok(r.events.Update(r.ctx, r.organiser, r.id, longer))
		r.ok(r.pair(3))
	})
}

func TestACorrectionChangesStandingsAndGameButNoLaterPairing(t *testing.T) {
	eachDatabase(t, Swiss, nil, func(r *room) {
		r.join("a b c d")
		r.ok(r.pair(1))
		first, side := r.board("c"), r.side("c")
		r.favouritesWin()
		r.ok(r.pair(2))
		r.favouritesWin()

		r.set(first, winFor(side))
		r.expect("points", r.points(), "a=2 b=2 c=4 d=0")
		r.expect("round 2", r.round(2), "a-b c-d")
		state := r.game(r.load().Board(first.ID))
		r.expect("game", state.Result, xiangqi.WinFor(side))
		if !state.Rated || !state.RealBoard || state.Seats[side].RatingChange <= 0 {
			r.Fatalf("the corrected game is %+v", state)
		}

		r.set(first, BothAbsent)
		r.expect("points", r.points(), "a=2 b=2 c=2 d=0")
		r.expect("the game of a forfeit", r.game(r.load().Board(first.ID)).Status(), game.Aborted)

		// The site's own correction of the game reaches the event too.
		_, err := r.Games.Adjudicate(r.ctx, state.ID, xiangqi.Draw)
		r.ok(err)
		r.expect("points", r.points(), "a=3 b=2 c=3 d=0")
	})
}

func TestAnUndoneRoundIsPairedAgainAsBefore(t *testing.T) {
	eachDatabase(t, Swiss, nil, func(r *room) {
		r.add("a b c d e f")
		r.ok(r.events.SetBye(r.ctx, r.organiser, r.id, r.entrant("b").ID, 2, crosstable.HalfBye))
		r.ok(r.pair(1))
		r.favouritesWin()
		before := r.points()
		r.ok(r.pair(2))
		paired := r.round(2)
		r.win("a")
		played := r.board("a")

		r.refused(ErrWrongRound, r.events.UndoRound(r.ctx, r.organiser, r.id, 1, true))
		r.refused(ErrHasResults, r.events.UndoRound(r.ctx, r.organiser, r.id, 2, false))
		for range 2 {
			r.ok(r.events.UndoRound(r.ctx, r.organiser, r.id, 2, true))
		}
		r.expect("points", r.points(), before)
		r.expect("the undone game", r.game(played).Status(), game.Aborted)
		r.refused(store.ErrNotFound, r.events.SetResult(r.ctx, r.organiser, r.id, played.ID, Draw))
		r.ok(r.pair(2))
		r.expect("round 2", r.round(2), paired)
	})
}

func TestPairingsChangedByHandLeaveNobodyOut(t *testing.T) {
	r := sqliteRoom(t, Swiss, nil)
	r.add("a b c d e")
	r.ok(r.pair(1))
	r.ok(r.seat(1, "a", "b"))
	r.expect("after a swap", r.round(1), "a-b c-d")
	r.ok(r.seat(1, "b", "a"))
	r.expect("b's side", r.side("b"), xiangqi.Red)
	r.ok(r.seat(1, "e", "c"))
	r.expect("with the bye's holder", r.round(1)+" "+r.points(), "a-b c-e a=0 b=0 c=0 d=2 e=0")

	r.add("f")
	r.ok(r.seat(1, "f", "d"))
	r.expect("with a latecomer", r.round(1)+" "+r.points(), "a-b c-e d-f a=0 b=0 c=0 d=0 e=0 f=0")
	r.win("a")
	r.refused(ErrHasResults, r.seat(1, "a", "c"))
	r.refused(ErrSamePlayer, r.seat(1, "c", "c"))

	r.favouritesWin()
	r.ok(r.events.PairRound(r.ctx, r.organiser, r.id, 2, ByHand, true))
	r.refused(ErrTooFew, r.events.StartRound(r.ctx, r.organiser, r.id, 2))
	r.ok(r.seat(2, "a", "b"))
	r.expect("unseated", len(r.load().Unseated(2)), 4)
	r.expect("breach", r.load().Breaches(2)[0].Kind, pairing.Rematch)
}

func TestAWithdrawalFromADraftFreesTheOpponent(t *testing.T) {
	r := sqliteRoom(t, Swiss, nil)
	r.add("a b c d e")
	r.ok(r.events.PairRound(r.ctx, r.organiser, r.id, 1, ByRules, false))
	r.refused(ErrNotRunning, r.events.SetResult(r.ctx, r.organiser, r.id, r.board("a").ID, Draw))
	r.expect("a draft's points", r.points(), "a=0 b=0 c=0 d=0 e=0")
	r.ok(r.change(r.organiser, "a", EntrantChange{Withdrawn: new(true)}))
	r.expect("round 1", r.round(1), "c-e b-d")
}

func TestNoLegalPairingLeavesAWayOn(t *testing.T) {
	r := sqliteRoom(t, Swiss, nil)
	r.add("a b c d")
	r.ok(r.events.SetAvoid(r.ctx, r.organiser, r.id, r.entrant("c").ID, r.entrant("a").ID, true))
	for round := 1; round <= 2; round++ {
		r.ok(r.pair(round))
		r.expect("breaches", len(r.load().Breaches(round)), 0)
		r.favouritesWin()
	}
	r.refused(ErrNoPairing, r.pair(3))
	r.ok(r.events.PairRound(r.ctx, r.organiser, r.id, 3, Nearest, true))
	r.expect("round 3", r.round(3), "a-c b-d")
	r.expect("breach", r.load().Breaches(3)[0].Kind, pairing.Avoided)
}

func TestLeavingAndComingBackEarnsNoMoreByes(t *testing.T) {
	r := sqliteRoom(t, Swiss, func(s *Settings) { s.HalfByes = 1 })
	r.add("a b c d e f")
	r.ok(r.pair(1))
	r.favouritesWin()
	r.join("late")
	r.expect("a latecomer's points", r.standing("late").Points, 1)

	late := r.user("late")
	r.ok(r.events.SetBye(r.ctx, late, r.id, r.entrant("late").ID, 2, crosstable.HalfBye))
	r.ok(r.pair(2))
	r.favouritesWin()
	r.refused(ErrNotInCharge, r.events.SetBye(r.ctx, late, r.id, r.entrant("late").ID, 2, crosstable.HalfBye))
	r.ok(r.change(late, "late", EntrantChange{Withdrawn: new(true)}))
	r.ok(r.pair(3))
	r.join("late")
	r.expect("their points", r.standing("late").Points, 1)
}

func TestAnAutomaticSwissKeepsToItsScheduleOnTwoNodes(t *testing.T) {
	automatic := func(s *Settings) {
		online(s)
		s.Rounds, s.Automatic, s.Break = 3, true, 30*time.Second
		s.StartsAt = time.Date(2027, 1, 8, 19, 10, 0, 0, time.UTC)
	}
	eachDatabase(t, Swiss, automatic, func(r *room) {
		r.join("a b c guest")
		r.wait(9 * time.Minute)
		r.expect("status", r.load().Status, Open)

		r.clock.Add(time.Minute.Milliseconds())
		var nodes sync.WaitGroup
		for _, node := range []*Service{r.events, r.newNode().Tournaments} {
			nodes.Go(func() {
				if err := node.Advance(r.ctx); err != nil {
					r.Error(err)
				}
			})
		}
		nodes.Wait()
		r.expect("round 1", r.round(1), "a-c b-guest")
		r.expect("permissions", r.game(r.board("a")).Permissions, game.Permissions{NoShow: game.NoShowForfeits})

		r.resign("a")
		r.wait(5 * time.Second)
		r.resign("b")
		r.wait(29 * time.Second)
		r.expect("the round during the break", r.load().Round, 1)
		r.wait(time.Second)
		r.expect("round 2", r.round(2), "c-guest a-b")

		undone := r.board("a")
		r.ok(r.events.UndoRound(r.ctx, r.organiser, r.id, 2, true))
		r.wait(time.Minute)
		r.expect("after an undo", []any{r.load().Round, r.load().Hold, r.game(undone).Status()}, []any{1, HeldByUndo, game.Aborted})
	})
}

func TestANoShowForfeitsAndIsWithdrawn(t *testing.T) {
	eachDatabase(t, Swiss, online, func(r *room) {
		r.join("a b")
		r.ok(r.pair(1))
		board := r.board("a")
		absent := r.load().Entrant(board.Players[xiangqi.Red])
		r.Games.Resign(r.ctx, board.Game, r.organiser.ID) // has the node note that it is alive
		r.wait(2 * time.Minute)
		_, err := r.Games.Resign(r.ctx, board.Game, absent.User)
		r.refused(game.ErrOver, err)
		r.expect("result", r.board("a").Result, BlackByForfeit)
		r.expect("withdrawal", r.entrant(absent.Name).Withdrawal, ByNoShow)
		r.refused(ErrTooFew, r.pair(2))
		r.join(absent.Name)
		r.ok(r.pair(2))
	})
}

func TestAnAutomaticSwissWithNoLegalPairingWaitsForItsArbiter(t *testing.T) {
	r := sqliteRoom(t, Swiss, func(s *Settings) { s.Automatic = true })
	r.add("a b")
	r.ok(r.pair(1))
	r.favouritesWin()
	r.wait(time.Minute)
	r.expect("hold", []any{r.load().Hold, r.load().WakeAt.IsZero()}, []any{HeldByNoPairing, true})
}

func TestAMixedEventPutsPhonesOnTheSite(t *testing.T) {
	r := sqliteRoom(t, Swiss, func(s *Settings) { s.Venue, s.Time = Mixed, blitz })
	r.join("a b c d")
	r.ok(r.change(r.user("a"), "a", EntrantChange{ByPhone: new(true)}))
	r.ok(r.pair(1))
	started := r.board("a")
	r.expect("online", []bool{started.Game != "", r.board("b").Game != ""}, []bool{true, false})
	r.refused(ErrOnlineBoard, r.events.Report(r.ctx, r.user("a"), r.id, started.ID, Draw))

	same := Seating{Round: 1, Red: started.Players[xiangqi.Red], Black: started.Players[xiangqi.Black]}
	r.ok(r.events.Seat(r.ctx, r.organiser, r.id, same))
	r.expect("the game after a second tap", r.board("a").Game, started.Game)
	same.Online = new(false)
	r.ok(r.events.Seat(r.ctx, r.organiser, r.id, same))
	r.expect("moved to a real board", []any{r.board("a").Online, r.game(started).Status()}, []any{false, game.Aborted})
}

func TestAReportStandsOnceTheOpponentConfirmsIt(t *testing.T) {
	eachDatabase(t, Swiss, nil, func(r *room) {
		r.join("a b c guest")
		r.ok(r.pair(1))
		report := func(name string, result Result) error {
			return r.events.Report(r.ctx, r.user(name), r.id, r.board("b").ID, result)
		}
		r.refused(ErrNotYours, report("a", Draw))
		r.refused(ErrBadResult, report("b", RedByForfeit))
		r.ok(report("b", RedWins))
		r.ok(report("b", RedWins))
		r.ok(report("guest", Draw))
		r.expect("a disputed board", r.board("b").Result, Pending)
		r.ok(report("b", Draw))
		r.ok(report("b", Draw))
		r.expect("points", []float64{r.standing("b").Points, r.standing("guest").Points}, []float64{1, 1})
		r.refused(ErrHasResults, report("b", RedWins))
	})
}

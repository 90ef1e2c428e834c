package tournament_test

import (
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	. "github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

func (r *room) challenge(name, opponent string) error {
	return r.events.Challenge(r.ctx, r.user(name), r.id, r.entrant(opponent).ID)
}

func TestALadderClimbsAStepForEachWin(t *testing.T) {
	eachDatabase(t, Ladder, nil, func(r *room) {
		r.join("a b c")
		r.refused(ErrNotRunning, r.challenge("a", "b"))
		r.ok(r.events.Start(r.ctx, r.organiser, r.id))
		r.ok(r.challenge("a", "b"))
		r.ok(r.challenge("a", "b"))
		r.refused(ErrBusy, r.challenge("a", "c"))
		r.refused(ErrBusy, r.challenge("c", "b"))
		r.refused(ErrBusy, r.challenge("b", "a"))
		r.win("a")
		r.refused(ErrTooSoon, r.challenge("b", "a"))

		for range 3 {
			r.wait(14*24*time.Hour + time.Second)
			r.ok(r.challenge("b", "a"))
			r.win("a")
		}
		r.expect("steps", []int{r.standing("a").Step, r.standing("b").Step}, []int{5, 1})
		r.refused(ErrOutOfReach, r.challenge("c", "a"))

		r.ok(r.seat(0, "c", "a"))
		r.win("c")
		r.expect("steps", []int{r.standing("a").Step, r.standing("c").Step}, []int{4, 2})
	})
}

func TestALiveChallengeWaitsToBeAcceptedAndATurnBasedOneDoesNot(t *testing.T) {
	r := sqliteRoom(t, Ladder, online)
	r.join("a b")
	r.ok(r.events.Start(r.ctx, r.organiser, r.id))
	r.ok(r.challenge("a", "b"))
	r.ok(r.events.Decline(r.ctx, r.user("b"), r.id, r.board("a").ID))
	r.ok(r.challenge("a", "b"))
	r.refused(ErrNotYours, r.events.Accept(r.ctx, r.user("a"), r.id, r.board("a").ID))
	r.expect("the game before it is accepted", r.board("a").Game, "")
	r.ok(r.events.Accept(r.ctx, r.user("b"), r.id, r.board("a").ID))
	r.refused(ErrHasResults, r.events.Decline(r.ctx, r.user("b"), r.id, r.board("a").ID))
	r.resign("a")
	r.expect("b's step", r.standing("b").Step, 2)

	slow := r.load().Settings
	slow.Time, slow.RematchDays = game.TimeControl{Days: 1}, 0
	r.ok(r.events.Update(r.ctx, r.organiser, r.id, slow))
	r.ok(r.challenge("a", "b"))
	r.expect("the turn-based game", r.game(r.board("a")).Status(), game.Playing)
}

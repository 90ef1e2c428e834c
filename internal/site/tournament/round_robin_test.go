package tournament_test

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	. "github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

func TestInADoubleRoundRobinAllMeetWithBothColours(t *testing.T) {
	r := sqliteRoom(t, RoundRobin, func(s *Settings) { s.Double = true })
	r.add("a b c")
	for round := 1; r.load().Status != Finished; round++ {
		r.ok(r.pair(round))
		r.favouritesWin()
	}
	met := map[[2]int64]bool{}
	for _, board := range r.load().Boards {
		met[board.Players] = true
	}
	r.expect("rounds, boards and pairs", []int{r.load().Rounds, len(r.load().Boards), len(met)}, []int{6, 6, 6})
	r.expect("points", r.points(), "a=8 b=4 c=0")
}

func TestALatecomerTakesARoundRobinsRestDay(t *testing.T) {
	r := sqliteRoom(t, RoundRobin, nil)
	r.add("b c d")
	r.ok(r.pair(1))
	r.add("a")
	_, err := r.events.AddEntrants(r.ctx, r.organiser, r.id, []Newcomer{{Name: "e"}})
	r.refused(ErrEntryClosed, err)
	r.refused(ErrFixedPairing, r.seat(1, "a", "c"))
	r.ok(r.seat(1, "a", "b"))
	r.ok(r.pair(2))
	r.ok(r.pair(3))
	r.favouritesWin()
	r.expect("points", r.points(), "b=4 c=2 d=0 a=6")
	r.expect("status", r.load().Status, Finished)
}

func TestWhoLeavesARoundRobinForfeitsTheRest(t *testing.T) {
	r := sqliteRoom(t, RoundRobin, nil)
	r.add("a b c d")
	r.ok(r.pair(1))
	r.favouritesWin()
	r.refused(ErrHasBoards, r.events.RemoveEntrant(r.ctx, r.organiser, r.id, r.entrant("a").ID))
	r.ok(r.change(r.organiser, "a", EntrantChange{Withdrawn: new(true)}))
	for round := 2; round <= 3; round++ {
		r.ok(r.pair(round))
		r.expect("boards to play", len(r.load().PendingBoards()), 1)
		r.favouritesWin()
	}
	r.expect("the rank of one who played under half", r.standing("a").Rank, 0)
	r.expect("a forfeit by them", []any{r.standing("b").Scores[1].Points, r.standing("b").Scores[1].Note}, []any{0, OpponentLeft})
	r.expect("the winner", r.standing("b").Rank, 1)
}

func TestATurnBasedRoundRobinStartsAllItsGamesAtOnce(t *testing.T) {
	atOnce := func(s *Settings) { s.Venue, s.Time, s.AllAtOnce = Online, game.TimeControl{Days: 3}, true }
	eachDatabase(t, RoundRobin, atOnce, func(r *room) {
		r.join("a b c d")
		r.ok(r.pair(1))
		boards := r.load().Boards
		r.expect("boards", len(boards), 6)
		for _, board := range boards {
			r.open(board)
			_, err := r.Games.Resign(r.ctx, board.Game, r.game(board).Seats[0].User)
			r.ok(err)
		}
		r.expect("status", r.load().Status, Finished)
	})
}

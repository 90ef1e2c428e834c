package tournament

import (
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Result is how a board ended.
type Result string

// The results.
const (
	Pending        Result = ""
	RedWins        Result = "red"
	Draw           Result = "draw"
	BlackWins      Result = "black"
	RedByForfeit   Result = "red-by-forfeit"
	BlackByForfeit Result = "black-by-forfeit"
	BothAbsent     Result = "both-absent"
	Cancelled      Result = "cancelled" // only in an arena or a ladder, where it counts for nothing
)

// Results lists every result but Pending.
func Results() []Result {
	return []Result{RedWins, Draw, BlackWins, RedByForfeit, BlackByForfeit, BothAbsent, Cancelled}
}

// Played reports whether a game was played to this result.
func (r Result) Played() bool { return r == RedWins || r == Draw || r == BlackWins }

// For returns what the result means for one side.
func (r Result) For(side xiangqi.Color) crosstable.Outcome {
	winner, decided := r.winner()
	switch {
	case r == Pending:
		return crosstable.Pending
	case r == Cancelled:
		return crosstable.Absent
	case r == Draw:
		return crosstable.Draw
	case r.Played() && winner == side:
		return crosstable.Win
	case r.Played():
		return crosstable.Loss
	case decided && winner == side:
		return crosstable.ForfeitWin
	default:
		return crosstable.ForfeitLoss
	}
}

func (r Result) winner() (side xiangqi.Color, decided bool) {
	switch r {
	case RedWins, RedByForfeit:
		return xiangqi.Red, true
	case BlackWins, BlackByForfeit:
		return xiangqi.Black, true
	default:
		return side, false
	}
}

// OfGame returns the result that the board's game has, which is none unless it was played.
func (r Result) OfGame() xiangqi.Result {
	switch r {
	case RedWins:
		return xiangqi.RedWins
	case BlackWins:
		return xiangqi.BlackWins
	case Draw:
		return xiangqi.Draw
	default:
		return xiangqi.Ongoing
	}
}

func resultOf(state *game.State) Result {
	noShow := state.Reason == game.ByNoShow
	switch {
	case state.Result == xiangqi.RedWins && noShow:
		return RedByForfeit
	case state.Result == xiangqi.BlackWins && noShow:
		return BlackByForfeit
	case state.Result == xiangqi.RedWins:
		return RedWins
	case state.Result == xiangqi.BlackWins:
		return BlackWins
	case state.Result == xiangqi.Draw:
		return Draw
	default:
		return Pending
	}
}

// Board is one pairing.
type Board struct {
	ID         int64
	Round      int      // 0 in an arena or a ladder
	Number     int      // of the table in the room
	Players    [2]int64 // entrants, by colour
	Challenger int64    // the entrant who asked for a ladder's game, or 0
	Online     bool

	// Game is the ID of a game on the site. An online board has one from its start,
	// and a real board once it has a played result that was not imported.
	Game  string
	Plies int // of an online game that has ended

	Result  Result
	Reports [2]Result // what each side says, until both agree or the arbiter decides
	EndedAt time.Time // of the first result; a correction leaves it
}

// SideOf returns the side that an entrant has.
func (b *Board) SideOf(entrant int64) (side xiangqi.Color, seated bool) {
	for _, side := range game.Sides {
		if b.Players[side] == entrant {
			return side, true
		}
	}
	return side, false
}

// end gives the board a result, or takes it away.
func (b *Board) end(result Result, now time.Time) {
	b.Result, b.Reports = result, [2]Result{}
	if b.EndedAt.IsZero() && result != Pending {
		b.EndedAt = now
	}
}

// Bye is a round in which an entrant has no board. One with neither is absent.
type Bye struct {
	Entrant int64
	Round   int
	Outcome crosstable.Outcome
}

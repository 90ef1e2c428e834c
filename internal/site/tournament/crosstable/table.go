// Package crosstable is an event's results as plain data, with the standings and
// tie-breaks that follow from them. It knows no database, so the command line and
// the site share it.
package crosstable

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

// Outcome is what a round brought a player.
type Outcome string

// The outcomes. The first six have an opponent.
const (
	Pending     Outcome = "pending" // paired, with no result yet
	Win         Outcome = "win"
	Draw        Outcome = "draw"
	Loss        Outcome = "loss"
	ForfeitWin  Outcome = "forfeit-win"
	ForfeitLoss Outcome = "forfeit-loss"

	PairingBye Outcome = "pairing-bye" // left over among an odd number
	FullBye    Outcome = "full-bye"
	HalfBye    Outcome = "half-bye"
	Absent     Outcome = "absent"
)

// Played reports whether a game took place and has a result.
func (o Outcome) Played() bool { return o == Win || o == Draw || o == Loss }

// Entry is one player's part in one round. The zero value is a round that has
// not been paired yet, and in which the player means to take part.
type Entry struct {
	Opponent int           // a starting number, or 0
	Side     xiangqi.Color // only with an opponent
	Outcome  Outcome
}

// Paired reports whether the player took part in the round's pairing.
func (e Entry) Paired() bool { return e.Opponent != 0 || e.Outcome == PairingBye }

// Player is one line of the table.
type Player struct {
	Name   string
	Rating int     // 0 when there is none
	Rounds []Entry // from the first round; it may be shorter than the others'

	// Withdrawn players will play no more games. Only a round robin's standings ask.
	Withdrawn bool
}

// Entry returns the player's part in a round, which is counted from 1.
func (p *Player) Entry(round int) Entry {
	if round < 1 || round > len(p.Rounds) {
		return Entry{}
	}
	return p.Rounds[round-1]
}

// Points are what the outcomes score.
type Points struct {
	Win, Draw, Loss float64
	Bye             float64 // for the pairing bye
}

// XiangqiPoints returns the usual 2, 1 and 0, where a bye scores as a win.
func XiangqiPoints() Points { return Points{Win: 2, Draw: 1, Bye: 2} }

// For returns the score of an outcome. An unplayed loss scores nothing.
func (p Points) For(outcome Outcome) float64 {
	switch outcome {
	case Win, ForfeitWin, FullBye:
		return p.Win
	case Draw, HalfBye:
		return p.Draw
	case Loss:
		return p.Loss
	case PairingBye:
		return p.Bye
	default:
		return 0
	}
}

// Table is an event that is played in rounds.
type Table struct {
	Players    []Player // the starting number of Players[i] is i+1
	Rounds     int      // how many are planned
	Points     Points
	RoundRobin bool
	Unplayed   Unplayed // the zero value means XiangqiUnplayed

	FirstSide xiangqi.Color // of the first player in the first round
	Avoid     [][2]int      // starting numbers that must not meet
}

// PairedRounds returns the last round in which anybody has been paired, or 0.
// Entries after it are only requests for byes.
func (t *Table) PairedRounds() int {
	last := 0
	for _, player := range t.Players {
		for round := len(player.Rounds); round > last; round-- {
			if player.Entry(round).Paired() {
				last = round
			}
		}
	}
	return last
}

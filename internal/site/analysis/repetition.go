package analysis

import (
	"errors"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// MaxRepeatedPlies bounds the moves that one Repetition is judged on, since the
// Chinese rules search each of them. It is their move limit.
const MaxRepeatedPlies = 120

// ErrRepetitionTooLong refuses a repetition of more than MaxRepeatedPlies.
var ErrRepetitionTooLong = errors.New("the repetition has too many moves")

// A Repetition is a stretch of a line that leads back to the position before it.
type Repetition struct {
	// FirstPly and LastPly bound the stretch. The line's first move is ply 1.
	FirstPly, LastPly int
	// Complete says that the position stood three times, and the stretch has two laps.
	Complete bool

	line      *xiangqi.Game
	positions []xiangqi.Position // after each ply of the line, from 0
}

// LastRepetition finds the last place in a line at which a position came back.
func LastRepetition(line *xiangqi.Game) (last Repetition, found bool) {
	positions := []xiangqi.Position{line.Start()}
	for ply, move := range line.Moves() {
		next, _ := positions[ply].Play(move) // a move of the line
		positions = append(positions, next)
	}
	occurrences := map[uint64][]int{}
	for ply, position := range positions {
		earlier := occurrences[position.Hash()]
		if len(earlier) > 0 {
			since := earlier[max(len(earlier)-2, 0)]
			last, found = Repetition{since + 1, ply, len(earlier) > 1, line, positions}, true
		}
		occurrences[position.Hash()] = append(earlier, ply)
	}
	return last, found
}

// After returns the position after a ply of the line.
func (r Repetition) After(ply int) xiangqi.Position { return r.positions[ply] }

// Judge gives a rule set's verdict. After a single lap it is only foreseen, as
// what one more would bring. The move limit is left out of it.
func (r Repetition) Judge(set xiangqi.RuleSet) (verdict xiangqi.Verdict, foreseen bool, err error) {
	if r.LastPly-r.FirstPly >= MaxRepeatedPlies {
		return verdict, false, ErrRepetitionTooLong
	}
	game := xiangqi.NewGame(r.line.Start(), xiangqi.Rules{Set: set, MoveLimit: -1})
	for _, move := range r.line.Moves()[:r.LastPly] {
		if err := game.Replay(move); err != nil {
			return verdict, false, err
		}
	}
	if verdict = game.Verdict(); verdict.Result != xiangqi.Ongoing {
		return verdict, false, nil
	}
	return game.Warning(), true, nil
}

// Pass returns the position with the other side to move, from which the last
// mover's threats are played. There is none if that side has given check.
func Pass(position xiangqi.Position) (passed xiangqi.Position, possible bool) {
	setup := position.Setup()
	setup.Turn = setup.Turn.Other()
	passed, err := setup.Position()
	return passed, err == nil
}

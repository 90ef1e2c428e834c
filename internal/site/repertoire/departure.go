package repertoire

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

// Cause says why a game went no further in a repertoire.
type Cause string

// The causes of a Departure.
const (
	OwnMove       Cause = "own-move"
	OpponentsMove Cause = "opponents-move"
	LineEnded     Cause = "line-ended"
	GameEnded     Cause = "game-ended"
)

// Departure is the last position of a game that is in a repertoire. So a game that
// comes back by another order of moves has not left yet.
type Departure struct {
	Cause    Cause
	Ply      int // the number of moves before the position
	Position xiangqi.Position
	Expected []xiangqi.Move // the repertoire's moves there
	// Sequel is what was played instead, up to and including the owner's next move.
	Sequel []xiangqi.Move
}

// Departure follows a game's legal moves. It finds nothing if the repertoire is empty,
// or if the game never came to one of its positions, as one with a handicap does not.
func (r *Repertoire) Departure(start xiangqi.Position, moves []xiangqi.Move) (last Departure, found bool) {
	position := start
	for ply := 0; r.Size() > 0 && ply <= len(moves); ply++ {
		if r.reaches(KeyOf(position)) {
			last, found = Departure{Ply: ply, Position: position}, true
		}
		if ply < len(moves) {
			position, _ = position.Play(moves[ply])
		}
	}
	if !found {
		return last, false
	}
	last.Expected = r.Continuations(last.Position)
	ownTurn := last.Position.Turn() == r.Side
	switch {
	case last.Ply == len(moves):
		last.Cause = GameEnded
	case len(last.Expected) == 0:
		last.Cause = LineEnded
	case ownTurn:
		last.Cause = OwnMove
	default:
		last.Cause = OpponentsMove
	}
	length := 2
	if ownTurn {
		length = 1
	}
	last.Sequel = moves[last.Ply:min(last.Ply+length, len(moves))]
	return last, true
}

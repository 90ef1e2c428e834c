package xiangqi

import "fmt"

// Result is the score of a game, as PGN writes it.
type Result string

// The results.
const (
	Ongoing   Result = "*"
	RedWins   Result = "1-0"
	BlackWins Result = "0-1"
	Draw      Result = "1/2-1/2"
)

// WinFor returns the result in which c wins.
func WinFor(c Color) Result {
	if c == Red {
		return RedWins
	}
	return BlackWins
}

// Winner returns the side that won, if one did.
func (r Result) Winner() (Color, bool) {
	if r == BlackWins {
		return Black, true
	}
	return Red, r == RedWins
}

// Reason says which rule ended a game.
type Reason string

// The reasons. The first five lose, and the rest draw.
const (
	Checkmate       Reason = "checkmate"
	Stalemate       Reason = "stalemate"
	PerpetualCheck  Reason = "perpetual-check"
	PerpetualChase  Reason = "perpetual-chase"
	PerpetualAttack Reason = "perpetual-attack" // threats of mate or a mixture of attacks, under [CXA]
	Repetition      Reason = "repetition"
	MoveLimit       Reason = "move-limit"
	DeadPosition    Reason = "dead-position"
)

// Verdict is the judgement on a game. Pieces are named by the points on which
// they stand in the judged position.
type Verdict struct {
	Result Result
	// Reason is empty while the game goes on.
	Reason Reason
	// Offender is the side that lost, if one did.
	Offender Color
	// Attackers are the pieces that mated, checked, chased or threatened mate.
	Attackers []Placed
	// Victim is the piece that was mated, stalemated, checked or chased. It is
	// the zero value where [CXA] forbids attacks that had no one victim.
	Victim Placed
	// FirstPly and LastPly bound the moves that repeated or that reached the
	// move limit. The game's first move is ply 1. They are zero otherwise.
	FirstPly, LastPly int
	// Cycle classifies each move of a repetition that [WXF] or [CXA] has judged.
	Cycle []ClassedMove
}

// String explains the verdict in English.
func (v Verdict) String() string {
	loser, winner := v.Offender.title(), v.Offender.Other().title()
	plies := fmt.Sprintf("from ply %d to ply %d", v.FirstPly, v.LastPly)
	switch v.Reason {
	case Checkmate:
		return fmt.Sprintf("%s wins by checkmate: the %v cannot escape the %s.", winner, v.Victim, listed(v.Attackers))
	case Stalemate:
		return fmt.Sprintf("%s wins by stalemate: %s is not in check but has no legal move.", winner, loser)
	case PerpetualCheck:
		return fmt.Sprintf("%s loses by perpetual check: the %s checked with every move %s.",
			loser, listed(v.Attackers), plies)
	case PerpetualChase:
		victim := "one piece or another"
		if v.Victim.Piece != NoPiece {
			victim = "the " + v.Victim.String()
		}
		return fmt.Sprintf("%s loses by perpetual chase: the %s chased %s with every move %s.",
			loser, listed(v.Attackers), victim, plies)
	case PerpetualAttack:
		return fmt.Sprintf("%s loses by perpetual attack: the %s checked, threatened mate or chased with every move %s.",
			loser, listed(v.Attackers), plies)
	case Repetition:
		return fmt.Sprintf("Draw by repetition: the position repeated %s, and neither side was more at fault.", plies)
	case MoveLimit:
		return "Draw by the move limit: too many moves were played without a capture."
	case DeadPosition:
		return "Draw by dead position: neither side has the pieces to win."
	default:
		return "The game goes on."
	}
}

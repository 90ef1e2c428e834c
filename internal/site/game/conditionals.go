package game

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Conditionals are the replies that a player has prepared while the opponent is to
// move. Each line alternates the opponent's move and the reply. Together they form
// a tree: lines that share a beginning give the same replies along it.
//
// Only the player who waits can have any, since the next move either is answered at
// once or leaves all the lines behind.
type Conditionals [][]xiangqi.Move

// ErrNoReply is the fault of a line that is empty or ends on the opponent's move.
var ErrNoReply = errors.New("the line does not end with a reply")

// Contradiction is the fault of a reply to a move that an earlier line answers otherwise.
type Contradiction struct {
	Line int // the earlier one, from 0
}

func (c *Contradiction) Error() string { return fmt.Sprintf("line %d has another reply", c.Line+1) }

// LineError says where conditional moves are at fault. Both places count from 0.
type LineError struct {
	Line, Move int
	Err        error
}

func (e *LineError) Error() string {
	return fmt.Sprintf("line %d, move %d: %v", e.Line+1, e.Move+1, e.Err)
}

func (e *LineError) Unwrap() error { return e.Err }

// MoveReader finds the move that a text means in a position.
type MoveReader func(position xiangqi.Position, text string) (xiangqi.Move, error)

// AllowsConditionals reports whether the game is one of two people who take their time.
func (t *Terms) AllowsConditionals() bool {
	return t.Opponent == Friend && !t.Time.Live() && !t.RealBoard
}

// WaitsForOpponent reports whether the user is the player whose turn it is not, and
// so the only one who may know of the game's conditional moves.
func (s *State) WaitsForOpponent(user int64) bool {
	side, err := s.playing(user)
	return err == nil && side != s.Turn()
}

// MayPlan returns a Refusal unless the user plays the game, which allows conditional
// moves and has had so many plies.
func (s *State) MayPlan(user int64, ply int) error {
	switch _, err := s.playing(user); {
	case err != nil:
		return err
	case !s.AllowsConditionals():
		return ErrNotTurnBased
	case ply != len(s.Moves):
		return ErrStalePly
	default:
		return nil
	}
}

// ReadConditionals checks lines from the present position, with the game's own
// history and rules. It leaves out a line that another one contains, and reports
// the first fault as a *LineError.
func (s *State) ReadConditionals(texts [][]string, read MoveReader) (Conditionals, error) {
	board, err := s.Replay()
	if err != nil {
		return nil, err
	}
	lines := make(Conditionals, len(texts))
	for index := range texts {
		line, err := readLine(board, texts[index], read)
		if err != nil {
			return nil, &LineError{Line: index, Move: len(line), Err: err}
		}
		if len(line) == 0 || len(line)%2 == 1 {
			return nil, &LineError{Line: index, Move: len(line), Err: ErrNoReply}
		}
		for earlier, other := range lines[:index] {
			// Lines may part only at the opponent's moves, which have the even places.
			if shared := sharedMoves(line, other); shared%2 == 1 {
				return nil, &LineError{Line: index, Move: shared, Err: &Contradiction{Line: earlier}}
			}
		}
		lines[index] = line
	}
	return lines.withoutContained(), nil
}

// readLine returns the moves before any fault, and leaves the board as it was.
func readLine(board *xiangqi.Game, texts []string, read MoveReader) (line []xiangqi.Move, err error) {
	defer func() {
		for range line {
			board.Undo()
		}
	}()
	for _, text := range texts {
		move, err := read(board.Position(), text)
		if err != nil {
			return line, err
		}
		if err := board.Play(move); err != nil {
			return line, err
		}
		line = append(line, move)
	}
	return line, nil
}

func sharedMoves(a, b []xiangqi.Move) (count int) {
	for count < min(len(a), len(b)) && a[count] == b[count] {
		count++
	}
	return count
}

func (c Conditionals) withoutContained() (kept Conditionals) {
	for _, line := range c {
		nested := slices.IndexFunc(kept, func(other []xiangqi.Move) bool {
			return sharedMoves(line, other) == min(len(line), len(other))
		})
		if nested < 0 {
			kept = append(kept, line)
		} else if len(line) > len(kept[nested]) {
			kept[nested] = line
		}
	}
	return kept
}

// After returns the reply to the opponent's move and the lines that go on from
// there. The reply is the zero Move if no line foresees that move.
func (c Conditionals) After(move xiangqi.Move) (reply xiangqi.Move, rest Conditionals) {
	for _, line := range c {
		if line[0] != move {
			continue
		}
		reply = line[1]
		if len(line) > 2 {
			rest = append(rest, line[2:])
		}
	}
	return reply, rest
}

// PlayPrepared plays a conditional reply for the side to move, and reports whether
// it could. Unlike a move by hand it answers no offer, which its author has not seen.
func (g *Game) PlayPrepared(reply xiangqi.Move, now time.Time) bool {
	offers := g.Offers
	if g.Over() || g.Seats[g.Turn()].Gone || g.play(reply, 0, now) != nil {
		return false
	}
	if !g.Over() {
		g.Offers = offers
	}
	return true
}

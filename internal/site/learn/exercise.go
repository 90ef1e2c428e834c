package learn

import (
	"errors"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// MaxMoves bounds an attempt. No exercise needs more than a few moves.
const MaxMoves = 100

// ErrOver is an error of [Exercise.Attempt], besides [exercise.ErrOtherPiece] and
// [*xiangqi.MoveError].
var ErrOver = errors.New("the exercise is over")

// Status says how an attempt stands.
type Status string

// The statuses.
const (
	Playing Status = "playing"
	Solved  Status = "solved"
	Missed  Status = "missed" // the goal is out of reach
)

// Exercise is a position and a goal. The learner plays Red.
type Exercise struct {
	ID    string
	start State
	goal  goal
}

// State is an attempt after some moves.
type State struct {
	Position xiangqi.Position
	Status   Status
	Stars    []xiangqi.Square // those still to collect
	Played   int              // the learner's moves so far
	Reply    xiangqi.Move     // Black's answer to the last of them, or the zero Move
}

// goal decides an exercise by what the moves achieve, never by comparing them
// with an answer, so every correct solution passes.
type goal interface {
	// allows reports whether the learner may move a kind of piece.
	allows(xiangqi.Kind) bool
	// respond completes a state in which the learner has just moved to a
	// square. It plays Black's reply and notices a goal that is met or missed.
	respond(state State, reached xiangqi.Square) State
}

// Start returns the state before any move.
func (e Exercise) Start() State {
	state := e.start
	state.Status = Playing
	return state
}

// Attempt plays the learner's moves from the start, with Black's replies.
func (e Exercise) Attempt(moves []xiangqi.Move) (State, error) {
	state := e.Start()
	for _, move := range moves {
		var err error
		if state, err = e.play(state, move); err != nil {
			return State{}, err
		}
	}
	if state.Status == Playing && e.Solution(state) == nil {
		state.Status = Missed
	}
	return state, nil
}

func (e Exercise) play(state State, move xiangqi.Move) (State, error) {
	if state.Status != Playing {
		return state, ErrOver
	}
	position, err := state.Position.Play(move)
	if err != nil {
		return state, err
	}
	if !e.goal.allows(state.Position.At(move.From).Kind()) {
		return state, exercise.ErrOtherPiece
	}
	next := State{Position: position, Status: Playing, Stars: state.Stars, Played: state.Played + 1}
	next = e.goal.respond(next, move.To)
	if next.Status == Playing && next.Played == MaxMoves {
		next.Status = Missed
	}
	return next, nil
}

// Moves returns the moves that the learner may make.
func (e Exercise) Moves(state State) []xiangqi.Move {
	if state.Status != Playing {
		return nil
	}
	return slices.DeleteFunc(state.Position.LegalMoves(), func(move xiangqi.Move) bool {
		return !e.goal.allows(state.Position.At(move.From).Kind())
	})
}

// Solution returns a shortest way from state to the goal, or nil if there is none.
func (e Exercise) Solution(state State) []xiangqi.Move {
	type node struct {
		state State
		path  []xiangqi.Move
	}
	type key struct {
		position uint64
		stars    string
	}
	seen := map[key]bool{}
	for queue := []node{{state: state}}; len(queue) > 0; queue = queue[1:] {
		current := queue[0]
		for _, move := range e.Moves(current.state) {
			next := must(e.play(current.state, move))
			path := append(slices.Clip(current.path), move)
			if next.Status == Solved {
				return path
			}
			if id := (key{next.Position.Hash(), string(next.Stars)}); !seen[id] {
				seen[id] = true
				queue = append(queue, node{next, path})
			}
		}
	}
	return nil
}

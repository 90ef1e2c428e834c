package curriculum

import (
	"context"
	"fmt"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// maxMateMoves keeps an exhaustive search quick enough for a request.
const maxMateMoves = 4

// mating accepts any move after which the win can still be forced in time.
type mating struct {
	moves     int
	preferred exercise.Lines
}

func (m mating) Respond(ctx context.Context, state exercise.State, move xiangqi.Move) (exercise.Response, error) {
	next := must(state.Game.Position().Play(move))
	replies := next.LegalMoves()
	if len(replies) == 0 {
		return exercise.Response{Status: exercise.Solved}, nil
	}
	search, left := mateSearch{}, m.moves-len(state.Own())-1
	if defence, found := search.defence(next, left); found {
		note := exercise.Text{Message: "path.escapes", Count: m.moves}
		return exercise.Response{Status: exercise.Slipped, Reply: defence, Note: note}, nil
	}
	usual, err := m.preferred.Respond(ctx, state, move)
	longest := slices.MaxFunc(withFirst(replies, usual.Reply), func(a, b xiangqi.Move) int {
		return search.fewest(must(next.Play(a)), left) - search.fewest(must(next.Play(b)), left)
	})
	return exercise.Response{Status: exercise.Playing, Reply: longest}, err
}

// Best returns a move of a quickest win.
func (m mating) Best(ctx context.Context, state exercise.State) (xiangqi.Move, error) {
	position, search := state.Game.Position(), mateSearch{}
	usual, err := m.preferred.Best(ctx, state)
	fewest := search.fewest(position, m.moves-len(state.Own()))
	for _, move := range withFirst(checksFirst(position), usual) {
		if fewest > 0 && search.winsBy(position, move, fewest) {
			return move, err
		}
	}
	return xiangqi.Move{}, err
}

func (m mating) String() string { return fmt.Sprint("mate in ", m.moves) }

// withFirst moves one move to the front of a list, if it is there.
func withFirst(moves []xiangqi.Move, first xiangqi.Move) []xiangqi.Move {
	if index := slices.Index(moves, first); index > 0 {
		moves[0], moves[index] = moves[index], moves[0]
	}
	return moves
}

// mateSearch tries every move, and remembers which positions it has found won.
type mateSearch map[mateQuestion]bool

type mateQuestion struct {
	position uint64
	moves    int
}

// fewest returns how many moves the side to move needs to win, or 0 if it needs more than the limit.
func (s mateSearch) fewest(position xiangqi.Position, limit int) int {
	for moves := 1; moves <= limit; moves++ {
		if s.wins(position, moves) {
			return moves
		}
	}
	return 0
}

func (s mateSearch) wins(position xiangqi.Position, moves int) bool {
	if moves == 0 {
		return false
	}
	question := mateQuestion{position.Hash(), moves}
	wins, known := s[question]
	if !known {
		wins = slices.ContainsFunc(checksFirst(position), func(move xiangqi.Move) bool {
			return s.winsBy(position, move, moves)
		})
		s[question] = wins
	}
	return wins
}

func (s mateSearch) winsBy(position xiangqi.Position, move xiangqi.Move, moves int) bool {
	_, defended := s.defence(must(position.Play(move)), moves-1)
	return !defended
}

// defence returns a move after which the opponent cannot force a win in some moves.
func (s mateSearch) defence(position xiangqi.Position, moves int) (xiangqi.Move, bool) {
	defences := position.LegalMoves()
	if moves > 0 {
		defences = checksFirst(position)
	}
	for _, defence := range defences {
		if !s.wins(must(position.Play(defence)), moves) {
			return defence, true
		}
	}
	return xiangqi.Move{}, false
}

// checksFirst lists the legal moves: checks, then captures, then the others.
func checksFirst(position xiangqi.Position) []xiangqi.Move {
	var checks, captures, quiet []xiangqi.Move
	for _, move := range position.LegalMoves() {
		switch {
		case must(position.Play(move)).InCheck():
			checks = append(checks, move)
		case position.At(move.To) != xiangqi.NoPiece:
			captures = append(captures, move)
		default:
			quiet = append(quiet, move)
		}
	}
	return slices.Concat(checks, captures, quiet)
}

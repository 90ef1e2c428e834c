package drill

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// winning judges a learner who must win, and defends against them.
type winning struct{ tables *tablebase.Folder }

// Respond accepts any move after which the win is still sure.
func (w winning) Respond(_ context.Context, state exercise.State, move xiangqi.Move) (exercise.Response, error) {
	moves, err := w.tables.Moves(state.Game)
	if err != nil {
		return exercise.Response{}, err
	}
	return w.judge(state.Game, find(moves, move), moves[0].Answer)
}

// Best returns the quickest move that Respond accepts.
func (w winning) Best(_ context.Context, state exercise.State) (xiangqi.Move, error) {
	moves, err := w.tables.Moves(state.Game)
	if err != nil {
		return xiangqi.Move{}, err
	}
	for _, move := range moves {
		response, err := w.judge(state.Game, move, moves[0].Answer)
		if response.Status != exercise.Slipped || err != nil {
			return move.Move, err
		}
	}
	return xiangqi.Move{}, nil
}

func (w winning) judge(game *xiangqi.Game, move tablebase.Move, best endgame.Answer) (exercise.Response, error) {
	learner := game.Position().Turn()
	next := after(game, move.Move)
	if status, over := ending(next, learner); over {
		return exercise.Response{Status: status}, nil
	}
	replies, err := w.tables.Moves(next)
	if err != nil {
		return exercise.Response{}, err
	}
	reply := resist(next, replies).Move
	if status, over := ending(after(next, reply), learner); over {
		return exercise.Response{Status: status, Reply: reply}, nil
	}

	slip := func(message string) (exercise.Response, error) {
		return exercise.Response{Status: exercise.Slipped, Reply: reply, Note: exercise.Text{Message: message}}, nil
	}
	switch {
	case move.Result == endgame.Loss:
		return slip("endgames.slip.loses")
	case move.Caveat == endgame.ChaseRule:
		return slip("endgames.slip.draws-unless-chase")
	case move.Result == endgame.Draw:
		return slip("endgames.slip.draws")
	case isTooSlow(move.Answer):
		return slip("endgames.slip.too-slow")
	}
	return exercise.Response{Status: exercise.Playing, Reply: reply, Note: pace(move.Answer, best)}, nil
}

// pace says how far the mate is once a winning move has been made.
func pace(played, best endgame.Answer) exercise.Text {
	switch {
	case played.ByRule:
		return exercise.Text{Message: "endgames.note.by-rule"}
	case played.Plies > best.Plies:
		return exercise.Text{Message: "endgames.note.slower", Count: movesToMate(played) - 1}
	default:
		return exercise.Text{Message: "endgames.note.quickest", Count: movesToMate(played) - 1}
	}
}

// ending says what the rules' verdict, if they have given one, means to a learner who must win.
func ending(game *xiangqi.Game, learner xiangqi.Color) (status exercise.Status, over bool) {
	result := game.Verdict().Result
	if result == xiangqi.WinFor(learner) {
		return exercise.Solved, true
	}
	return exercise.Slipped, result != xiangqi.Ongoing
}

// resist picks the defender's move from the table's, which are best first. A
// defender who can only check for ever gives way before repeating, or the rules
// would end the game before the learner had shown the mate.
func resist(game *xiangqi.Game, moves []tablebase.Move) tablebase.Move {
	if best := moves[0]; best.Result != endgame.Loss || !best.ByRule {
		return best
	}
	seen := visits(game)
	for _, move := range moves {
		next := after(game, move.Move).Position()
		if !next.InCheck() || seen[next.Hash()] == 0 {
			return move
		}
	}
	return moves[0]
}

package drill

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// winning judges a learner who must win, and defends against them.
type winning struct{ tables *tablebase.Folder }

// Winning returns the judge of a won position that the tables have.
func Winning(tables *tablebase.Folder) exercise.Judge { return winning{tables} }

// Respond accepts any move after which the win is still sure.
func (w winning) Respond(_ context.Context, state exercise.State, move xiangqi.Move) (exercise.Response, error) {
	moves, err := w.tables.Moves(state.Game)
	if err != nil {
		return exercise.Response{}, err
	}
	played := find(moves, move)
	next, reply, err := defend(w.tables, state.Game, move)
	if err != nil {
		return exercise.Response{}, err
	}
	wins, err := newProof(w.tables, state.Game).holds(played, next)
	response := exercise.Response{Reply: reply.Move}
	switch verdict := next.Verdict(); {
	case !wins:
		response.Status, response.Note = exercise.Slipped, regret(played, verdict)
	case verdict.Result == xiangqi.Ongoing:
		response.Status, response.Note = exercise.Playing, pace(played.Answer, moves[0].Answer, reply.Answer)
	default:
		response.Status = exercise.Solved
	}
	return response, err
}

// Best returns the quickest move that Respond accepts.
func (w winning) Best(_ context.Context, state exercise.State) (xiangqi.Move, error) {
	return newProof(w.tables, state.Game).winningMove(state.Game)
}

// regret says why a move does not win. The verdict is that after the reply.
func regret(played tablebase.Move, verdict xiangqi.Verdict) exercise.Text {
	say := func(message string) exercise.Text { return exercise.Text{Message: "endgames.slip." + message} }
	switch {
	case verdict.Reason == xiangqi.PerpetualCheck, verdict.Reason == xiangqi.PerpetualChase:
		return exercise.Text{} // the rules' own words explain it
	case played.Result == endgame.Loss:
		return say("loses")
	case played.Caveat == endgame.ChaseRule:
		return say("draws-unless-chase")
	case played.Result == endgame.Draw:
		return say("draws")
	case verdict.Reason != xiangqi.Repetition && played.Caveat == endgame.MoveLimit:
		return say("too-slow")
	default:
		return say("repeats")
	}
}

// pace says how far the mate is after a winning move and the reply.
func pace(played, best, reply endgame.Answer) exercise.Text {
	switch {
	case played.ByRule:
		return exercise.Text{Message: "endgames.note.by-rule"}
	case played.Plies > best.Plies:
		return exercise.Text{Message: "endgames.note.slower", Count: reply.MovesToMate()}
	default:
		return exercise.Text{Message: "endgames.note.quickest", Count: reply.MovesToMate()}
	}
}

// defend returns the game after the learner's move and the reply, which is empty if the move ends it.
func defend(tables *tablebase.Folder, game *xiangqi.Game, move xiangqi.Move) (*xiangqi.Game, tablebase.Move, error) {
	next := after(game, move)
	if next.Verdict().Result != xiangqi.Ongoing {
		return next, tablebase.Move{}, nil
	}
	replies, err := tables.Moves(next)
	if err != nil {
		return nil, tablebase.Move{}, err
	}
	reply := resist(next, replies)
	return after(next, reply.Move), reply, nil
}

// resist picks the defender's move from the table's, which are best first. A lost
// defender gives way rather than check or chase for ever, or the rules would end
// the game before the learner had shown the mate.
func resist(game *xiangqi.Game, moves []tablebase.Move) tablebase.Move {
	best := moves[0]
	if best.Result != endgame.Loss {
		return best
	}
	forbidden, seen := game.LosingMoves(), visits(game)
	for _, move := range moves {
		next := after(game, move.Move).Position()
		checksAgain := best.ByRule && next.InCheck() && seen[next.Hash()] > 0
		if !checksAgain && !slices.Contains(forbidden, move.Move) {
			return move
		}
	}
	return best
}

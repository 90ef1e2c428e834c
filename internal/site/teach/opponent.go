package teach

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Scores, in centipawns for the pupil. A horse is about 400.
const (
	// Below these floors the goal is out of reach.
	winFloor  = 120
	holdFloor = -350

	// The coach may know better than the engine, so a pupil can always fall this far below the start.
	leeway = 150

	// When the moves run out, the computer resigns if it is this far behind, and the pupil has gained that much.
	resignAt, resignGain = 1000, 400
)

// countdown is the number of moves left from which a pupil who must win is told it.
const countdown = 10

// shortMate is the number of moves within which the engine is trusted to see any mate.
const shortMate = 3

// opponent is the judge of an item to win or to hold, and plays the other side. It serves one request.
type opponent struct {
	thinker
	item Item

	// advice is the latest line from Best, which spares a solution half of its searches.
	advice     engine.Line
	adviceFrom xiangqi.Position
}

// Best returns the engine's move.
func (o *opponent) Best(ctx context.Context, state exercise.State) (xiangqi.Move, error) {
	line, err := o.best(ctx, state.Game)
	if err != nil {
		return xiangqi.Move{}, err
	}
	o.advice, o.adviceFrom = line, state.Game.Position()
	return line.Moves[0], nil
}

// Respond accepts any move that keeps the goal within reach, until the moves run out.
func (o *opponent) Respond(ctx context.Context, state exercise.State, move xiangqi.Move) (exercise.Response, error) {
	reply, score, err := o.reply(ctx, state, move)
	if err != nil {
		return exercise.Response{}, err
	}
	left := o.item.MoveLimit() - len(state.Own()) - 1
	reaches, err := o.reaches(ctx, state.Game, move, score, left)
	if err != nil {
		return exercise.Response{}, err
	}
	if !reaches {
		return o.regret(ctx, state, move, reply, left)
	}
	switch dawdles, err := o.dawdles(ctx, state.Game, move, score, left); {
	case dawdles || err != nil:
		return exercise.Response{Status: exercise.Slipped, Note: note("too-slow")}, err
	case o.item.Kind == exercise.Hold && left <= 0:
		return exercise.Response{Status: exercise.Solved, Note: note("held")}, nil
	case left <= 0:
		return o.adjudicate(ctx, score)
	case o.item.Kind == exercise.Win && left > countdown:
		return exercise.Response{Status: exercise.Playing, Reply: reply}, nil
	}
	remaining := exercise.Text{Message: "sets.note.left-to-" + string(o.item.Kind), Count: left}
	return exercise.Response{Status: exercise.Playing, Reply: reply, Note: remaining}, nil
}

func note(name string) exercise.Text { return exercise.Text{Message: "sets.note." + name} }

// reply returns the computer's answer to a move, and the pupil's score after both.
func (o *opponent) reply(ctx context.Context, state exercise.State, move xiangqi.Move) (xiangqi.Move, engine.Score, error) {
	if advised := o.advice.Moves; len(advised) > 1 && advised[0] == move && o.adviceFrom == state.Game.Position() {
		return advised[1], o.advice.Score, nil
	}
	next, err := state.After(move)
	if err != nil {
		return xiangqi.Move{}, engine.Score{}, err
	}
	line, err := o.best(ctx, next.Game)
	if err != nil {
		return xiangqi.Move{}, engine.Score{}, err
	}
	return line.Moves[0], engine.Score{Centipawns: -line.Score.Centipawns, Mate: -line.Score.Mate}, nil
}

// reaches reports whether the goal is within reach after a move, which has a score and leaves so many more.
func (o *opponent) reaches(ctx context.Context, game *xiangqi.Game, move xiangqi.Move, score engine.Score, left int) (bool, error) {
	if answer, known := o.Tables.Judge(game, move); known {
		return tableAllows(o.item.Kind, answer, left), nil
	}
	floor := winFloor
	if o.item.Kind == exercise.Hold {
		floor = holdFloor
	}
	if score.Centipawns >= floor || isForcedLoss(score) {
		return score.Centipawns >= floor, nil
	}
	start, err := o.startScore(ctx)
	return score.Centipawns >= start.Centipawns-leeway, err
}

// dawdles reports whether a move misses a short mate that nothing can make up for in the moves that are left.
func (o *opponent) dawdles(ctx context.Context, game *xiangqi.Game, move xiangqi.Move, score engine.Score, left int) (bool, error) {
	matesWithin := func(score engine.Score, moves int) bool { return score.Mate > 0 && score.Mate <= moves }
	if o.item.Kind != exercise.Win || left > shortMate || matesWithin(score, left) {
		return false, nil
	}
	best, err := o.best(ctx, game)
	if err != nil || best.Moves[0] == move || !matesWithin(best.Score, left+1) {
		return false, err
	}
	start, err := o.startScore(ctx)
	return isForcedWin(start), err
}

// tableAllows takes a table's answer for the pupil's move.
func tableAllows(goal exercise.Kind, answer endgame.Answer, left int) bool {
	if goal == exercise.Hold {
		return answer.Result != endgame.Loss
	}
	isTooSlow := answer.HasDistance() && (answer.Caveat == endgame.MoveLimit || answer.MovesToMate() > left+1)
	return answer.Result == endgame.Win && !isTooSlow
}

func (o *opponent) startScore(ctx context.Context) (engine.Score, error) {
	game, err := o.item.Game()
	if err != nil {
		return engine.Score{}, err
	}
	line, err := o.best(ctx, game)
	return line.Score, err
}

// regret tells a pupil whose move fails whether to try another or to start again.
func (o *opponent) regret(ctx context.Context, state exercise.State, move, reply xiangqi.Move, left int) (exercise.Response, error) {
	best, err := o.best(ctx, state.Game)
	if err != nil {
		return exercise.Response{}, err
	}
	wasInReach, err := o.reaches(ctx, state.Game, best.Moves[0], best.Score, left)
	response := exercise.Response{Status: exercise.Slipped, Reply: reply}
	switch answer, known := o.Tables.Judge(state.Game, move); {
	case !wasInReach || best.Moves[0] == move:
		response.Note = note("gone-" + string(o.item.Kind))
	case known && answer.Result == endgame.Win:
		response.Note = note("too-slow")
	default:
		response.Note = note("slip-" + string(o.item.Kind))
	}
	return response, err
}

// adjudicate ends a win for which the moves have run out. Where the mate could be
// seen from the start, nothing less will do.
func (o *opponent) adjudicate(ctx context.Context, score engine.Score) (exercise.Response, error) {
	start, err := o.startScore(ctx)
	if !isForcedWin(start) && score.Centipawns >= max(resignAt, start.Centipawns+resignGain) {
		return exercise.Response{Status: exercise.Solved, Note: note("resigns")}, err
	}
	return exercise.Response{Status: exercise.Slipped, Note: note("out-of-moves")}, err
}

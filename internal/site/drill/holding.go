package drill

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// holding judges a learner who must keep a draw for some moves, and attacks them.
type holding struct {
	tables *tablebase.Folder
	moves  int
}

// Holding returns the judge of a drawn position that the tables have.
func Holding(tables *tablebase.Folder, moves int) exercise.Judge { return holding{tables, moves} }

// Respond accepts any move that does not lose.
func (h holding) Respond(_ context.Context, state exercise.State, move xiangqi.Move) (exercise.Response, error) {
	next := after(state.Game, move)
	replies, err := h.tables.Moves(next)
	if err != nil {
		return exercise.Response{}, err
	}
	best, left := replies[0], h.moves-len(state.Own())-1
	switch {
	case best.Result == endgame.Win:
		return exercise.Response{Status: exercise.Slipped, Reply: best.Move, Note: loss(next, best)}, nil
	case left <= 0:
		return exercise.Response{Status: exercise.Solved, Note: exercise.Text{Message: "endgames.note.held"}}, nil
	case best.Result == endgame.Loss:
		return exercise.Response{Status: exercise.Solved, Note: exercise.Text{Message: "endgames.note.turned"}}, nil
	}
	hardest, err := press(h.tables, next, replies)
	note := exercise.Text{Message: "endgames.note.holding", Count: left}
	return exercise.Response{Status: exercise.Playing, Reply: hardest.move, Note: note}, err
}

// loss describes the attacker's winning move, or leaves that to the rules if it completes a repetition.
func loss(game *xiangqi.Game, win tablebase.Move) exercise.Text {
	switch {
	case win.ByRule && after(game, win.Move).Verdict().Result != xiangqi.Ongoing:
		return exercise.Text{}
	case win.Caveat == endgame.MoveLimit:
		return exercise.Text{Message: "endgames.slip.lost-slowly"}
	default:
		return exercise.Text{Message: "endgames.slip.mated", Count: win.MovesToMate()}
	}
}

// Best returns the safest move: one that ends the game, or else the one after which the
// hardest try leaves the fewest ways to go wrong. Any drawing move would be right,
// but might lead the learner out of the fortress.
func (h holding) Best(_ context.Context, state exercise.State) (xiangqi.Move, error) {
	moves, err := h.tables.Moves(state.Game)
	if err != nil {
		return xiangqi.Move{}, err
	}
	safest, leastRisk := xiangqi.Move{}, certainLoss
	for _, move := range moves[:countSaving(moves)] {
		risk, err := h.risk(after(state.Game, move.Move))
		if err != nil {
			return xiangqi.Move{}, err
		}
		if risk < leastRisk {
			safest, leastRisk = move.Move, risk
		}
	}
	return safest, nil
}

const (
	noRisk      = -1
	certainLoss = 100
)

// risk is the percentage of the defender's moves that lose after the attacker's next.
func (h holding) risk(game *xiangqi.Game) (int, error) {
	if game.Verdict().Result != xiangqi.Ongoing {
		return noRisk, nil
	}
	replies, err := h.tables.Moves(game)
	if err != nil {
		return 0, err
	}
	switch replies[0].Result {
	case endgame.Loss:
		return noRisk, nil
	case endgame.Win: // by completing a repetition, which the defender's move could not know of
		return certainLoss, nil
	}
	tries, err := rankTries(h.tables, game, replies)
	if err != nil {
		return 0, err
	}
	hardest := tries[0]
	return certainLoss * hardest.losing / (hardest.saving + hardest.losing), nil
}

package curriculum

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// refutationNodes is enough for the short tactics of the path.
const refutationNodes = 20_000

// listed judges by lines, which a test proves right and complete with the engine.
// Verdicts from the engine itself would vary with its network.
type listed struct {
	exercise.Lines
	gains bool // each line wins material
}

// refuting is a listed judge that has the engine reply to a wrong move.
type refuting struct {
	listed
	engines *enginepool.Searchers
	user    int64
}

func (r refuting) Respond(ctx context.Context, state exercise.State, move xiangqi.Move) (exercise.Response, error) {
	response, err := r.listed.Respond(ctx, state, move)
	if err != nil || response.Status != exercise.Slipped {
		return response, err
	}
	next, err := state.After(move)
	if err != nil || next.Game.Verdict().Result != xiangqi.Ongoing {
		return response, err
	}
	err = r.engines.UseFor(ctx, r.user, enginepool.Urgent, func(searcher enginepool.Searcher) error {
		searcher.Reset() // so that the same move always gets the same reply
		result, err := searcher.Search(ctx, next.Game, engine.Limits{Nodes: refutationNodes})
		if err == nil {
			response.Reply = result.Lines[0].Moves[0]
		}
		return err
	})
	return response, err
}

// described judges by lines that hold every move of which a task's words are true.
type described struct{ exercise.Lines }

// Respond does not call another move bad, since an opening has many good ones.
func (d described) Respond(ctx context.Context, state exercise.State, move xiangqi.Move) (exercise.Response, error) {
	response, err := d.Lines.Respond(ctx, state, move)
	if response.Status == exercise.Slipped {
		response.Note = exercise.Text{Message: "path.off-task"}
	}
	return response, err
}

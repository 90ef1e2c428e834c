package curriculum

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// listed judges by lines, which a test proves right and complete with the engine.
// Asking the engine here would be slower, and its verdicts would vary with its network.
type listed struct {
	exercise.Lines
	gains bool // each line wins material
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

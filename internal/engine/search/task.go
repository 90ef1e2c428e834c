package search

import (
	"github.com/chuhe-xiangqi/chuhe/internal/engine/state"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// NewTask returns a task, with no limits yet, to choose among some legal moves
// in a game's current position.
func NewTask(game *xiangqi.Game, moves []xiangqi.Move) Task {
	task := Task{State: state.Of(game)}
	for _, m := range moves {
		task.Moves = append(task.Moves, state.Pack(m))
	}
	return task
}

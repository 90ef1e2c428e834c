package curriculum

import (
	"context"
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/site/drill"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// smallTables is the same for every site, as the exercises are.
var smallTables = tablebase.NewMemory()

// tabled judges as the drills do, with tables that nobody has to wait for.
type tabled struct {
	wins  bool // or else draws
	moves int  // after which the exercise is solved; 0 plays a win out
}

func (t tabled) judge(ctx context.Context, state exercise.State) (exercise.Judge, error) {
	tables, err := smallTables.For(ctx, state.Game.Position())
	if t.wins {
		return drill.Winning(tables), err
	}
	return drill.Holding(tables, t.moves), err
}

func (t tabled) Respond(ctx context.Context, state exercise.State, move xiangqi.Move) (exercise.Response, error) {
	judge, err := t.judge(ctx, state)
	if err != nil {
		return exercise.Response{}, err
	}
	response, err := judge.Respond(ctx, state, move)
	if response.Status == exercise.Playing && len(state.Own())+1 == t.moves {
		return exercise.Response{Status: exercise.Solved}, err
	}
	return response, err
}

func (t tabled) Best(ctx context.Context, state exercise.State) (xiangqi.Move, error) {
	judge, err := t.judge(ctx, state)
	if err != nil {
		return xiangqi.Move{}, err
	}
	return judge.Best(ctx, state)
}

func (t tabled) String() string { return fmt.Sprint("table ", t.wins, t.moves) }

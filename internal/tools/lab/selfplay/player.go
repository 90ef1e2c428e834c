package selfplay

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/state"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/gamefile"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// A game that starts further from level than this is thrown away.
	maxStartScore = 900

	// Some games are played out, so that the network learns to finish. Others are
	// broken off, since a new start teaches more than a long game's later moves.
	playOutOneIn  = 6
	breakOffOneIn = 2
	breakOffPlies = 50
)

// player plays one thread's games.
type player struct {
	opener
	nodes    int64
	searcher *search.Searcher
	tables   *endgame.Tables
}

// playGame returns nil if the game was not worth playing, or ctx ended.
func (p *player) playGame(ctx context.Context) (*gamefile.Game, error) {
	game := p.open()
	referee := referee{playOut: p.random.IntN(playOutOneIn) == 0}
	longest := gamefile.MaxPlies
	if !referee.playOut && p.random.IntN(breakOffOneIn) == 0 {
		longest = breakOffPlies
	}
	return p.playOn(ctx, game, referee, longest)
}

func (p *player) playOn(ctx context.Context, game *xiangqi.Game, referee referee, longest int) (*gamefile.Game, error) {
	task := search.NewTask(game, nil)
	if !referee.playOut {
		// A table scores every win as a mate, which would not teach how to make progress.
		task.Tables = p.tables
	}
	played := &gamefile.Game{Start: gamefile.Pack(&task.Position), Result: xiangqi.Ongoing}
	for played.Result == xiangqi.Ongoing && len(played.Plies) < longest {
		best := p.search(ctx, &task)
		if ctx.Err() != nil || len(played.Plies) == 0 && max(best.Score, -best.Score) > maxStartScore {
			return nil, nil
		}

		move, mover := best.Moves[0], task.Position.Turn()
		played.Plies = append(played.Plies, gamefile.Ply{Move: move, Score: forRed(mover, best.Score)})
		task.Make(move)
		if err := game.Play(state.Unpack(move)); err != nil {
			return nil, err
		}
		if played.Result = game.Verdict().Result; played.Result == xiangqi.Ongoing {
			played.Result = referee.adjudicate(xiangqi.Color(mover), best.Score, int(task.History.Last().Quiet))
		}
	}
	return played, nil
}

func (p *player) search(ctx context.Context, task *search.Task) search.Line {
	var legal board.MoveSets
	task.Position.Generate(&legal)
	task.Moves = legal.Append(task.Moves[:0])
	task.Limits = search.Limits{SoftNodes: p.nodes, Nodes: 6 * p.nodes}
	return p.searcher.Search(ctx, *task).Lines[0]
}

// forRed turns the mover's score into Red's.
func forRed(mover board.Color, score int) int {
	if mover == board.Black {
		return -score
	}
	return score
}

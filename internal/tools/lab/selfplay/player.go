package selfplay

import (
	"context"
	"math/rand/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/sample"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// Long shuffles teach little, so the move limit is short.
	moveLimit      = 60
	maxRandomPlies = 6
	// A game that starts further from level than this is thrown away.
	maxStartScore = 900
	// Larger scores are not recorded: they would all train as a certain win.
	maxSampleScore = 3000

	// Most games end once the score has stayed past winScore for winPlies, or
	// within drawScore for drawPlies without a capture. The others are played
	// out, so that the network also learns to finish.
	winScore, winPlies   = 1100, 4
	drawScore, drawPlies = 25, 20
	playOutOneIn         = 6
)

// player plays one thread's games.
type player struct {
	options  Options
	searcher *search.Searcher
	random   *rand.Rand
}

func (p *player) openGame() (*xiangqi.Game, error) {
	game := xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{MoveLimit: moveLimit})
	if starts := p.options.Starts; len(starts) > 0 {
		start := starts[p.random.IntN(len(starts))]
		game = xiangqi.NewGame(start.Start(), game.Rules())
		line := start.Moves()
		for _, m := range line[:p.random.IntN(len(line)+1)] {
			if err := game.Replay(m); err != nil {
				return nil, err
			}
		}
	}
	for range 1 + p.random.IntN(maxRandomPlies) {
		if moves := game.LegalMoves(); len(moves) > 0 {
			if err := game.Play(moves[p.random.IntN(len(moves))]); err != nil {
				return nil, err
			}
		}
	}
	return game, nil
}

// playGame returns the quiet positions of one game, or none if it was cut short.
func (p *player) playGame(ctx context.Context) ([]sample.Sample, error) {
	game, err := p.openGame()
	if err != nil {
		return nil, err
	}
	referee := referee{playOut: p.random.IntN(playOutOneIn) == 0}
	var scores []int
	var quiet []plyPosition
	result := game.Verdict().Result
	for result == xiangqi.Ongoing {
		task := search.NewTask(game, game.LegalMoves())
		task.Limits = search.Limits{SoftNodes: p.options.Nodes, Nodes: 8 * p.options.Nodes}
		best := p.searcher.Search(ctx, task).Lines[0]
		move, size, last := best.Moves[0], max(best.Score, -best.Score), task.History.Last()
		if ctx.Err() != nil || len(scores) == 0 && size > maxStartScore {
			return nil, nil
		}
		if !last.Check && task.Position.At(move.To()) == board.NoPiece && size <= maxSampleScore {
			quiet = append(quiet, plyPosition{len(scores), task.Position})
		}
		scores = append(scores, forRed(task.Position.Turn(), best.Score))
		if err := game.Play(xiangqi.Move{From: xiangqi.Square(move.From()), To: xiangqi.Square(move.To())}); err != nil {
			return nil, err
		}
		if result = game.Verdict().Result; result == xiangqi.Ongoing {
			result = referee.adjudicate(xiangqi.Color(task.Position.Turn()), best.Score, int(last.Quiet))
		}
	}
	return label(quiet, withHindsight(scores, result), result), nil
}

type plyPosition struct {
	ply      int
	position board.Position
}

func label(positions []plyPosition, scores []int, result xiangqi.Result) []sample.Sample {
	samples := make([]sample.Sample, len(positions))
	for i := range positions {
		position := &positions[i].position
		samples[i] = sample.New(position, forRed(position.Turn(), scores[positions[i].ply]))
		if winner, decided := result.Winner(); decided {
			samples[i].SetWinner(board.Color(winner))
		}
	}
	return samples
}

// forRed turns the mover's score into Red's, and back.
func forRed(mover board.Color, score int) int {
	if mover == board.Black {
		return -score
	}
	return score
}

// referee ends games whose outcome is clear.
type referee struct {
	playOut bool
	// The streaks count the latest plies that were won for a side, or level.
	winning [2]int
	level   int
}

func (r *referee) adjudicate(mover xiangqi.Color, score, quietPlies int) xiangqi.Result {
	r.winning[mover] = extended(r.winning[mover], score >= winScore)
	r.winning[mover.Other()] = extended(r.winning[mover.Other()], score <= -winScore)
	r.level = extended(r.level, max(score, -score) <= drawScore)
	switch {
	case r.playOut:
		return xiangqi.Ongoing
	case r.winning[xiangqi.Red] >= winPlies:
		return xiangqi.RedWins
	case r.winning[xiangqi.Black] >= winPlies:
		return xiangqi.BlackWins
	case min(r.level, quietPlies) >= drawPlies:
		return xiangqi.Draw
	default:
		return xiangqi.Ongoing
	}
}

func extended(streak int, holds bool) int {
	if holds {
		return streak + 1
	}
	return 0
}

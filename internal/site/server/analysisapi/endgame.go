package analysisapi

import (
	"context"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/tablesapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// AnalysisEndgame is what the endgame tables know of a position.
type AnalysisEndgame struct {
	Class string `json:"class" example:"KR-KAABB"`
	tablesapi.TableStatus
	Moves []EndgameMove `json:"moves" doc:"Every legal move, best first, if the state is ready. The first one's result is the position's"`
}

// EndgameMove is a move with its result for the side that plays it.
type EndgameMove struct {
	AnalysisMove
	Result string         `json:"result" enum:"win,draw,loss"`
	Plies  int            `json:"plies,omitempty" doc:"Until the loser has no move, counting this one; absent for a draw and a result by rule"`
	ByRule bool           `json:"byRule,omitempty" doc:"The loser can escape mate only by a repetition that the rules forbid"`
	Caveat endgame.Caveat `json:"caveat,omitempty" enum:"move-limit,chase-rule" doc:"A rule that could change the result"`
}

func (a *area) mountEndgame() {
	probe := server.Post("/analysis/endgame", "probe-endgame", "Get every move's result from the endgame tables")
	probe.MaxBodyBytes = maxLineBytes
	server.Operation(a.Server, server.Guarded(probe, a.NewLimit(1200, time.Minute).ByUser), a.probeEndgame)
}

func (a *area) probeEndgame(ctx context.Context, in *struct{ Body AnalysisLine }) (*server.Reply[AnalysisEndgame], error) {
	line, err := in.Body.replay()
	if err != nil {
		return nil, err
	}
	class := tablebase.ClassOf(line.Position())
	view := AnalysisEndgame{Class: class.String(), Moves: []EndgameMove{}}
	view.State = tablebase.Missing
	if !class.IsDead() {
		view.TableStatus = tablesapi.ViewStatus(a.Tables.Want(class))
	}
	if view.State == tablebase.Missing {
		return &server.Reply[AnalysisEndgame]{Body: view}, nil
	}
	if err := a.mayHelp(ctx, line); err != nil {
		return nil, err
	}
	if view.State == tablebase.Ready {
		err = a.judging(ctx, line, line.Ply()-line.Position().Setup().QuietPlies, func() error { return a.listMoves(ctx, line, &view) })
	}
	return &server.Reply[AnalysisEndgame]{Body: view}, err
}

func (a *area) listMoves(ctx context.Context, line *xiangqi.Game, view *AnalysisEndgame) error {
	moves, err := a.Tables.Moves(line)
	if errors.Is(err, tablebase.ErrNoTable) {
		view.State = tablebase.Building // a file has just proved damaged
		return nil
	}
	style := server.VisitorFrom(ctx).Notation
	for _, move := range moves {
		view.Moves = append(view.Moves, EndgameMove{
			AnalysisMove: viewMoves(style, line.Position(), []xiangqi.Move{move.Move})[0],
			Result:       move.Result.String(),
			Plies:        move.Plies,
			ByRule:       move.ByRule,
			Caveat:       move.Caveat,
		})
	}
	return err
}

// viewLineScore prefers the tables' word on a line's first move to that of any
// engine, unless the engine has found a chase, which the tables do not judge.
func (a *area) viewLineScore(game *xiangqi.Game, line engine.Line) AnalysisScore {
	mover := game.Position().Turn()
	answer, known := a.Tables.Judge(game, line.Moves[0])
	if !known || answer.Result == endgame.Draw && line.Score.Kind() == engine.RuleScore {
		return viewScore(line.Score, mover)
	}
	score := viewScore(tablebase.ScoreOf(answer), mover)
	score.Kind = engine.TablebaseScore
	return score
}

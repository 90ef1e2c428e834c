package analysisapi

import (
	"context"
	"math"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external"
	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/review"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Review is the engine's judgement of a game.
type Review struct {
	ID       string          `json:"id" doc:"For Chuhe's own review of a game of this site, the game's ID"`
	Engine   string          `json:"engine,omitempty" doc:"The external engine that makes it; absent for Chuhe's own"`
	Problem  *server.Problem `json:"problem,omitempty" doc:"The fault of that engine, if it is why the review has failed or may be waiting"`
	SiteGame string          `json:"siteGame,omitempty" doc:"The ID under /games of a game played here"`
	Status   review.Status   `json:"status" enum:"pending,done,failed,cancelled"`
	Judged   int             `json:"judged" doc:"How many of the moves have been judged so far"`
	Waiting  bool            `json:"waiting,omitempty" doc:"The visitor has asked for it and may cancel it"`
	Title    string          `json:"title"`
	Result   xiangqi.Result  `json:"result"`
	Rules    xiangqi.RuleSet `json:"rules,omitempty"`
	You      string          `json:"you,omitempty" doc:"The side that the visitor played"`
	FEN      string          `json:"fen" doc:"The start"`
	Score    *AnalysisScore  `json:"score,omitempty" doc:"Of the start"`
	Red      ReviewSide      `json:"red"`
	Black    ReviewSide      `json:"black"`
	Moves    []ReviewMove    `json:"moves"`

	AwaitsTables bool `json:"awaitsTables,omitempty" doc:"It goes on once the standard set of endgame tables is built"`
	Outdated     bool `json:"outdated,omitempty" doc:"Its ending was judged without the endgame tables. Request it again to have that mended"`
}

// ReviewSide sums up one player's moves.
type ReviewSide struct {
	Name         string   `json:"name"`
	Accuracy     *float64 `json:"accuracy,omitempty" doc:"From 0 to 100; absent until one of the side's moves is judged"`
	Inaccuracies int      `json:"inaccuracies"`
	Mistakes     int      `json:"mistakes"`
	Blunders     int      `json:"blunders"`
}

// ReviewMove is a move and, once it is judged, what the engine makes of it.
type ReviewMove struct {
	AnalysisMove
	Score      *AnalysisScore `json:"score,omitempty" doc:"After this move"`
	BestScore  *AnalysisScore `json:"bestScore,omitempty" doc:"After the best move"`
	Grade      review.Grade   `json:"grade,omitempty" enum:"inaccuracy,mistake,blunder"`
	Cause      review.Cause   `json:"cause,omitempty" doc:"A stable name for the reason" example:"allows-mate"`
	Reason     string         `json:"reason,omitempty" doc:"What is wrong with the move, in words"`
	Best       []AnalysisMove `json:"best,omitempty" doc:"The best move, and for a graded move its whole line"`
	Refutation []AnalysisMove `json:"refutation,omitempty" doc:"A graded move and what follows from it"`
	Withheld   string         `json:"withheld,omitempty" doc:"Why the visitor may not see this move's judgement just now"`
}

func (a *area) viewReview(ctx context.Context, id string) (*Review, error) {
	stored, found, err := a.findReview(ctx, id)
	if err != nil {
		return nil, err
	}
	wording, position, tags := wordingFor(ctx, stored), stored.Game.Start(), found.record.Tags
	tallies := review.Tallies(position.Turn(), stored.Findings)
	view := &Review{
		ID:     stored.ID,
		Status: stored.Status,
		Judged: len(stored.Findings),
		Title:  analysis.Title(tags),
		Result: found.record.Result,
		Rules:  found.rules,
		You:    found.side,
		FEN:    position.FEN(),
		Red:    viewSide(tags.Get("Red"), tallies[xiangqi.Red]),
		Black:  viewSide(tags.Get("Black"), tallies[xiangqi.Black]),
	}
	if stored.Status == review.Pending {
		if view.Waiting, err = a.Reviews.Awaited(ctx, server.VisitorFrom(ctx).UserID(), id); err != nil {
			return nil, err
		}
	}
	view.SiteGame, view.Engine, view.Problem = stored.GameID(), stored.Engine, a.engineProblem(ctx, stored)
	view.AwaitsTables, view.Outdated = a.Reviews.AwaitsTables(stored), a.Reviews.IsOutdated(stored)
	for _, move := range viewMoves(wording.Notation, position, stored.Game.Moves()) {
		view.Moves = append(view.Moves, ReviewMove{AnalysisMove: move})
	}
	for ply, finding := range stored.Findings {
		view.Moves[ply].judge(wording, position, finding)
		position, _ = position.Play(finding.Played.Moves[0]) // a move of the game
	}
	view.Score = view.Moves[0].BestScore
	return view, nil
}

func (a *area) engineProblem(ctx context.Context, stored *review.Review) *server.Problem {
	if stored.Status == review.Failed && stored.Fault != "" {
		return a.Explain(ctx, &external.Failure{Engine: stored.Engine, Fault: stored.Fault})
	}
	if _, missing := a.Reviews.SearchersOf(stored); missing != nil && stored.Status == review.Pending {
		return a.Explain(ctx, missing)
	}
	return nil
}

func viewFound(line review.Line, mover xiangqi.Color) AnalysisScore {
	score := viewScore(line.Score(), mover)
	if line.Table != nil {
		score.Kind = engine.TablebaseScore
	}
	return score
}

func viewSide(name string, tally review.Tally) ReviewSide {
	side := ReviewSide{
		Name:         name,
		Inaccuracies: tally.Grades[review.Inaccuracy],
		Mistakes:     tally.Grades[review.Mistake],
		Blunders:     tally.Grades[review.Blunder],
	}
	if tally.Moves > 0 {
		side.Accuracy = new(math.Round(tally.Accuracy*10) / 10)
	}
	return side
}

func (m *ReviewMove) judge(wording review.Wording, position xiangqi.Position, finding review.Finding) {
	if m.Withheld = finding.Withheld; m.Withheld != "" {
		return
	}
	m.Score = new(viewFound(finding.Played, position.Turn()))
	m.BestScore = new(viewFound(finding.Best, position.Turn()))
	if m.Grade = finding.Grade(); m.Grade == "" {
		m.Best = viewMoves(wording.Notation, position, finding.Best.Moves[:1])
		return
	}
	reason := finding.Reason(position)
	m.Cause, m.Reason = reason.Cause, reason.Text(wording.Language)
	m.Best = viewMoves(wording.Notation, position, finding.Best.Shown())
	m.Refutation = viewMoves(wording.Notation, position, finding.Played.Shown())
}

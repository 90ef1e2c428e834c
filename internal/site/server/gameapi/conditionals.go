package gameapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	maxConditionalLines = 100
	maxConditionalPlies = 60 // in one line
	maxConditionalBytes = 128 << 10
)

// ConditionalsRequest replaces a player's conditional moves.
type ConditionalsRequest struct {
	Ply   int        `json:"ply" minimum:"0" doc:"The number of moves already played"`
	Lines [][]string `json:"lines" doc:"Up to 100 lines of up to 60 moves. Each alternates the opponent's move and my reply, in ICCS or any other notation"`
	Texts [][]string `json:"texts,omitempty" doc:"Ignored, so that an answer can be edited and sent back"`
}

// Conditionals are the replies that a player has prepared.
type Conditionals struct {
	Ply   int        `json:"ply" doc:"The number of moves played before the lines begin"`
	Lines [][]string `json:"lines" doc:"Each alternates the opponent's move and my reply"`
	Texts [][]string `json:"texts" doc:"The same moves in the visitor's notation"`
}

type conditionalsInput struct {
	GamePath
	Body ConditionalsRequest
}

func (a *area) mountConditionals() {
	const path = "/games/{id}/conditionals"
	read := server.Get(path, "get-conditionals", "Read my conditional moves")
	server.Operation(a.Server, server.Guarded(read, server.NeedsUser), a.getConditionals)
	replace := server.Put(path, "set-conditionals", "Replace my conditional moves")
	replace.MaxBodyBytes = maxConditionalBytes
	server.Operation(a.Server, server.Guarded(replace, server.NeedsUser, a.limits.offers.ByUser), a.setConditionals)
}

func (a *area) getConditionals(ctx context.Context, input *GamePath) (*server.Reply[Conditionals], error) {
	visitor := server.VisitorFrom(ctx)
	snapshot, err := a.ownGame(ctx, input.ID)
	if err != nil {
		return nil, err
	}
	lines, err := a.Games.Conditionals(ctx, &snapshot.State, visitor.UserID())
	return &server.Reply[Conditionals]{Body: viewConditionals(visitor, snapshot, lines)}, err
}

// ownGame returns a game in which the visitor has a seat.
func (a *area) ownGame(ctx context.Context, id string) (*game.Snapshot, error) {
	snapshot, err := a.Games.Game(ctx, id)
	if err != nil {
		return nil, err
	}
	if _, seated := snapshot.SideOf(server.VisitorFrom(ctx).UserID()); !seated {
		return nil, game.ErrNotSeated
	}
	return snapshot, nil
}

func (a *area) setConditionals(ctx context.Context, input *conditionalsInput) (*server.Reply[Conditionals], error) {
	visitor := server.VisitorFrom(ctx)
	if err := checkConditionalLimits(input.Body.Lines); err != nil {
		return nil, err
	}
	lines, snapshot, err := a.Games.SetConditionals(ctx, input.ID, play.Plan{
		User:  visitor.UserID(),
		Ply:   input.Body.Ply,
		Lines: input.Body.Lines,
		Style: visitor.Notation,
	})
	if fault, ok := errors.AsType[*game.LineError](err); ok {
		return nil, a.explainLine(ctx, fault)
	}
	if errors.Is(err, game.ErrStalePly) {
		return nil, server.Refuse(http.StatusConflict, "planning.problem.stale-ply", "Ply", input.Body.Ply)
	}
	if err != nil {
		return nil, err
	}
	return &server.Reply[Conditionals]{Body: viewConditionals(visitor, snapshot, lines)}, nil
}

func checkConditionalLimits(lines [][]string) error {
	const status = http.StatusUnprocessableEntity
	if len(lines) > maxConditionalLines {
		return server.Refuse(status, "planning.problem.too-many-lines", "Limit", maxConditionalLines)
	}
	for index, line := range lines {
		if len(line) > maxConditionalPlies {
			return server.Refuse(status, "planning.problem.line-too-long", "Line", index+1, "Limit", maxConditionalPlies)
		}
	}
	return nil
}

// explainLine puts the line and the move before what is wrong there.
func (a *area) explainLine(ctx context.Context, fault *game.LineError) *server.Problem {
	const status = http.StatusUnprocessableEntity
	cause := fault.Err
	if other, ok := errors.AsType[*game.Contradiction](cause); ok {
		cause = server.Refuse(status, "planning.problem.lines-contradict", "Line", other.Line+1)
	} else if errors.Is(cause, game.ErrNoReply) {
		cause = server.Refuse(status, "planning.problem.no-reply")
	}
	problem := a.Explain(ctx, cause)
	problem.Errors = []server.InputDefect{{
		Location: fmt.Sprintf("body.lines[%d][%d]", fault.Line, fault.Move),
		Message:  problem.Detail,
	}}
	problem.Detail = server.VisitorFrom(ctx).Text.T("planning.problem.place",
		"Line", fault.Line+1, "Move", fault.Move+1, "Why", problem.Detail)
	return problem
}

func viewConditionals(v *server.Visitor, g *game.Snapshot, lines game.Conditionals) Conditionals {
	view := Conditionals{Ply: len(g.Moves), Lines: [][]string{}, Texts: [][]string{}}
	for _, line := range lines {
		view.Lines = append(view.Lines, moveNames(line))
		view.Texts = append(view.Texts, moveTexts(v, *g.Position, line))
	}
	return view
}

// moveTexts writes a line that is known to be legal.
func moveTexts(v *server.Visitor, position xiangqi.Position, line []xiangqi.Move) []string {
	texts := make([]string, len(line))
	for i, move := range line {
		texts[i] = v.Notation.Format(position, move)
		position, _ = position.Play(move)
	}
	return texts
}

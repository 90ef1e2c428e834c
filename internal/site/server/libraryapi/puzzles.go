package libraryapi

import (
	"context"
	"net/http"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/text/typed"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// PuzzlePath names a puzzle.
type PuzzlePath struct {
	ID string `path:"id" maxLength:"20"`
}

// PuzzleMoves is how far the solver has come. The server keeps no such state.
type PuzzleMoves struct {
	Moves []string `json:"moves" maxItems:"10" doc:"The solver's own moves so far, in any notation, without the replies"`
}

type puzzleInput struct {
	PuzzlePath
	Body PuzzleMoves
}

type nextInput struct {
	Theme puzzle.Theme `query:"theme" doc:"A theme from /puzzles/themes"`
}

// PuzzleThemes counts the puzzles.
type PuzzleThemes struct {
	Puzzles int           `json:"puzzles"`
	Themes  []PuzzleTheme `json:"themes"`
}

// PuzzleTheme is a theme that some puzzle has.
type PuzzleTheme struct {
	Theme   puzzle.Theme `json:"theme"`
	Puzzles int          `json:"puzzles"`
}

type puzzleReply = server.Reply[PuzzleView]

func (a *area) mountPuzzles() {
	server.Operation(a.Server, server.Get("/puzzles/next", "next-puzzle", "Choose a puzzle near your rating"),
		func(ctx context.Context, input *nextInput) (*puzzleReply, error) {
			view, err := a.nextPuzzle(ctx, input.Theme)
			return &puzzleReply{Body: view}, err
		})
	server.Operation(a.Server, server.Get("/puzzles/themes", "list-puzzle-themes", "Count the puzzles by theme"),
		func(ctx context.Context, _ *struct{}) (*server.Reply[PuzzleThemes], error) {
			themes, err := a.themes(ctx)
			return &server.Reply[PuzzleThemes]{Body: themes}, err
		})
	server.Operation(a.Server, server.Get("/puzzles/{id}", "get-puzzle", "Get a puzzle, without its solution"),
		func(ctx context.Context, input *PuzzlePath) (*puzzleReply, error) {
			view, err := a.freshPuzzle(ctx, input.ID)
			return &puzzleReply{Body: view}, err
		})
	server.Operation(a.Server, server.Post("/puzzles/{id}/moves", "try-puzzle", "Try a move"), a.tryMoves)
	server.Operation(a.Server, server.Post("/puzzles/{id}/hint", "puzzle-hint",
		"Learn which piece to move; the puzzle is then not rated"), a.hint)
	server.Operation(a.Server, server.Post("/puzzles/{id}/solution", "puzzle-solution",
		"See the solution, which counts as a failure"), a.solution)
}

func (a *area) nextPuzzle(ctx context.Context, theme puzzle.Theme) (PuzzleView, error) {
	if theme != "" && !slices.Contains(puzzle.AllThemes(), theme) {
		return PuzzleView{}, server.Refuse(http.StatusUnprocessableEntity, "puzzles.no-such-theme")
	}
	if err := a.lookups.ByUser(ctx); err != nil {
		return PuzzleView{}, err
	}
	entry, err := a.Puzzles.Next(ctx, server.VisitorFrom(ctx).UserID(), theme)
	if err != nil {
		return PuzzleView{}, err
	}
	return a.viewPuzzle(ctx, try{Entry: entry})
}

func (a *area) freshPuzzle(ctx context.Context, id string) (PuzzleView, error) {
	entry, err := a.Puzzles.Find(ctx, id)
	if err != nil {
		return PuzzleView{}, err
	}
	return a.viewPuzzle(ctx, try{Entry: entry})
}

func (a *area) themes(ctx context.Context) (PuzzleThemes, error) {
	counts, err := a.Puzzles.CountByTheme(ctx)
	themes := PuzzleThemes{Puzzles: counts[""]}
	for _, theme := range puzzle.AllThemes() {
		if counts[theme] > 0 {
			themes.Themes = append(themes.Themes, PuzzleTheme{theme, counts[theme]})
		}
	}
	return themes, err
}

// A try is a puzzle with the right moves that have been played in it.
type try struct {
	puzzle.Entry
	played      []xiangqi.Move // with the replies
	last        xiangqi.Move   // the solver's latest, which may be wrong
	wrong, over bool
}

// replay follows the solver's moves up to the first wrong one.
func (a *area) replay(ctx context.Context, id string, moves []string) (t try, err error) {
	if _, err := server.RequireUser(ctx); err != nil {
		return t, err
	}
	if err := a.tries.ByUser(ctx); err != nil {
		return t, err
	}
	if t.Entry, err = a.Puzzles.Find(ctx, id); err != nil {
		return t, err
	}
	positions, parse := t.Positions(), typed.ParserFor(server.VisitorFrom(ctx).Notation, moves...)
	for _, text := range moves {
		if t.over {
			return t, server.Refuse(http.StatusUnprocessableEntity, "puzzles.already-solved")
		}
		ply := len(t.played)
		move, err := parse(positions[ply], text)
		if err != nil {
			return t, err
		}
		t.last = move
		if t.wrong = !t.Accepts(ply, move); t.wrong {
			break
		}
		t.played = append(t.played, move)
		if t.over = move != t.Solution[ply] || ply+1 == len(t.Solution); !t.over {
			t.played = append(t.played, t.Solution[ply+1])
		}
	}
	return t, nil
}

// conclude records an outcome, unless it is empty, and shows the try.
func (a *area) conclude(ctx context.Context, t try, outcome puzzle.Outcome) (reply *puzzleReply, err error) {
	if outcome != "" {
		if err := a.Puzzles.Record(ctx, server.VisitorFrom(ctx).UserID(), t.ID(), outcome); err != nil {
			return nil, err
		}
		if t.Entry, err = a.Puzzles.Find(ctx, t.ID()); err != nil {
			return nil, err
		}
	}
	view, err := a.viewPuzzle(ctx, t)
	return &puzzleReply{Body: view}, err
}

func (t try) outcome() puzzle.Outcome {
	switch {
	case t.wrong:
		return puzzle.Failed
	case t.over:
		return puzzle.Solved
	default:
		return ""
	}
}

func (a *area) tryMoves(ctx context.Context, input *puzzleInput) (*puzzleReply, error) {
	t, err := a.replay(ctx, input.ID, input.Body.Moves)
	if err != nil {
		return nil, err
	}
	return a.conclude(ctx, t, t.outcome())
}

func (a *area) hint(ctx context.Context, input *puzzleInput) (*puzzleReply, error) {
	t, err := a.replay(ctx, input.ID, input.Body.Moves)
	if err != nil {
		return nil, err
	}
	if t.wrong || t.over {
		return a.conclude(ctx, t, t.outcome())
	}
	reply, err := a.conclude(ctx, t, puzzle.Hinted)
	if err == nil {
		reply.Body.Hint = t.Solution[len(t.played)].From.String()
	}
	return reply, err
}

func (a *area) solution(ctx context.Context, input *PuzzlePath) (*puzzleReply, error) {
	t, err := a.replay(ctx, input.ID, nil)
	if err != nil {
		return nil, err
	}
	t.played, t.over = t.Solution, true
	return a.conclude(ctx, t, puzzle.Failed)
}

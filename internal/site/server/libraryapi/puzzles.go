package libraryapi

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/text/typed"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// PuzzlePath names a puzzle.
type PuzzlePath struct {
	ID string `path:"id" maxLength:"20"`
}

// PuzzleMoves is how far the solver has come. The server keeps no such state.
type PuzzleMoves struct {
	Moves  []string `json:"moves" maxItems:"10" doc:"The solver's own moves so far, in any notation, without the replies"`
	Flawed bool     `json:"flawed,omitempty" doc:"A wrong move or a hint came earlier in this go, so a solve leaves the puzzle among the missed"`
}

type puzzleAddress struct {
	PuzzlePath
	server.ZoneOption
}

type puzzleInput struct {
	PuzzlePath
	server.ZoneOption
	Body PuzzleMoves
}

type nextInput struct {
	server.ZoneOption
	Missed bool         `query:"missed" doc:"Give a puzzle that you missed, if any is due"`
	Theme  puzzle.Theme `query:"theme" doc:"A theme from /puzzles/themes"`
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
			view, err := a.nextPuzzle(ctx, input.Theme, input.Missed)
			return &puzzleReply{Body: view}, err
		})
	server.Operation(a.Server, server.Get("/puzzles/daily", "daily-puzzle", "Get the puzzle of the day"),
		func(ctx context.Context, _ *server.ZoneOption) (*puzzleReply, error) {
			view, err := a.dailyPuzzle(ctx)
			return &puzzleReply{Body: view}, err
		})
	server.Operation(a.Server, server.Get("/puzzles/themes", "list-puzzle-themes", "Count the puzzles by theme"),
		func(ctx context.Context, _ *struct{}) (*server.Reply[PuzzleThemes], error) {
			themes, err := a.themes(ctx)
			return &server.Reply[PuzzleThemes]{Body: themes}, err
		})
	server.Operation(a.Server, server.Get("/puzzles/{id}", "get-puzzle", "Get a puzzle, without its solution"),
		func(ctx context.Context, input *puzzleAddress) (*puzzleReply, error) {
			view, err := a.freshPuzzle(ctx, input.ID)
			return &puzzleReply{Body: view}, err
		})
	server.Operation(a.Server, server.Post("/puzzles/{id}/moves", "try-puzzle", "Try a move"), a.tryMoves)
	server.Operation(a.Server, server.Post("/puzzles/{id}/hint", "puzzle-hint",
		"Learn which piece to move; the puzzle is then not rated"), a.hint)
	server.Operation(a.Server, server.Post("/puzzles/{id}/solution", "puzzle-solution",
		"See the solution, which counts as a failure"), a.solution)
}

// localTime returns the time in the visitor's zone, which decides what day it is.
func (a *area) localTime(ctx context.Context) time.Time {
	return a.Now().In(server.VisitorFrom(ctx).Zone())
}

func (a *area) dailyPuzzle(ctx context.Context) (PuzzleView, error) {
	entry, err := a.Puzzles.Daily(ctx, a.localTime(ctx))
	if err != nil {
		return PuzzleView{}, err
	}
	return a.viewPuzzle(ctx, try{Entry: entry})
}

func (a *area) nextPuzzle(ctx context.Context, theme puzzle.Theme, missedFirst bool) (PuzzleView, error) {
	if theme != "" && !slices.Contains(puzzle.AllThemes(), theme) {
		return PuzzleView{}, server.Refuse(http.StatusUnprocessableEntity, "puzzles.no-such-theme")
	}
	if err := a.lookups.ByUser(ctx); err != nil {
		return PuzzleView{}, err
	}
	user := server.VisitorFrom(ctx).UserID()
	entry, err := puzzle.Entry{}, store.ErrNotFound
	if missedFirst {
		entry, err = a.Puzzles.NextMissed(ctx, user, a.Now())
	}
	if errors.Is(err, store.ErrNotFound) {
		entry, err = a.Puzzles.Next(ctx, user, theme)
	}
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
	flawed      bool // by an earlier request, as the solver says
}

// replay follows the solver's moves up to the first wrong one.
func (a *area) replay(ctx context.Context, id string, sent PuzzleMoves) (t try, err error) {
	if _, err := server.RequireUser(ctx); err != nil {
		return t, err
	}
	if err := a.tries.ByUser(ctx); err != nil {
		return t, err
	}
	if t.Entry, err = a.Puzzles.Find(ctx, id); err != nil {
		return t, err
	}
	t.flawed = sent.Flawed
	positions, parse := t.Positions(), typed.ParserFor(server.VisitorFrom(ctx).Notation, sent.Moves...)
	for _, text := range sent.Moves {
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
		err := a.Puzzles.Record(ctx, puzzle.Try{
			User: server.VisitorFrom(ctx).UserID(), Puzzle: t.ID(),
			Outcome: outcome, Over: t.over, Flawed: t.flawed, At: a.localTime(ctx),
		})
		if err != nil {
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
	t, err := a.replay(ctx, input.ID, input.Body)
	if err != nil {
		return nil, err
	}
	return a.conclude(ctx, t, t.outcome())
}

func (a *area) hint(ctx context.Context, input *puzzleInput) (*puzzleReply, error) {
	t, err := a.replay(ctx, input.ID, input.Body)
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

func (a *area) solution(ctx context.Context, input *puzzleAddress) (*puzzleReply, error) {
	t, err := a.replay(ctx, input.ID, PuzzleMoves{})
	if err != nil {
		return nil, err
	}
	t.played, t.over = t.Solution, true
	return a.conclude(ctx, t, puzzle.Failed)
}

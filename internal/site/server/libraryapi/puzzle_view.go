package libraryapi

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// provisionalDeviation is the uncertainty above which a rating is only a guess.
const provisionalDeviation = 110

// PuzzleView is a puzzle as far as it has been played.
type PuzzleView struct {
	ID       string `json:"id"`
	Side     string `json:"side" enum:"red,black" doc:"The solver's"`
	Rating   int    `json:"rating"`
	Attempts int    `json:"attempts"`
	Daily    bool   `json:"daily" doc:"It is the puzzle of your day"`
	Missed   bool   `json:"missed" doc:"It comes back until you solve it with no slip or help"`

	Steps []PuzzleStep `json:"steps" doc:"The start, and then each right move and reply"`
	Legal []string     `json:"legal" doc:"The solver's choices; empty when it is over"`
	Wrong bool         `json:"wrong" doc:"The last move sent was wrong, and is not among the steps"`
	Slip  *PuzzleStep  `json:"slip,omitempty" doc:"That wrong move"`
	Over  bool         `json:"over"`
	Hint  string       `json:"hint,omitempty" doc:"The point of the piece to move"`

	Themes  []puzzle.Theme `json:"themes,omitempty" doc:"Given when it is over"`
	Library int64          `json:"library,omitempty" doc:"The library game that it comes from, when it is over"`
	Ply     int            `json:"ply,omitempty" doc:"Its place in that game"`

	Attempt *PuzzleAttempt `json:"attempt,omitempty" doc:"Your first try, which alone is rated"`
	Player  PuzzlePlayer   `json:"player"`
}

// PuzzleStep is a position and the move that led to it.
type PuzzleStep struct {
	Move  string `json:"move"`
	Text  string `json:"text,omitempty" doc:"In the visitor's notation"`
	FEN   string `json:"fen"`
	Check bool   `json:"check"`
}

// PuzzleAttempt is a first try at a puzzle.
type PuzzleAttempt struct {
	Puzzle       string         `json:"puzzle"`
	Outcome      puzzle.Outcome `json:"outcome" enum:"solved,failed,hinted"`
	RatingChange int            `json:"ratingChange"`
}

// PuzzlePlayer is the visitor's record.
type PuzzlePlayer struct {
	Rating      int             `json:"rating"`
	Provisional bool            `json:"provisional"`
	Tried       int             `json:"tried"`
	Solved      int             `json:"solved"`
	Recent      []PuzzleAttempt `json:"recent" doc:"Oldest first"`

	DailyDone bool         `json:"dailyDone" doc:"You have solved or given up today's puzzle"`
	Streak    PuzzleStreak `json:"streak"`
	Missed    int          `json:"missed" doc:"The puzzles that are to come back"`
	MissedDue int          `json:"missedDue" doc:"Those of them whose time has come"`
}

// PuzzleStreak counts days in a row with a solved puzzle.
type PuzzleStreak struct {
	Current     int  `json:"current"`
	Best        int  `json:"best"`
	SolvedToday bool `json:"solvedToday"`
}

func puzzleStep(visitor *server.Visitor, before xiangqi.Position, move xiangqi.Move) PuzzleStep {
	after, _ := before.Play(move)
	return PuzzleStep{move.String(), visitor.Notation.Format(before, move), after.FEN(), after.InCheck()}
}

func (a *area) viewPuzzle(ctx context.Context, t try) (PuzzleView, error) {
	visitor, position := server.VisitorFrom(ctx), t.Start
	view := PuzzleView{
		ID:       t.ID(),
		Side:     position.Turn().String(),
		Rating:   int(math.Round(t.Rating.Value)),
		Attempts: t.Attempts,
		Steps:    []PuzzleStep{{Move: t.Lead.String(), FEN: position.FEN(), Check: position.InCheck()}},
		Legal:    []string{},
		Wrong:    t.wrong,
		Over:     t.over,
	}
	for _, move := range t.played {
		view.Steps = append(view.Steps, puzzleStep(visitor, position, move))
		position, _ = position.Play(move)
	}
	if t.wrong {
		view.Slip = new(puzzleStep(visitor, position, t.last))
	}
	if t.over {
		view.Themes, view.Library, view.Ply = t.Themes(), t.Game, t.Ply
	} else {
		view.Legal = moveNames(position.LegalMoves())
	}

	attempt, err := a.Puzzles.AttemptAt(ctx, visitor.UserID(), view.ID)
	if err == nil {
		view.Attempt = new(PuzzleAttempt(attempt))
	} else if !errors.Is(err, store.ErrNotFound) {
		return view, err
	}
	now := a.localTime(ctx)
	if view.Daily, err = a.Puzzles.IsDaily(ctx, view.ID, now); err != nil {
		return view, err
	}
	agenda, err := a.Puzzles.Agenda(ctx, visitor.UserID(), now)
	if err != nil {
		return view, err
	}
	_, view.Missed = agenda.Missed[view.ID]
	standing, err := a.Puzzles.Standing(ctx, visitor.UserID())
	view.Player = viewPlayer(standing, agenda, now)
	return view, err
}

func viewPlayer(standing puzzle.Standing, agenda puzzle.Agenda, now time.Time) PuzzlePlayer {
	player := PuzzlePlayer{
		Rating:      int(math.Round(standing.Rating.Value)),
		Provisional: standing.Rating.Deviation > provisionalDeviation,
		Tried:       standing.Tried,
		Solved:      standing.Solved,
		Recent:      []PuzzleAttempt{},
		DailyDone:   agenda.DailyDone,
		Streak:      PuzzleStreak(agenda.Streak),
		Missed:      len(agenda.Missed),
		MissedDue:   len(agenda.Missed.Due(now)),
	}
	for _, recent := range standing.Recent {
		player.Recent = append(player.Recent, PuzzleAttempt(recent))
	}
	return player
}

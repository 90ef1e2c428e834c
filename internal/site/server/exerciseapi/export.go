package exerciseapi

import (
	"context"
	"math"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// ProgressExport is all that a user has done at exercises and puzzles. It holds no answers.
type ProgressExport struct {
	Exercises []ExportedExercise `json:"exercises" doc:"By set and item. The set puzzles has the dates of missed puzzles"`
	Puzzles   ExportedPuzzles    `json:"puzzles"`
}

// ExportedExercise is a user's progress at an item of any set.
type ExportedExercise struct {
	Set string `json:"set"`
	ExerciseProgress
	TriedAt  time.Time      `json:"triedAt" doc:"When it was last worked on"`
	SolvedAt time.Time      `json:"solvedAt,omitzero" doc:"When it was first solved"`
	Wrong    []ExportedSlip `json:"wrong,omitempty"`
}

// ExportedSlip is a wrong move, with the position before it.
type ExportedSlip struct {
	FEN  string `json:"fen"`
	Move string `json:"move"`
}

// ExportedPuzzles is a user's record at the puzzles.
type ExportedPuzzles struct {
	Rating int                 `json:"rating"`
	Tries  []ExportedPuzzleTry `json:"tries" doc:"The first at each puzzle, oldest first"`
	Days   []ExportedPuzzleDay `json:"days" doc:"By the user's own calendar, oldest first"`
}

// ExportedPuzzleTry is a first try at a puzzle.
type ExportedPuzzleTry struct {
	Puzzle       string         `json:"puzzle"`
	Outcome      puzzle.Outcome `json:"outcome" enum:"solved,failed,hinted"`
	RatingChange int            `json:"ratingChange"`
}

// ExportedPuzzleDay is a day on which a puzzle was solved or given up.
type ExportedPuzzleDay struct {
	Date      string `json:"date" format:"date"`
	Solved    bool   `json:"solved" doc:"It counts for a streak"`
	DailyDone bool   `json:"dailyDone"`
}

func (a area) mountExport() {
	exports := a.NewLimit(10, 10*time.Minute)
	operation := server.Get("/account/progress", "export-progress", "Export my progress at exercises and puzzles")
	server.Operation(a.Server, server.Bulky(server.Guarded(operation, server.NeedsUser, exports.ByUser)), a.export)
}

func (a area) export(ctx context.Context, _ *struct{}) (*server.Reply[ProgressExport], error) {
	user := server.VisitorFrom(ctx).UserID()
	work, err := exercise.ReadAll(ctx, a.DB, user)
	if err != nil {
		return nil, err
	}
	history, err := a.Puzzles.History(ctx, user)
	if err != nil {
		return nil, err
	}
	export := ProgressExport{Exercises: []ExportedExercise{}, Puzzles: exportPuzzles(history)}
	for _, done := range work {
		export.Exercises = append(export.Exercises, exportExercise(done))
	}
	return &server.Reply[ProgressExport]{Body: export}, nil
}

func exportExercise(done exercise.ItemProgress) ExportedExercise {
	exported := ExportedExercise{
		Set:              done.Set,
		ExerciseProgress: viewProgress(done.Item, done.Progress),
		TriedAt:          done.TriedAt,
		SolvedAt:         done.SolvedAt,
	}
	for _, wrong := range done.Wrong {
		exported.Wrong = append(exported.Wrong, ExportedSlip{wrong.Position.FEN(), wrong.Move.String()})
	}
	return exported
}

func exportPuzzles(history puzzle.History) ExportedPuzzles {
	exported := ExportedPuzzles{
		Rating: int(math.Round(history.Rating.Value)),
		Tries:  []ExportedPuzzleTry{},
		Days:   []ExportedPuzzleDay{},
	}
	for _, attempt := range history.Attempts {
		exported.Tries = append(exported.Tries, ExportedPuzzleTry(attempt))
	}
	for _, day := range history.Days {
		exported.Days = append(exported.Days, ExportedPuzzleDay{day.Date.Format(time.DateOnly), day.Solved, day.DailyDone})
	}
	return exported
}

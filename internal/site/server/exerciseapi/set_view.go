package exerciseapi

import (
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
)

// ExerciseSet is a set with the visitor's progress.
type ExerciseSet struct {
	ID     string             `json:"id"`
	Items  []ExerciseProgress `json:"items"`
	Solved int                `json:"solved" doc:"How many items have been solved"`
	Due    int                `json:"due" doc:"How many are due for repetition"`
	Next   string             `json:"next,omitempty" doc:"The item that has been due for longest, or else the first that is neither solved nor scheduled"`
}

// ExerciseProgress is what the visitor has done at an item.
type ExerciseProgress struct {
	Item         string    `json:"item"`
	Solved       bool      `json:"solved"`
	Tries        int       `json:"tries" doc:"Each slip, giving up and solve is one"`
	SolvedOnTry  int       `json:"solvedOnTry,omitempty"`
	Helped       bool      `json:"helped,omitempty" doc:"A hint or the solution came before the first solve"`
	Solves       int       `json:"solves"`
	CleanSolves  int       `json:"cleanSolves" doc:"The solves with no slip or help"`
	Due          time.Time `json:"due,omitzero" doc:"When to repeat it, in a set that is spaced"`
	IntervalDays int       `json:"intervalDays,omitempty"`
}

// ViewSet describes a set, for the API or for a page that embeds it.
func ViewSet(id string, summary exercise.Summary) ExerciseSet {
	set := ExerciseSet{ID: id, Items: []ExerciseProgress{}, Solved: summary.Solved, Due: summary.Due, Next: summary.Next}
	for _, item := range summary.Items {
		set.Items = append(set.Items, viewProgress(item, summary.Progress[item]))
	}
	return set
}

func viewProgress(item string, progress exercise.Progress) ExerciseProgress {
	return ExerciseProgress{
		Item:         item,
		Solved:       progress.Solved(),
		Tries:        progress.Tries,
		SolvedOnTry:  progress.SolvedOnTry,
		Helped:       progress.Helped,
		Solves:       progress.Solves,
		CleanSolves:  progress.CleanSolves,
		Due:          progress.Due,
		IntervalDays: int(progress.Interval / (24 * time.Hour)),
	}
}

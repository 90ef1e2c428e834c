package learn

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Set is the ID of the course as a set of exercises.
const Set = "course"

// Source supplies that set.
type Source struct{}

// Items lists the exercises of all the lessons.
func (Source) Items(_ context.Context, _ int64, set string) ([]string, error) {
	if set != Set {
		return nil, store.ErrNotFound
	}
	return exerciseIDs(), nil
}

func exerciseIDs() (ids []string) {
	for _, lesson := range Course() {
		for _, e := range lesson.Exercises {
			ids = append(ids, e.ID)
		}
	}
	return ids
}

// Item returns an exercise, which is the same in every round.
func (Source) Item(_ context.Context, ref exercise.Ref, _ int) (exercise.Item, error) {
	e, found := FindExercise(ref.Item)
	if ref.Set != Set || !found {
		return exercise.Item{}, store.ErrNotFound
	}
	item := exercise.Item{
		Kind:  exercise.Find,
		Task:  exercise.Text{Message: "lessons.tasks." + e.ID},
		Start: e.start.Position,
		Stars: e.start.Stars,
		Judge: goalJudge{e},
	}
	if goal, ok := e.goal.(collectStars); ok {
		item.Only = goal.kind
	}
	return item, nil
}

// goalJudge accepts any move that keeps an exercise's goal within reach.
type goalJudge struct{ Exercise }

func (j goalJudge) Respond(_ context.Context, before exercise.State, move xiangqi.Move) (exercise.Response, error) {
	state, err := j.Attempt(append(before.Own(), move))
	if err != nil {
		return exercise.Response{}, err
	}
	response := exercise.Response{Status: exercise.Playing, Reply: state.Reply}
	switch {
	case state.Status == Solved:
		response.Status = exercise.Solved
		if fewest := len(j.Solution(j.Start())); state.Played > fewest {
			response.Note = exercise.Text{Message: "lessons.shorter", Count: fewest}
		}
	case state.Status == Missed && len(state.Stars) > 0:
		response.Status, response.Note = exercise.Slipped, exercise.Text{Message: "lessons.missed-stars"}
	case state.Status == Missed:
		response.Status, response.Note = exercise.Slipped, exercise.Text{Message: "lessons.missed-win"}
	}
	return response, nil
}

func (j goalJudge) Best(_ context.Context, before exercise.State) (xiangqi.Move, error) {
	state, err := j.Attempt(before.Own())
	if err != nil || state.Status != Playing {
		return xiangqi.Move{}, err
	}
	return j.Solution(state)[0], nil
}

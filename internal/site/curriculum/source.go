package curriculum

import (
	"context"
	"fmt"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// SourceName begins the IDs of the later stages' sets, as in "path.tactics".
const SourceName = "path"

// Source supplies those sets.
type Source struct {
	// Engines reply to a wrong move where only the right ones are written down. Without
	// them, such a move has no reply.
	Engines *enginepool.Searchers
}

// Items lists the exercises of a stage.
func (Source) Items(_ context.Context, _ int64, set string) ([]string, error) {
	s, err := stageOfSet(set)
	return s.Items(), err
}

// Item returns an exercise, which is the same in every round.
func (source Source) Item(_ context.Context, ref exercise.Ref, _ int) (exercise.Item, error) {
	s, err := stageOfSet(ref.Set)
	if err != nil {
		return exercise.Item{}, err
	}
	for _, c := range s.Chapters {
		if index := slices.Index(c.Items, ref.Item); index >= 0 {
			return source.withRefutations(c.item(index), ref.User), nil
		}
	}
	return exercise.Item{}, store.ErrNotFound
}

func (source Source) withRefutations(item exercise.Item, user int64) exercise.Item {
	if judge, isListed := item.Judge.(listed); isListed && source.Engines != nil {
		item.Judge = refuting{judge, source.Engines, user}
	}
	return item
}

func stageOfSet(set string) (Stage, error) {
	for _, s := range Stages() {
		if s.ID != Basics && s.Set() == set {
			return s, nil
		}
	}
	return Stage{}, store.ErrNotFound
}

func (c Chapter) item(index int) exercise.Item {
	item := c.exercises[index].item
	item.Task = exercise.Text{Message: c.message(c.Items[index], "task")}
	if item.Kind != exercise.Read {
		item.Explanation = exercise.Text{Message: c.message(c.Items[index], "why")}
		item.Edition = fmt.Sprint(item.Judge)
	}
	item.Remarks = make([]exercise.Text, len(item.Lead))
	for count, ply := range c.exercises[index].remarked {
		item.Remarks[ply].Message = c.message(c.Items[index], fmt.Sprint("remark-", count+1))
	}
	return item
}

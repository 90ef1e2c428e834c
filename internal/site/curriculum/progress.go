package curriculum

import (
	"context"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// Progress is what one user has done on the path, by stage and then by item.
type Progress map[string]map[string]exercise.Progress

// ReadProgress takes two queries at most, and none for a stranger, who is user 0.
func ReadProgress(ctx context.Context, from store.Querier, user int64) (Progress, error) {
	progress := Progress{}
	if user == 0 {
		return progress, nil
	}
	var sets []string
	for _, s := range Stages() {
		sets = append(sets, s.Set())
	}
	bySet, err := exercise.ReadSets(ctx, from, user, sets...)
	for _, s := range Stages() {
		progress[s.ID] = bySet[s.Set()]
	}
	if err != nil || len(progress[Basics]) == 0 || progress[Basics][learn.FirstGame].Solved() {
		return progress, err
	}
	// The closing game is recorded only when its player comes back to the lessons.
	played, err := learn.HasFinishedGame(ctx, from, user)
	if played {
		progress[Basics][learn.FirstGame] = exercise.Progress{SolvedOnTry: 1}
	}
	return progress, err
}

// HasTried reports whether any of a stage's items has been tried.
func (p Progress) HasTried(stage string, items []string) bool {
	return slices.ContainsFunc(items, func(item string) bool {
		_, tried := p[stage][item]
		return tried
	})
}

// Solved returns those of a stage's items that have been solved.
func (p Progress) Solved(stage string, items []string) []string {
	return slices.DeleteFunc(slices.Clone(items), func(item string) bool { return !p[stage][item].Solved() })
}

// Step is a place on the path.
type Step struct {
	Stage Stage
	// Chapter is the zero value for the game that closes the first stage.
	Chapter Chapter
}

// steps lists a stage's places in order.
func (s Stage) steps() (steps []Step) {
	for _, c := range s.Chapters {
		steps = append(steps, Step{s, c})
	}
	if s.ID == Basics {
		steps = append(steps, Step{Stage: s})
	}
	return steps
}

func (s Step) isGame() bool { return s.Chapter.ID == "" }

func (s Step) items() []string {
	if s.isGame() {
		return []string{learn.FirstGame}
	}
	return s.Chapter.Items
}

// Address returns the path of the step's page.
func (s Step) Address() string {
	if s.isGame() {
		return "/lessons#" + learn.FirstGame
	}
	return s.Chapter.Address()
}

// Name returns the step's title.
func (s Step) Name(language *i18n.Language) string {
	if s.isGame() {
		return language.T("lessons.game.title")
	}
	return s.Chapter.Name(language)
}

// Count returns how many of a stage's exercises are solved, and how many it has. The
// closing game of the first stage counts as one.
func (p Progress) Count(stage Stage) (done, total int) {
	for _, step := range stage.steps() {
		done += len(p.Solved(stage.ID, step.items()))
		total += len(step.items())
	}
	return done, total
}

// IsStarted reports whether any exercise has been tried.
func (p Progress) IsStarted() bool {
	for _, items := range p {
		if len(items) > 0 {
			return true
		}
	}
	return false
}

// LastTried returns when any exercise was last worked on, or the zero time.
func (p Progress) LastTried() (last time.Time) {
	for _, items := range p {
		for _, item := range items {
			if item.TriedAt.After(last) {
				last = item.TriedAt
			}
		}
	}
	return last
}

// Next returns where to go on: the first unfinished step from the one that was tried
// last, so that somebody who skips ahead is not sent back until they reach the end.
// There is none once the whole path is done.
func (p Progress) Next() (next Step, found bool) {
	var steps []Step
	for _, s := range Stages() {
		steps = append(steps, s.steps()...)
	}
	latest, latestAt := 0, time.Time{}
	for index, step := range steps {
		for _, item := range step.items() {
			if triedAt := p[step.Stage.ID][item].TriedAt; triedAt.After(latestAt) {
				latest, latestAt = index, triedAt
			}
		}
	}
	for _, step := range slices.Concat(steps[latest:], steps[:latest]) {
		if len(p.Solved(step.Stage.ID, step.items())) < len(step.items()) {
			return step, true
		}
	}
	return Step{}, false
}

package curriculum

import (
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
)

func TestTheNextStepFollowsTheLatestAndComesBackForWhatWasSkipped(t *testing.T) {
	progress, now := Progress{}, time.Unix(1, 0)
	var steps []Step
	for _, s := range Stages() {
		progress[s.ID] = map[string]exercise.Progress{}
		steps = append(steps, s.steps()...)
	}
	const skipped = 20
	for i := range steps {
		step := steps[(skipped+i)%len(steps)]
		if next, found := progress.Next(); i > 0 && (!found || next.Address() != step.Address()) {
			t.Fatalf("the next step is %s, want %s", next.Address(), step.Address())
		}
		for _, item := range step.items() {
			now = now.Add(time.Second)
			progress[step.Stage.ID][item] = exercise.Progress{SolvedOnTry: 1, TriedAt: now}
		}
	}
	if next, found := progress.Next(); found {
		t.Errorf("%s is left when all is done", next.Address())
	}
}

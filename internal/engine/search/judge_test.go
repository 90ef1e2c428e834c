package search

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/arbiter"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// repetition is a position with the moves that lead back to it.
type repetition struct{ fen, lap string }

var (
	redChecks = repetition{"4k4/8R/9/9/9/9/9/9/9/3K5 w", " i8i9 e9e8 i9i8 e8e9"}
	redChases = repetition{"4k4/9/9/c8/9/9/9/9/9/1R1K5 w", " b0a0 a6b6 a0b0 b6a6"}
	// Red checks and threatens mate in turn.
	redMixes = repetition{"3k5/9/9/9/9/9/8R/9/4K4/9 w", " i3i9 d9d8 i9i3 d8d9"}
	// Red keeps threatening to win the chariot by a check, which no guess sees.
	redCombines = repetition{"9/3k4r/7c1/9/9/n8/9/9/9/R2AK1p2 w", " a0c0 a4c5 c0a0 c5a4"}
)

// workerAfter returns a worker that stands at the end of some laps.
func (r repetition) workerAfter(t *testing.T, laps int, set xiangqi.RuleSet) *worker {
	t.Helper()
	game, err := xiangqi.ParseGame(r.fen+" moves"+strings.Repeat(r.lap, laps), xiangqi.Rules{Set: set})
	must.Succeed(t, err)
	task := NewTask(game, nil)
	return &worker{job: &job{Task: task}, position: task.Position, history: task.History}
}

func TestARepetitionInsideTheTreeIsJudgedAtOnce(t *testing.T) {
	for _, c := range []struct {
		set xiangqi.RuleSet
		repetition
		want arbiter.Offence
	}{
		{xiangqi.WXF, redChecks, arbiter.PerpetualCheck},
		{xiangqi.WXF, redChases, arbiter.DirectChase},
		{xiangqi.Casual, redChecks, arbiter.PerpetualCheck},
		{xiangqi.Casual, redChases, arbiter.Harmless},
		{xiangqi.ChecksOnly, redChecks, arbiter.PerpetualCheck},
		{xiangqi.ChecksOnly, redChases, arbiter.Harmless},
		{xiangqi.WXF, redMixes, arbiter.Harmless},
		{xiangqi.CXA, redChecks, arbiter.PerpetualCheck},
		{xiangqi.CXA, redChases, arbiter.DirectChase},
		{xiangqi.CXA, redMixes, arbiter.MixedAttack},
	} {
		w := c.workerAfter(t, 1, c.set)
		if ruling, over := w.judgeRepetition(0, true); !over || ruling.Offence != c.want {
			t.Errorf("%s,%s: the ruling is %+v, and over is %v", c.set, c.lap, ruling, over)
		}
		if _, over := w.judgeRepetition(0, false); over {
			t.Errorf("%s,%s: one lap that began before the root ended the game", c.set, c.lap)
		}
	}
}

func TestOnlyLinesThatFollowTheGameAreJudgedExactly(t *testing.T) {
	for _, c := range []struct {
		rootPly int
		want    arbiter.Offence
	}{
		{8, arbiter.DirectChase},
		{4, arbiter.DirectChase},
		{0, arbiter.Harmless},
	} {
		w := redCombines.workerAfter(t, 2, xiangqi.CXA)
		w.History = w.History[:c.rootPly+1]
		if ruling, over := w.judgeRepetition(4, false); !over || ruling.Offence != c.want {
			t.Errorf("from ply %d the ruling is %+v, and over is %v", c.rootPly, ruling, over)
		}
	}
}

func TestJudgingARepetitionAllocatesNothing(t *testing.T) {
	const insideTheTree = 20
	for _, set := range xiangqi.RuleSets() {
		for _, r := range []repetition{redChecks, redChases, redMixes} {
			for laps := 1; laps <= 4; laps++ {
				w := r.workerAfter(t, laps, set)
				if count := testing.AllocsPerRun(5, func() { w.judge(insideTheTree) }); count > 0 {
					t.Errorf("%s: %d laps of%s allocate %v times", set, laps, r.lap, count)
				}
			}
		}
	}
}

func TestRuleSetsShareNoTableEntries(t *testing.T) {
	salted := map[uint64]arbiter.RuleSet{}
	for _, set := range arbiter.RuleSets() {
		var task Task
		task.Rules = set
		if other, taken := salted[task.salt()]; taken {
			t.Errorf("%s has the salt of %s", set.Name(), other.Name())
		}
		salted[task.salt()] = set
	}
}

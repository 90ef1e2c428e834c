package mates

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/enginetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/player"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

const problemLines = `{"fen":"3k5/9/9/9/9/9/9/9/R8/4K4 w","solution":"a1d1","all_checks":true}
{"fen":"4k4/9/9/8p/9/9/9/R8/1R7/3K5 w","solution":"b1e1 e9f9 a2f2","all_checks":true,"title":"deeper"}
{"fen":"3k5/9/9/9/9/9/9/9/R8/4K4 w","solution":"a1a8","all_checks":false}
{"fen":"3k5/9/9/9/9/9/9/9/R8/4K4 w","solution":"1 2 3 4 5","all_checks":true}
`

func TestShareOfShortAllCheckProblems(t *testing.T) {
	problems, err := Read(strings.NewReader(problemLines), 3)
	if err != nil {
		t.Fatal(err)
	}
	solver := player.Player{Command: strings.Join(enginetest.Command(enginetest.Greedy), " "), Settings: player.Settings{Nodes: 1}}
	var out strings.Builder
	if err := Run(t.Context(), solver, problems, &out); err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(out.String(), "solved 1 of 2 (50.0%)") || !strings.Contains(out.String(), "deeper") {
		t.Errorf("got\n%s", &out)
	}
}

func TestBadLineIsNamed(t *testing.T) {
	for _, line := range []string{"{", `{"fen":"9/9","all_checks":true}`} {
		if _, err := Read(strings.NewReader(problemLines+line), 3); err == nil || !strings.Contains(err.Error(), "line 5") {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

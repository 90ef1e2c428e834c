package match

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/enginetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/openings"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/player"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// In mateInOne the stand-ins' first legal move wins nothing.
const mateInOne = "3k5/9/9/9/9/9/9/9/R8/4K4 w"

func newConfig(t *testing.T, a, b enginetest.Habit, opening string, games int) Config {
	t.Helper()
	config := Config{Games: games, Concurrency: 1, Rules: xiangqi.Rules{MoveLimit: 4}}
	for index, habit := range []enginetest.Habit{a, b} {
		command := strings.Join(enginetest.Command(habit), " ")
		config.Players[index] = player.Player{Command: command, Settings: player.Settings{Nodes: 1}}
	}
	var err error
	if config.Openings, err = openings.Read(strings.NewReader(strings.Repeat(opening+"\n", 100)), config.Rules); err != nil {
		t.Fatal(err)
	}
	return config
}

func mustRun(t *testing.T, config Config) *Tally {
	t.Helper()
	tally, err := Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	return tally
}

func TestPairsSwapColours(t *testing.T) {
	config := newConfig(t, enginetest.Greedy, enginetest.Greedy, mateInOne, 5)
	config.Concurrency = 3
	tally := mustRun(t, config)
	if tally.pairs != (pentanomial{2: 3}) || tally.outcomes != (outcomes{won: 3, lost: 3}) {
		t.Errorf("pairs %v, outcomes %v", tally.pairs, tally.outcomes)
	}
}

func TestSPRTEndsTheMatch(t *testing.T) {
	config := newConfig(t, enginetest.Greedy, enginetest.RanksFrom1, mateInOne, 200)
	config.SPRT = SPRT{0, 100}
	tally := mustRun(t, config)
	var report strings.Builder
	if err := tally.Report(&report); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"H1 accepted", "75.0%", " 1000000 ", " 500000 ", "move-limit"} {
		if !strings.Contains(report.String(), want) {
			t.Errorf("the report lacks %q:\n%s", want, &report)
		}
	}
	if games := len(tally.halfPoints); games > 40 || games%2 != 0 {
		t.Errorf("the match took %d games", games)
	}
}

func TestFaultsLoseTheGameButNotTheMatch(t *testing.T) {
	tests := map[enginetest.Habit]string{
		enginetest.Crashes: reasonCrash,
		enginetest.Cheats:  reasonIllegalMove,
		enginetest.Babbles: reasonIllegalMove,
		enginetest.Stalls:  reasonTime,
	}
	for habit, reason := range tests {
		config := newConfig(t, enginetest.Plain, habit, "h2e2", 2)
		if reason == reasonTime {
			config.Players[engineB].Clock = player.Clock{Base: time.Millisecond}
		}
		if got := mustRun(t, config).byReason; got[reason] != (outcomes{won: 2}) {
			t.Errorf("%s: games ended by %v", habit, got)
		}
	}
}

func TestMatchResumesFromItsJournal(t *testing.T) {
	config := newConfig(t, enginetest.Greedy, enginetest.Plain, mateInOne, 6)
	config.Journal = filepath.Join(t.TempDir(), "games.jsonl")
	want := mustRun(t, config).Summary()
	whole, err := os.ReadFile(config.Journal)
	if err != nil {
		t.Fatal(err)
	}

	// A kill leaves half a pair and half a line.
	lines := strings.SplitAfter(string(whole), "\n")
	if err := os.WriteFile(config.Journal, []byte(strings.Join(lines[:4], "")+lines[4][:20]), 0o666); err != nil {
		t.Fatal(err)
	}
	if got := mustRun(t, config).Summary(); got != want {
		t.Errorf("resumed: %s; uninterrupted: %s", got, want)
	}

	config.Players[engineA].Nodes++
	if _, err := Run(t.Context(), config); err == nil || !strings.Contains(err.Error(), "not from the same") {
		t.Errorf("other settings gave %v", err)
	}
	if after, _ := os.ReadFile(config.Journal); string(after) != string(whole) {
		t.Errorf("the journal became\n%s\nwant\n%s", after, whole)
	}
}

// cancelOnWrite interrupts a match at its first line of progress.
type cancelOnWrite context.CancelFunc

func (cancel cancelOnWrite) Write(text []byte) (int, error) {
	cancel()
	return len(text), nil
}

func TestInterruptionKeepsOnlyFinishedGames(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	config := newConfig(t, enginetest.Plain, enginetest.Cheats, "h2e2", 10)
	config.Progress = cancelOnWrite(cancel)
	tally, err := Run(ctx, config)
	if err != nil || tally.Summary() != "1 games: +1 =0 -0" {
		t.Errorf("got %v, %v", tally, err)
	}
}

func TestReusedOpeningsAreVaried(t *testing.T) {
	config := Config{Openings: []*xiangqi.Game{xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{})}, openingOrder: []int{0}}
	seen := map[string]bool{}
	for pair := range 10 {
		moves := fmt.Sprint(config.opening(pair).Moves())
		if seen[moves] || moves != fmt.Sprint(config.opening(pair).Moves()) {
			t.Errorf("pair %d: %s is a repeat, or differs between its games", pair, moves)
		}
		seen[moves] = true
	}
}

func TestAdjudication(t *testing.T) {
	rule := Adjudication{Enabled: true, WinScore: 500, WinPlies: 3, DrawScore: 10, DrawPlies: 2, DrawAfter: 40}
	tests := []struct {
		plies  int
		scores []int
		want   xiangqi.Result
	}{
		{9, []int{0, 500, 900, mateScore - 3}, xiangqi.RedWins},
		{9, []int{-600, -700, -500}, xiangqi.BlackWins},
		{9, []int{900, 900}, xiangqi.Ongoing},
		{9, []int{900, -900, 900}, xiangqi.Ongoing},
		{39, []int{0, 0}, xiangqi.Ongoing},
		{40, []int{99, 10, -10}, xiangqi.Draw},
		{40, []int{0, -11}, xiangqi.Ongoing},
	}
	for _, test := range tests {
		if got := rule.result(test.plies, test.scores); got != test.want {
			t.Errorf("%v at ply %d: got %s, want %s", test.scores, test.plies, got, test.want)
		}
	}
}

package pairing

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/trf"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// referenceEvents returns the paths of events that another program has paired.
func referenceEvents(tb testing.TB) []string {
	tb.Helper()
	folder := os.Getenv("CHUHE_TEST_EVENTS")
	if folder == "" {
		folder = filepath.Join("..", "..", "..", "..", "..", "shared", "tournaments", "trf")
	}
	paths, _ := filepath.Glob(filepath.Join(folder, "*.trf"))
	if len(paths) == 0 {
		tb.Skipf("the reference data is absent from %s", folder)
	}
	return paths
}

func readEvent(tb testing.TB, path string) *crosstable.Table {
	tb.Helper()
	source, err := os.Open(path)
	if err != nil {
		tb.Fatal(err)
	}
	defer source.Close()
	file, err := trf.Read(source)
	if err != nil {
		tb.Fatalf("%s: %v", path, err)
	}
	return &file.Table
}

// undo returns an event as it was before a round, and how that round was paired.
func undo(event *crosstable.Table, round int) (*crosstable.Table, Round) {
	before := *event
	before.Players = slices.Clone(event.Players)
	var paired Round
	for i, player := range event.Players {
		entry := player.Entry(round)
		kept := round
		if entry.Paired() {
			kept--
		}
		before.Players[i].Rounds = player.Rounds[:kept:kept]
		if entry.Outcome == crosstable.PairingBye {
			paired.Bye = i + 1
		}
		if entry.Opponent != 0 && entry.Side == xiangqi.Red {
			paired.Boards = append(paired.Boards, Pair{Red: i + 1, Black: entry.Opponent})
		}
	}
	return &before, paired
}

func TestEveryRoundOfTheReferenceEvents(t *testing.T) {
	rounds := 0
	for _, path := range referenceEvents(t) {
		event := readEvent(t, path)
		for round := 1; round <= event.PairedRounds(); round++ {
			before, want := undo(event, round)
			got, err := Dutch(t.Context(), before, round)
			// The files do not record the order of the boards.
			slices.SortFunc(got.Boards, func(a, b Pair) int { return a.Red - b.Red })
			if err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("%s, round %d: got %v, %v; want %v", filepath.Base(path), round, got, err, want)
			}
			rounds++
		}
	}
	t.Logf("%d rounds", rounds)
}

package crosstable_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/trf"
)

// The reference values are those of FIDE's own checker.
func TestEveryReferenceTieBreak(t *testing.T) {
	folder := filepath.Join("..", "..", "..", "..", "..", "shared", "tournaments", "trf")
	values, err := os.ReadFile(filepath.Join(folder, "tiebreaks.tsv"))
	if err != nil {
		t.Skipf("the reference data is absent: %v", err)
	}
	order := []crosstable.TieBreak{
		crosstable.Buchholz, crosstable.BuchholzCut1, crosstable.SonnebornBerger, crosstable.Wins,
		crosstable.GamesWon, crosstable.BlackWins, crosstable.BlackGames, crosstable.Progressive,
	}

	got := map[string]string{} // by file and player
	paths, _ := filepath.Glob(filepath.Join(folder, "*.trf"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		file, err := trf.Read(bytes.NewReader(data))
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		file.Table.Unplayed = crosstable.FIDEUnplayed
		for _, s := range file.Table.Standings(order) {
			got[fmt.Sprint(filepath.Base(path)[:2], " ", s.Number)] = fmt.Sprint(append([]float64{s.Points}, s.TieBreaks...))
		}
	}

	rows := strings.Split(strings.TrimSpace(string(values)), "\n")[1:]
	for _, row := range rows {
		fields := strings.Fields(row)
		if who, want := fields[0]+" "+fields[1], fmt.Sprint(fields[2:]); got[who] != want {
			t.Errorf("file and player %s: got %s, want %s", who, got[who], want)
		}
	}
	t.Logf("%d players", len(rows))
}

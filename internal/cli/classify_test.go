package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

const wronglyTagged = `[ecco "A01"]
[Opening "Advisor"]

1. b2e2 h7e7 *

[ECCO "B00"]
[Opening "Central Cannon"]
[FEN "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR w"]

1. h2e2 *
`

func TestClassifyReplacesTheTags(t *testing.T) {
	const english = "Central Cannon vs Opposite-Direction Cannons"
	for flags, want := range map[string]string{
		"--to pgn":                 "D50 " + english,
		"--to text":                "D50 " + english,
		"--to json --lang zh-Hans": "D50 中炮对列炮",
		"--to wxf":                 " " + english,
		"--to dhtmlxq":             " " + english,
	} {
		written := runOnRecords(t, wronglyTagged, "convert --classify - "+flags, 0)
		var got []string
		for line := range strings.Lines(runOnRecords(t, written, "convert --to json -", 0)) {
			var game struct{ Tags map[string]string }
			if err := json.Unmarshal([]byte(line), &game); err != nil {
				t.Fatal(err)
			}
			got = append(got, game.Tags["ECCO"]+" "+game.Tags["Opening"])
		}
		if len(got) != 2 || got[0] != want || got[1] != " " || strings.Contains(written, "A0") {
			t.Errorf("%s gives %q, want %q and nothing:\n%s", flags, got, want, written)
		}
	}
	if kept := runOnRecords(t, wronglyTagged, "convert -", 0); !strings.Contains(kept, `[Opening "Advisor"]`) {
		t.Errorf("without the flag the tags are not kept:\n%s", kept)
	}
}

// BenchmarkClassifyCorpus fails unless the codes agree with 95% of the master games' tags.
func BenchmarkClassifyCorpus(b *testing.B) {
	inputs := listInputs([]string{filepath.Join(unpackCorpus(b), "對局", "大師對局")})
	for b.Loop() {
		var files, agreeingFiles, agreeingLines float64
		lines := map[string]bool{}
		for _, in := range inputs {
			content, err := os.ReadFile(in.path)
			if err != nil {
				b.Fatal(err)
			}
			for entry, err := range format.Read(bytes.NewReader(content), format.ReadOptions{}) {
				if err != nil || entry.Game.Tags.Get("ECCO") == "" {
					continue
				}
				tagged, line := entry.Game.Tags.Get("ECCO"), fmt.Sprint(entry.Game.MainLine())
				ecco.SetTags(entry.Game, i18n.English())
				files++
				if entry.Game.Tags.Get("ECCO") == tagged {
					agreeingFiles++
					if !lines[line] {
						agreeingLines++
					}
				}
				lines[line] = true
			}
		}
		ofFiles, ofLines := 100*agreeingFiles/files, 100*agreeingLines/float64(len(lines))
		b.ReportMetric(ofFiles, "%-of-files")
		b.ReportMetric(ofLines, "%-of-distinct-games")
		if !(min(ofFiles, ofLines) >= 95) {
			b.Errorf("only %.1f%% of the files and %.1f%% of the distinct games agree", ofFiles, ofLines)
		}
	}
}

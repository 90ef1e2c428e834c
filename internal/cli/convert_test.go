package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// inFolderWith makes the files in a new working directory.
func inFolderWith(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// runOnRecords checks the exit status, and that standard error has each phrase.
func runOnRecords(t *testing.T, input, command string, status int, phrases ...string) string {
	t.Helper()
	var out, errs bytes.Buffer
	got := run(t.Context(), strings.Fields(command), &console{in: strings.NewReader(input), out: &out, err: &errs})
	if got != status {
		t.Errorf("%s exits %d, want %d: %s", command, got, status, &errs)
	}
	for _, phrase := range phrases {
		if !strings.Contains(errs.String(), filepath.FromSlash(phrase)) {
			t.Errorf("%s says %q, which lacks %q", command, &errs, phrase)
		}
	}
	return out.String()
}

// filesAndMoves sums up lines of JSON.
func filesAndMoves(t *testing.T, output string) string {
	t.Helper()
	var games []string
	for line := range strings.Lines(output) {
		var game struct {
			File  string
			Moves []string
		}
		if err := json.Unmarshal([]byte(line), &game); err != nil {
			t.Fatal(err)
		}
		games = append(games, fmt.Sprint(filepath.ToSlash(game.File), game.Moves))
	}
	return strings.Join(games, " ")
}

func TestConvertWritesTheFixedJSONFields(t *testing.T) {
	got := runOnRecords(t, "红方: red-player\n结果: 和棋\n1. 炮二平五 马８进７", "convert --to json -", 0)
	const want = `{"file":"-","fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1",` +
		`"moves":["h2e2","h9g7"],"nodes":2,"red":"red-player","black":"","result":"1/2-1/2"}` + "\n"
	if got != want {
		t.Errorf("got %swant %s", got, want)
	}
}

func TestConvertGoesOnPastBadInput(t *testing.T) {
	inFolderWith(t, map[string]string{
		"old/a.xqf":       "1. C2=5 1-0\n1. C3=5 1-0\n1. P7+1 P7-1",
		"old/notes.txt":   "Buy a new board.",
		"old/sub/b":       "b2e2",
		"old/.hidden/c":   "c3c4",
		"elsewhere/c.pgn": "g3g4",
	})
	output := runOnRecords(t, "a3a4", "convert --to json ./old/ missing - elsewhere/c.pgn", 1,
		"./old/a.xqf: error: game 2, line 2, move 1", "./old/a.xqf: warning: game 3", "./old/notes.txt: skipped",
		"missing: error:", "converted 5 games, 1 with warnings; 2 errors; skipped 1 other file")
	const want = "./old/a.xqf[h2e2] ./old/a.xqf[c3c4] ./old/sub/b[b2e2] -[a3a4] elsewhere/c.pgn[g3g4]"
	if got := filesAndMoves(t, output); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	runOnRecords(t, "", "convert old/notes.txt", 1, "no game found")
	runOnRecords(t, "1. P7+1 P7-1", "convert -", 0, "warning")
	runOnRecords(t, "1. P7+1 P7-1", "convert --strict -", 1, "warning")
}

func TestConvertKeepsTheOrderOfManyFiles(t *testing.T) {
	files := map[string]string{}
	var want []string
	for i := range 5 * filesInBatch {
		name := fmt.Sprintf("many/%03d", i)
		files[name], want = "h2e2", append(want, name+"[h2e2]")
	}
	inFolderWith(t, files)
	if got := filesAndMoves(t, runOnRecords(t, "", "convert --to json many", 0)); got != strings.Join(want, " ") {
		t.Errorf("got %s", got)
	}
}

func TestConvertOverwritesOnlyWhenAsked(t *testing.T) {
	inFolderWith(t, map[string]string{"a.pgn": "h2e2", "b.txt": "c3c4", "damaged.pgn": "h2e2 a0a5"})
	content := func(name string) string {
		data, _ := os.ReadFile(name)
		return string(data)
	}
	runOnRecords(t, "", "convert a.pgn -o b.txt", 1, "b.txt exists: use --force")
	runOnRecords(t, "", "convert a.pgn --output-dir .", 1, "a.pgn exists")
	runOnRecords(t, "", "convert missing -o b.txt --force", 1)
	runOnRecords(t, "", "convert damaged.pgn -o damaged.pgn --force", 1, "not replaced")
	if got := content("a.pgn") + content("b.txt") + content("damaged.pgn"); got != "h2e2c3c4h2e2 a0a5" {
		t.Fatalf("the files now hold %q", got)
	}
	runOnRecords(t, "", "convert b.txt -o b.txt --force --notation chinese", 0)
	if got := content("b.txt"); got != "结果: 未知\n\n1. 兵七进一\n\n" {
		t.Errorf("converting in place gives %q", got)
	}
	if entries, _ := os.ReadDir("."); len(entries) != 3 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestConvertIntoAFolder(t *testing.T) {
	inFolderWith(t, map[string]string{"in/a.pgn": "h2e2 1-0 c3c4 0-1", "in/a.txt": "b2e2", "in/sub/b.txt": "g3g4!"})
	runOnRecords(t, "", "convert in --to xqf --output-dir out", 0, "in/sub/b.txt: warning: game 1: xqf cannot hold marks on moves")
	const want = "out/a-2.xqf[c3c4] out/a-3.xqf[b2e2] out/a.xqf[h2e2] out/sub/b.xqf[g3g4]"
	if got := filesAndMoves(t, runOnRecords(t, "", "convert --to json out", 0)); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	runOnRecords(t, "", "convert in/a.pgn -o one.xqf", 1, "game 2: an XQF file holds only one game: use --output-dir")
}

func TestConvertRefusesBadUsage(t *testing.T) {
	for _, flags := range []string{
		"--to doc", "--to cbl", "--from doc", "--notation morse", "--to xqf --notation chinese",
		"--encoding ebcdic", "--from-encoding ebcdic", "--to json --encoding gbk", "-o a --output-dir b",
		"--lang vi", "--classify --lang tlh",
	} {
		runOnRecords(t, "h2e2", "convert - "+flags, 2)
	}
}

func TestCheck(t *testing.T) {
	const (
		mate      = "4k4/R8/9/9/9/9/9/9/8R/3K5 w moves i1i9 "
		attacks   = "[FEN \"5k3/4a4/9/7R1/9/9/9/9/9/4K4 w\"] h6f6 f9e9 f6h6 e9f9 h6f6 f9e9 f6h6 e9f9 "
		perpetual = "4k4/8R/9/9/9/9/9/9/9/3K5 w moves i8i9 e9e8 i9i8 e8e9 i8i9 e9e8 i9i8 e8e9 "
		repeated  = "h0g2 h9g7 g2h0 g7h9 h0g2 h9g7 g2h0 g7h9 "
	)
	for input, finding := range map[string]string{
		mate + "1-0":          "",
		mate + "*":            "",
		"h2e2 0-1":            "",
		repeated + "1-0":      "",
		mate + "1/2-1/2":      "the result 1/2-1/2 contradicts the board, which after ply 1 gives 1-0 by checkmate",
		perpetual + "1/2-1/2": "may follow other rules or an arbiter's ruling; the wxf rule set gives 0-1 by perpetual-check",
		`[Rules "Casual"]` + perpetual + "1/2-1/2": "",
		`[Rules "Asian"]` + perpetual + "1/2-1/2":  "the wxf rule set gives 0-1",
		attacks + "1/2-1/2":                        "",
		`[Rules "cxa"]` + attacks + "1/2-1/2":      "arbiter's ruling; the cxa rule set gives 0-1 by perpetual-attack",
		"1. h2e2 h9h8":                             "move 1 (black, ply 2): h9h8 is illegal",
		"1. h2e2 (1. a0a5)":                        "of a variation: a0a5 is illegal",
	} {
		output := runOnRecords(t, input, "check -", min(len(finding), 1), "checked 1 game")
		if !strings.Contains(output, finding) || finding == "" && output != "" {
			t.Errorf("%s gives %q, want %q", input, output, finding)
		}
	}
	runOnRecords(t, `[Rules "casual"]`+perpetual+"1/2-1/2", "check --rules wxf -", 1, "checked 1 game")
}

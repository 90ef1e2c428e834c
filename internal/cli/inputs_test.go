package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// runInto runs a command as a shell does with ">> name 2>> log.txt".
func runInto(t *testing.T, name string, in io.Reader, command string) (status int, output, log string) {
	t.Helper()
	var streams [2]*os.File
	for i, name := range []string{name, "log.txt"} {
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		streams[i] = file
	}
	status = run(t.Context(), strings.Fields(command), &console{in: in, out: streams[0], err: streams[1]})
	written, _ := os.ReadFile(name)
	logged, _ := os.ReadFile("log.txt")
	return status, string(written), string(logged)
}

func TestACommandDoesNotReadItsOwnOutput(t *testing.T) {
	inFolderWith(t, map[string]string{"a.pgn": "1. h2e2"})
	for games := 1; games <= 2; games++ {
		status, output, log := runInto(t, "z.jsonl", nil, "convert --to json .")
		if status != exitSuccess || strings.Count(output, "\n") != games || log != "" {
			t.Fatalf("run %d exits %d with %q, and says %q", games, status, output, log)
		}
	}

	own, err := os.Open("z.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	defer own.Close()
	status, output, log := runInto(t, "z.jsonl", own, "convert --to json z.jsonl -")
	if status != exitBadInput || strings.Count(output, "\n") != 2 || strings.Count(log, errOwnOutput.Error()) != 2 {
		t.Errorf("naming the output exits %d with %q, and says %q", status, output, log)
	}
}

// Behind "| tee all.pgn", a command cannot tell that the file is its own.
func TestWhatIsAddedToAFileAfterTheStartIsNotRead(t *testing.T) {
	inFolderWith(t, map[string]string{"all.pgn": "1. h2e2 *\n"})
	inputs := listInputs([]string{"."})
	if err := os.WriteFile("all.pgn", []byte("1. h2e2 *\n1. b2e2 *\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	file, err := inputs[0].open(&console{})
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if content, _ := io.ReadAll(file); string(content) != "1. h2e2 *\n" {
		t.Errorf("read %q", content)
	}
}

func TestAnOutputFolderOrADatabaseAmongTheInputsIsLeftOut(t *testing.T) {
	inFolderWith(t, map[string]string{"a.pgn": "1. h2e2"})
	for range 2 {
		runOnRecords(t, "", "convert . --output-dir out --force", exitSuccess, "converted 1 game")
	}
	if got := runOnRecords(t, "", "import . --db site.db", exitSuccess); got != "added 1 game, 1 already there, 0 refused\n" {
		t.Errorf("import says %q", got)
	}
}

func TestAnOutputFileAmongTheInputsIsPointedOut(t *testing.T) {
	inFolderWith(t, map[string]string{"a.pgn": "1. h2e2", "all.pgn": "1. b2e2"})
	runOnRecords(t, "", "convert . -o all.pgn --force", exitSuccess, "./all.pgn: is both read and replaced", "converted 2 games")
}

func TestAnArgumentNeedNotBeUTF8(t *testing.T) {
	const name = "\xc6\xe5\xc6\xd7.pgn" // 棋谱 in GBK
	inFolderWith(t, nil)
	if err := os.WriteFile(name, []byte("1. h2e2"), 0o666); err != nil {
		t.Skip("this file system takes only Unicode names")
	}
	runOnRecords(t, "", "convert "+name+" -o copy"+name, exitSuccess)
	runOnRecords(t, "", "diagram copy"+name, exitSuccess)
	if _, err := os.Stat("copy" + name); err != nil {
		t.Error(err)
	}
}

func TestWildcardsMatchAsOnWindows(t *testing.T) {
	inFolderWith(t, map[string]string{"a.xqf": "", "B.XQF": "", "._a.xqf": "", "c.pgn": "", "[old]/d.xqf": ""})
	for pattern, want := range map[string]string{
		"*.xqf":       "B.XQF a.xqf",
		"?.pgn":       "c.pgn",
		"[old]/*.xqf": "[old]/d.xqf",
		"*/d.xqf":     "[old]/d.xqf",
		"*.cbr":       "*.cbr",
	} {
		var paths []string
		for _, in := range listInputs([]string{filepath.FromSlash(pattern)}) {
			paths = append(paths, filepath.ToSlash(in.path))
		}
		if got := strings.Join(paths, " "); got != want {
			t.Errorf("%s gives %s, want %s", pattern, got, want)
		}
	}
}

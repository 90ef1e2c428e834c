package promises

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestTheTerminalResumesItsAutosave(t *testing.T) {
	tagLine := regexp.MustCompile(`(?m)^\[(Red|Black|Rules|Result) .*\]$`)
	for _, folder := range fixtureFolders(t) {
		stored := readFile(t, filepath.Join(folder, autosaveFile))
		autosave := moveToNewHome(t)
		must.Succeed(t, os.MkdirAll(filepath.Dir(autosave), 0o700))
		must.Succeed(t, os.WriteFile(autosave, []byte(stored), 0o600))

		saved := filepath.Join(t.TempDir(), "saved.pgn")
		output := mustRun(t, "fen\nsave "+saved+"\n", "play", "--resume")
		if want := readContents(t, folder).AutosavedFEN; !strings.Contains(output, want) {
			t.Errorf("%s: the game is not at %s:\n%s", folder, want, output)
		}
		for _, tag := range tagLine.FindAllString(stored, -1) {
			if !strings.Contains(readFile(t, saved), tag) {
				t.Errorf("%s: the resumed game lost %s", folder, tag)
			}
		}
	}
}

// playInTheTerminal leaves a game against the computer at the person's turn, so
// that resuming it needs no search.
func playInTheTerminal(t *testing.T) (autosaved, fen string) {
	autosave := moveToNewHome(t)
	output := mustRun(t, "h2e2\nfen\n", "play", "--level", "3", "--rules", "casual")
	fen = regexp.MustCompile(`(?m)^(\w+/){9}\w+ w.*$`).FindString(output)
	if fen == "" {
		t.Fatalf("no position was printed:\n%s", output)
	}
	return readFile(t, autosave), fen
}

// moveToNewHome gives the test empty user folders, and returns the autosave's place in them.
func moveToNewHome(t *testing.T) string {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	folder, err := os.UserConfigDir()
	must.Succeed(t, err)
	return filepath.Join(folder, "chuhe", autosaveFile)
}

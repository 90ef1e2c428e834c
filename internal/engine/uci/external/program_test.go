package external_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/client"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/enginetest"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external/externaltest"
)

func TestBadOptionsAreRefused(t *testing.T) {
	for want, option := range map[string]client.Option{
		`no option "Hsah"; it has Move Overhead, Threads, Witness`: {Name: "Hsah", Value: "1"},
		`takes a whole number from 1 to 8, not "many"`:             {Name: "threads", Value: "many"},
		`takes a whole number from 0 to 9, not "10"`:               {Name: "Move_Overhead", Value: "10"},
		`takes one line`:               {Name: "Witness", Value: "x\nquit"},
		`takes uci or ucci, not "usi"`: {Name: "Protocol", Value: "usi"},
	} {
		config := externaltest.Config(t, enginetest.Plain)
		config.Options = []client.Option{option}
		if _, err := external.Open(t.Context(), config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v gave %v, want %s", option, err, want)
		}
	}
}

func TestWhatIsNoProgramIsRefused(t *testing.T) {
	for path, want := range map[string]string{
		filepath.Join(t.TempDir(), "absent"): "there is no program",
		os.Args[0] + " --uci":                "to pass arguments, name a script",
		"program.go":                         "cannot be run",
		t.TempDir():                          "cannot be run",
	} {
		_, err := external.Open(t.Context(), external.Config{Command: []string{path}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", path, err, want)
		}
	}
}

func TestFairyStockfishInBothProtocols(t *testing.T) {
	path, err := exec.LookPath("fairy-stockfish")
	if err != nil {
		if path, err = exec.LookPath("/usr/games/fairy-stockfish"); err != nil {
			t.Skip("Fairy-Stockfish is not installed")
		}
	}
	for _, protocol := range []string{"uci", "ucci"} {
		options := []client.Option{{Name: "Protocol", Value: protocol}, {Name: "Move Overhead", Value: "0"}, {Name: "Hash", Value: "1"}}
		config := external.Config{Command: []string{path}, Options: options, Timing: externaltest.Patient()}
		searcher := externaltest.Open(t, config).NewSearcher()
		if lines := search(t, searcher, opening, engine.Limits{Depth: 4, Lines: 3}).Lines; len(lines) != 3 || len(lines[0].Moves) < 2 {
			t.Errorf("%s: three lines came as %+v", protocol, lines)
		}
		if score := search(t, searcher, mateInOne, forReview).Lines[0].Score; score.Mate != 1 {
			t.Errorf("%s: a mate in one has the score %+v", protocol, score)
		}
		// It is far behind, and its checks are all that put off the mate.
		if move := search(t, searcher, almostPerpetual, engine.Limits{MoveTime: 20 * time.Millisecond}).Move; move == moveOf("a9a8") {
			t.Errorf("%s: it went on with a perpetual check", protocol)
		}
	}
}

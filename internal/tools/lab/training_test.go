package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/nnue"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// The test binary stands in for lab, which also runs itself as the engine.
func TestMain(m *testing.M) {
	if os.Getenv("RUN_AS_LAB") != "" {
		main()
		return
	}
	m.Run()
}

func lab(t *testing.T, folder, arguments string) string {
	t.Helper()
	program, err := os.Executable()
	must.Succeed(t, err)
	command := exec.CommandContext(t.Context(), program, strings.Fields(arguments)...)
	command.Dir, command.Env = folder, append(os.Environ(), "RUN_AS_LAB=1", "GORACE=atexit_sleep_ms=0")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("lab %s: %v\n%s", arguments, err, output)
	}
	return string(output)
}

func TestImproveGoesOnFromItsFolderAndDropsAWeakerNetwork(t *testing.T) {
	folder := t.TempDir()
	// So high a rate wrecks the network.
	const improve = "improve run --positions 200 --nodes 1 --window 1 --epochs 2 --rate 1 --gate.nodes 50 --gate.games 4 --generations "
	lab(t, folder, improve+"1")
	output := lab(t, folder, improve+"2")
	if strings.Contains(output, "generation 1: ") || !strings.Contains(output, "generation 2: playing with "+filepath.Join("run", "0000.nnue")) {
		t.Errorf("it should go on with the first network:\n%s", output)
	}
	if !regexp.MustCompile(`generation 2: training on [23]\d\d positions`).MatchString(output) {
		t.Errorf("the first generation's games should have aged out:\n%s", output)
	}

	var ledger struct {
		CoreHours   float64 `json:"core_hours"`
		Generations []struct{ Kept bool }
	}
	data, err := os.ReadFile(filepath.Join(folder, "run", "ledger.json"))
	must.Succeed(t, err)
	must.Succeed(t, json.Unmarshal(data, &ledger))
	if len(ledger.Generations) != 2 || ledger.Generations[0].Kept || ledger.CoreHours <= 0 {
		t.Errorf("the ledger is %s", data)
	}
}

func TestImproveKeepsAStrongerNetwork(t *testing.T) {
	folder := t.TempDir()
	shape := nnue.Shape{Width: 64, Related: 64}
	blind := nnue.Network{Shape: shape, Layers: nnue.NewLayers[int16](shape)}
	must.Succeed(t, os.WriteFile(filepath.Join(folder, "blind"), blind.Encode(), 0o644))
	// A network that is in the folder counts as trained.
	must.Succeed(t, os.Mkdir(filepath.Join(folder, "run"), 0o755))
	must.Succeed(t, os.WriteFile(filepath.Join(folder, "run", "0001.nnue"), nnue.Embedded().Encode(), 0o644))
	output := lab(t, folder, "improve run --from blind --positions 1 --nodes 1 --epochs 1 --gate.nodes 50 --gate.games 4 --generations 2")
	if !strings.Contains(output, "generation 2: playing with "+filepath.Join("run", "0001.nnue")) {
		t.Errorf("it should go on with the winner:\n%s", output)
	}
}

func TestTuneSetsConstantsInTheEngine(t *testing.T) {
	output := lab(t, t.TempDir(), "tune state FutilityBase --rounds 1 --games 2 --nodes 50")
	if !regexp.MustCompile(`round 1 of 1: .*\nFutilityBase: \d+, // was \d+\n$`).MatchString(output) {
		t.Errorf("it prints:\n%s", output)
	}
}

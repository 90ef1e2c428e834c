package external_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/enginetest"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external/externaltest"
)

// wrapped is a stand-in behind a script, in a folder with awkward characters. The
// script needs a file that lies beside it, and notes its process there.
func wrapped(t *testing.T, idle time.Duration) (config external.Config, process func() int) {
	folder := filepath.Join(t.TempDir(), "my engines; $HOME")
	script := fmt.Sprintf("#!/bin/sh\ntest -f network || exit\necho $$ > pid\nexec '%s'\n",
		strings.Join(enginetest.Command(enginetest.Plain), "' '"))
	link := filepath.Join(t.TempDir(), "link")
	for _, err := range []error{
		os.Mkdir(folder, 0o700),
		os.WriteFile(filepath.Join(folder, "network"), nil, 0o600),
		os.WriteFile(filepath.Join(folder, "the engine"), []byte(script), 0o700),
		os.Symlink(filepath.Join(folder, "the engine"), link),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	timing := externaltest.Patient()
	timing.Idle = idle
	return external.Config{Command: []string{link}, Timing: timing}, func() int {
		text, _ := os.ReadFile(filepath.Join(folder, "pid"))
		id, err := strconv.Atoi(strings.TrimSpace(string(text)))
		if err != nil {
			t.Fatal(err)
		}
		return id
	}
}

func awaitEnd(t *testing.T, process int) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); syscall.Kill(process, 0) == nil; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the process still runs")
		}
	}
}

func TestOneProcessServesUntilItDiesOrIsClosed(t *testing.T) {
	config, process := wrapped(t, time.Hour)
	program := externaltest.Open(t, config)
	searcher := program.NewSearcher()
	search(t, searcher, opening, forPlay)
	first := process()
	if search(t, searcher, opening, forPlay); process() != first {
		t.Error("the second search had a new process")
	}

	syscall.Kill(first, syscall.SIGKILL)
	awaitEnd(t, first)
	search(t, searcher, opening, forPlay)

	program.Close()
	if syscall.Kill(process(), 0) == nil {
		t.Error("a process has outlived Close")
	}
}

func TestAnIdleProcessIsStopped(t *testing.T) {
	config, process := wrapped(t, time.Millisecond)
	searcher := externaltest.Open(t, config).NewSearcher()
	search(t, searcher, opening, forPlay)
	awaitEnd(t, process())
	search(t, searcher, opening, forPlay)
}

func TestAProgramThatIsNoEngineIsRefused(t *testing.T) {
	for script, want := range map[string]string{
		"echo no library >&2": `the engine exited; it complained "no library"`,
		"exec yes":            "far more than any answer needs",
		"exec cat":            "it answered neither",
	} {
		config := external.Config{Command: []string{"sh", "-c", script}}
		if script == "exec cat" {
			config.Timing.Greeting = 50 * time.Millisecond
		} else if script == "exec yes" {
			config.Command[2] += " " + strings.Repeat("y", 10_000)
		}
		_, err := external.Open(t.Context(), config)
		if err == nil || !strings.Contains(err.Error(), "is no UCI or UCCI engine") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %s", script, err, want)
		}
	}
}

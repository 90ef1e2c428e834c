//go:build unix

package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// ctrlC is an input at which the user presses Ctrl-C rather than type.
type ctrlC struct{ t *testing.T }

func (c ctrlC) Read([]byte) (int, error) {
	if err := syscall.Kill(os.Getpid(), syscall.SIGINT); err != nil {
		return 0, err
	}
	<-c.t.Context().Done()
	return 0, io.EOF
}

func TestCtrlCLeavesNoFileBehind(t *testing.T) {
	for _, command := range []string{"convert", "review"} {
		folder := t.TempDir()
		var said strings.Builder
		args := []string{command, "-", "-o", filepath.Join(folder, "out.pgn")}
		status := run(t.Context(), args, &console{in: ctrlC{t}, out: io.Discard, err: &said})
		if status != exitBadInput || said.String() != "chuhe: interrupted\n" {
			t.Errorf("%s exits %d, and says %q", command, status, &said)
		}
		if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
			t.Errorf("%s leaves %v, %v", command, left, err)
		}
	}
}

func TestOnlyConvertSuggestsOutputDir(t *testing.T) {
	folder := t.TempDir()
	for command, want := range map[string]string{
		"convert": "is a folder, not a file: use --output-dir\n",
		"review":  "is a folder, not a file\n",
	} {
		var said strings.Builder
		con := &console{in: strings.NewReader("1. h2e2"), out: io.Discard, err: &said}
		status := run(t.Context(), []string{command, "-", "-o", folder}, con)
		if status != exitBadInput || !strings.HasSuffix(said.String(), want) {
			t.Errorf("%s exits %d, and says %q", command, status, &said)
		}
	}
}

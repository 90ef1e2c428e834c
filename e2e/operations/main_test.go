// Package operations tests the built program as an organiser runs it: killed,
// on several nodes, with a failing database, backed up and restored.
package operations

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/load"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

type object = sitetest.Object

// program is the path of the chuhe binary.
var program string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	folder, err := os.MkdirTemp("", "chuhe-operations-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	program = filepath.Join(folder, "chuhe.exe") // Windows needs the ending, and others ignore it
	compiler := exec.Command("go", "build", "-ldflags=-s", "-o", program, "../../cmd/chuhe")
	// The race detector turns cgo on, which would compile much of the program a third time.
	compiler.Env = append(os.Environ(), "CGO_ENABLED=0")
	output, err := compiler.CombinedOutput()
	if err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	// The nodes must leave the user's own endgame tables alone.
	os.Setenv("CHUHE_ENDGAMES", filepath.Join(folder, "endgames"))
	m.Run()
	return nil
}

func startNode(t *testing.T, args ...string) *load.Node {
	t.Helper()
	node, err := load.StartNode(program, t.Output(), args...)
	must.Succeed(t, err)
	t.Cleanup(node.Kill)
	return node
}

func newGuest(t *testing.T, node *load.Node) *sitetest.Client {
	t.Helper()
	return sitetest.NewClient(t, node.URL).AsGuest()
}

// Package promises checks that programs written against a release keep working,
// and that what a release stored still opens. See docs/contributing.md.
package promises

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/cli"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// asProgram makes the test binary act as chuhe, which saves linking that too.
const asProgram = "PROMISES_AS_CHUHE"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(cli.Main(os.Args[1:]))
	}
	// The commands must leave the user's own endgame tables alone.
	os.Setenv("CHUHE_ENDGAMES", filepath.Join("testdata", "no-endgames"))
	os.Setenv("CHUHE_ENDGAME_SET", "none")
	m.Run()
}

// run returns both of a command's output streams together.
func run(t *testing.T, input string, args ...string) (string, error) {
	program, err := os.Executable()
	must.Succeed(t, err)
	command := exec.CommandContext(t.Context(), program, args...)
	command.Env = append(command.Environ(), asProgram+"=1")
	command.Stdin = strings.NewReader(input)
	output, err := command.CombinedOutput()
	return string(output), err
}

func mustRun(t *testing.T, input string, args ...string) string {
	t.Helper()
	output, err := run(t, input, args...)
	if err != nil {
		t.Fatalf("chuhe %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return output
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must.Succeed(t, err)
	return string(content)
}

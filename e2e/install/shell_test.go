package install

import (
	"os/exec"
	"strings"
	"testing"
)

// shell runs programs in a folder.
type shell struct {
	t         *testing.T
	folder    string
	variables []string
	isolated  bool // inherits none of the test's own variables
}

func (s shell) command(program string, args ...string) *exec.Cmd {
	command := exec.CommandContext(s.t.Context(), program, args...)
	command.Dir = s.folder
	command.Stderr = s.t.Output()
	if !s.isolated {
		command.Env = command.Environ()
	}
	command.Env = append(command.Env, s.variables...)
	return command
}

func (s shell) run(program string, args ...string) string {
	s.t.Helper()
	output, err := s.command(program, args...).Output()
	if err != nil {
		s.t.Fatalf("%s %s: %v\n%s", program, strings.Join(args, " "), err, output)
	}
	return strings.TrimSpace(string(output))
}

//go:build unix && !linux

package client

import (
	"os/exec"
	"syscall"
)

// confine gives the engine a process group of its own. If we are killed, it is
// the end of its input that tells it to leave.
func confine(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
}

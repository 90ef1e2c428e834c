package client

import (
	"os/exec"
	"syscall"
)

// confine gives the engine a process group of its own, and has the system kill it
// if we are killed.
func confine(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

//go:build unix

package client

import (
	"os"
	"syscall"
)

// killGroup ends whatever an engine has left running, as a wrapper script may.
func killGroup(leader *os.Process) { syscall.Kill(-leader.Pid, syscall.SIGKILL) }

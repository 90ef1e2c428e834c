//go:build !unix

package client

import (
	"os"
	"os/exec"
)

// Here an engine that outlives us, or its wrapper, leaves at the end of its input.

func confine(*exec.Cmd) {}

func killGroup(*os.Process) {}

package client

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

// maxLineBytes is far above the longest principal variation.
const maxLineBytes = 1 << 20

// quitGrace is how long an engine may take to leave before it is killed.
const quitGrace = time.Second

// process is an engine's program and its pipes.
type process struct {
	command *exec.Cmd
	stdin   io.WriteCloser
	stdout  io.ReadCloser
	lines   *bufio.Scanner
}

func startProcess(command []string, stderr io.Writer) (*process, error) {
	if len(command) == 0 {
		return nil, errors.New("the engine's command is empty")
	}
	p := &process{command: exec.Command(command[0], command[1:]...)}
	p.command.Stderr = stderr
	p.command.WaitDelay = quitGrace
	var err error
	if p.stdin, err = p.command.StdinPipe(); err != nil {
		return nil, err
	}
	if p.stdout, err = p.command.StdoutPipe(); err != nil {
		return nil, err
	}
	p.lines = bufio.NewScanner(p.stdout)
	p.lines.Buffer(nil, maxLineBytes)
	return p, p.command.Start()
}

// exchange sends commands, then hands the words of each line to hear until it
// returns true. If ctx ends first, the process is killed.
func (p *process) exchange(ctx context.Context, commands []string, hear func(words []string) (done bool)) error {
	defer context.AfterFunc(ctx, p.kill)()
	err := p.send(commands...)
	for err == nil && p.lines.Scan() {
		if words := strings.Fields(p.lines.Text()); len(words) > 0 && hear(words) {
			return nil
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if errors.Is(p.lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("the engine wrote a line of more than %d bytes", maxLineBytes)
	}
	return ErrExited
}

func (p *process) send(commands ...string) error {
	_, err := io.WriteString(p.stdin, strings.Join(commands, "\n")+"\n")
	return err
}

// kill closes the pipes too, which a wrapper script's child may hold open.
// Each call fails only when its work is done already.
func (p *process) kill() {
	p.command.Process.Kill()
	p.stdin.Close()
	p.stdout.Close()
}

// close asks the engine to leave and waits until it has. How it left no longer
// matters to anyone.
func (p *process) close() {
	timer := time.AfterFunc(quitGrace, p.kill)
	defer timer.Stop()
	p.send("quit")
	p.stdin.Close()
	p.command.Wait()
}

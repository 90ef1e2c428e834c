package client

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
)

const (
	// maxLineBytes is far above the longest principal variation.
	maxLineBytes = 1 << 20

	// maxAnswerBytes is far above all that an engine says in one long search.
	maxAnswerBytes = 8 << 20

	// quitGrace is how long an engine may take to leave before it is killed.
	quitGrace = time.Second
)

// process is an engine's program and its pipes.
type process struct {
	command *exec.Cmd
	stdin   io.WriteCloser
	stdout  *os.File
	lines   *bufio.Scanner
	ended   chan struct{}

	heard   atomic.Int64 // lines so far
	unready atomic.Int64 // isready commands that await their answers
}

func startProcess(config Config) (*process, error) {
	if len(config.Command) == 0 {
		return nil, errors.New("the engine's command is empty")
	}
	p := &process{command: exec.Command(config.Command[0], config.Command[1:]...), ended: make(chan struct{})}
	p.command.Dir = config.Dir
	p.command.Stderr = config.Stderr
	p.command.WaitDelay = quitGrace
	confine(p.command)

	// Wait would close a StdoutPipe, and lose the last words of an engine that exits.
	stdout, writeEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer writeEnd.Close()
	p.stdout, p.command.Stdout = stdout, writeEnd
	p.lines = bufio.NewScanner(stdout)
	p.lines.Buffer(nil, maxLineBytes)

	if p.stdin, err = p.command.StdinPipe(); err == nil {
		started := make(chan error)
		go p.run(config.PrepareThread, started)
		err = <-started
	}
	if err != nil {
		stdout.Close()
		return nil, err
	}
	return p, nil
}

// run keeps a thread for as long as the process lasts, because Linux ties a child
// to the thread that started it. The thread ends with the goroutine.
func (p *process) run(prepareThread func(), started chan<- error) {
	defer close(p.ended)
	runtime.LockOSThread()
	if prepareThread != nil {
		prepareThread()
	}
	err := p.command.Start()
	started <- err
	if err == nil {
		p.command.Wait() // how it left no longer matters to anyone
		killGroup(p.command.Process)
	}
}

// exchange sends commands, then hands the words of each line to hear until it
// returns true. If ctx ends first, the process is killed.
func (p *process) exchange(ctx context.Context, commands []string, hear func(words []string) (done bool)) error {
	p.post(ctx, commands...)
	return p.listen(ctx, hear)
}

// post is send for an engine that may have stopped reading.
func (p *process) post(ctx context.Context, commands ...string) {
	defer context.AfterFunc(ctx, p.kill)()
	p.send(commands...)
}

// send may be called while another goroutine listens, which notices any failure.
func (p *process) send(commands ...string) {
	for _, command := range commands {
		if command == "isready" {
			p.unready.Add(1)
		}
	}
	io.WriteString(p.stdin, strings.Join(commands, "\n")+"\n")
}

func (p *process) listen(ctx context.Context, hear func(words []string) (done bool)) error {
	defer context.AfterFunc(ctx, p.kill)()
	size, lastWords := 0, ""
	for size <= maxAnswerBytes && p.lines.Scan() {
		line := p.lines.Text()
		size += len(line) + len("\n")
		words := strings.Fields(line)
		if len(words) == 0 {
			continue
		}
		p.heard.Add(1)
		if !mentionsError(lastWords) {
			lastWords = line // an engine's first complaint names the cause
		}
		if words[0] == "readyok" && p.unready.Load() > 0 {
			p.unready.Add(-1)
		}
		if hear(words) {
			return nil
		}
	}
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case size > maxAnswerBytes || errors.Is(p.lines.Err(), bufio.ErrTooLong):
		p.kill()
		return ErrFlood
	case lastWords != "":
		return fmt.Errorf("%w after writing %.200q", ErrExited, lastWords)
	default:
		return ErrExited
	}
}

func mentionsError(line string) bool {
	return strings.Contains(line, "ERROR") || strings.Contains(line, "error")
}

// kill closes the pipes too, which a wrapper script's child may hold open.
// Each call fails only when its work is done already.
func (p *process) kill() {
	p.command.Process.Kill()
	p.stdin.Close()
	p.stdout.Close()
}

// close asks the engine to leave and waits until it has.
func (p *process) close() {
	timer := time.AfterFunc(quitGrace, p.kill)
	defer timer.Stop()
	p.send("quit")
	p.stdin.Close()
	<-p.ended
	p.stdout.Close()
}

// Package external makes another program's engine usable in place of our own. It
// starts, restarts and stops the processes, has our rules check all that they say,
// and puts their scores on our scale.
package external

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/client"
)

// Timing says how long a program is waited for.
type Timing struct {
	Greeting time.Duration // for its first answer
	Start    time.Duration // until it has loaded its files and is ready
	Answer   time.Duration // to "stop" or "isready"
	Idle     time.Duration // before an unused process is stopped
}

var usualTiming = Timing{Greeting: 10 * time.Second, Start: 30 * time.Second, Answer: 3 * time.Second, Idle: 5 * time.Minute}

// defaults hold where an engine has the option, and nobody has set it.
var defaults = []client.Option{
	{Name: "Threads", Value: "1"},     // the one slot that it is lent
	{Name: "OwnBook", Value: "false"}, // a book's move has no score
	{Name: "usebook", Value: "false"}, // the same in UCCI
	{Name: "Contempt", Value: "0"},    // or each side in turn would seem to stand better
}

// Config describes a program.
type Config struct {
	Name    string   // the only word about it that users see
	Command []string // a file or a name in PATH, and any arguments

	// Options are set in each process. "Protocol" is ours, and settles uci or ucci.
	Options []client.Option

	OnFailure     func(*Failure) // may be nil
	PrepareThread func()         // as in client.Config
	Timing        Timing         // the usual one if zero
}

// Program is an engine that has been found to start. It is safe for concurrent use.
type Program struct {
	Name    string
	Threads int // that each of its searches keeps busy

	config    client.Config
	timing    Timing
	onFailure func(*Failure)
	mostLines int
	ranks     atomic.Int64  // a client.Ranks, once a process has shown it
	scale     atomic.Uint64 // the bits of a float64; zero until it is measured

	life context.Context
	end  context.CancelFunc

	mu        sync.Mutex
	searchers []*Searcher
}

// Open finds the program, and checks that it speaks a protocol and takes the
// options. It leaves no process running.
func Open(ctx context.Context, config Config) (*Program, error) {
	p := &Program{Name: config.Name, Threads: 1, timing: config.Timing, onFailure: config.OnFailure}
	if p.timing == (Timing{}) {
		p.timing = usualTiming
	}
	path, folder, err := locate(config.Command[0])
	if err != nil {
		return nil, err
	}
	p.config = client.Config{
		Command:       append([]string{path}, config.Command[1:]...),
		Dir:           folder,
		Defaults:      defaults,
		Patience:      p.timing.Answer,
		PrepareThread: config.PrepareThread,
	}
	protocol := p.takeOptions(config.Options)
	if err := p.settleProtocol(ctx, protocol); err != nil {
		return nil, err
	}
	if err := p.tryOptions(ctx); err != nil {
		return nil, err
	}
	p.life, p.end = context.WithCancel(context.WithoutCancel(ctx))
	return p, nil
}

// locate returns the program's absolute path, and the folder in which it really
// lies. It runs there, because engines look there for their networks.
func locate(name string) (path, folder string, err error) {
	file, err := filepath.Abs(name)
	if err != nil {
		return "", "", err
	}
	path, err = exec.LookPath(file)
	if err != nil && name == filepath.Base(name) {
		if inPath, notThere := exec.LookPath(name); notThere == nil {
			path, err = inPath, nil
		}
	}
	switch _, unseen := os.Stat(file); {
	case err != nil && errors.Is(unseen, fs.ErrNotExist) && hasArguments(name):
		return "", "", fmt.Errorf("there is no program %s; to pass arguments, name a script that does so", name)
	case err != nil && errors.Is(unseen, fs.ErrNotExist):
		return "", "", fmt.Errorf("there is no program %s", name)
	case err != nil:
		return "", "", fmt.Errorf("%s cannot be run: %w", name, errors.Unwrap(err))
	}
	target, err := filepath.EvalSymlinks(path)
	return path, filepath.Dir(target), err
}

func hasArguments(name string) bool {
	first, _, more := strings.Cut(name, " ")
	_, err := exec.LookPath(first)
	return more && err == nil
}

func (p *Program) takeOptions(options []client.Option) (protocol string) {
	for _, option := range options {
		if option.Is("Protocol") {
			protocol = strings.ToLower(option.Value)
			continue
		}
		if option.Is("Threads") {
			threads, _ := strconv.Atoi(option.Value) // the client refuses any other value
			p.Threads = max(threads, 1)
		}
		p.config.Options = append(p.config.Options, option)
	}
	return protocol
}

func (p *Program) settleProtocol(ctx context.Context, chosen string) (err error) {
	if chosen == "uci" || chosen == "ucci" {
		p.config.UCCI = chosen == "ucci"
		return nil
	}
	if chosen != "" {
		return fmt.Errorf("the option Protocol takes uci or ucci, not %q", chosen)
	}
	silence := fmt.Errorf("it answered neither within %v", p.timing.Greeting)
	ctx, cancel := context.WithTimeoutCause(ctx, p.timing.Greeting, silence)
	defer cancel()
	config, complaint := p.config, &firstWords{}
	config.Stderr = complaint
	if p.config.UCCI, err = client.NeedsUCCI(ctx, config); err != nil {
		return fmt.Errorf("%s is no UCI or UCCI engine: %w%s", config.Command[0], err, complaint)
	}
	return nil
}

func (p *Program) tryOptions(ctx context.Context) error {
	ctx, cancel := context.WithTimeoutCause(ctx, p.timing.Start, client.ErrHung)
	defer cancel()
	config, complaint := p.config, &firstWords{}
	config.Stderr, config.Ranks = complaint, client.RanksFrom0 // it is not asked to search
	process, err := client.Start(ctx, config)
	if err != nil {
		return fmt.Errorf("%w%s", err, complaint)
	}
	defer process.Close()
	p.mostLines = max(process.Most("MultiPV"), 1)
	return nil
}

// TryFirstMove reports whether the program can find a move at the start of a game.
// One that lacks its network, or plays another game, fails here.
func (p *Program) TryFirstMove() error {
	process, err := p.start()
	if err == nil {
		process.Close()
	}
	return err
}

func (p *Program) start() (*client.Engine, error) {
	ctx, cancel := context.WithTimeoutCause(p.life, p.timing.Start, client.ErrHung)
	defer cancel()
	config := p.config
	config.Ranks = client.Ranks(p.ranks.Load())
	process, err := client.Start(ctx, config)
	if err == nil {
		p.ranks.Store(int64(process.Ranks()))
	}
	return process, err
}

// NewSearcher returns a searcher, which starts its process when it is first used.
func (p *Program) NewSearcher() *Searcher {
	p.mu.Lock()
	defer p.mu.Unlock()
	searcher := &Searcher{program: p}
	p.searchers = append(p.searchers, searcher)
	return searcher
}

// Close ends every search and process, and waits for them.
func (p *Program) Close() {
	p.end()
	p.mu.Lock()
	searchers := slices.Clone(p.searchers)
	p.mu.Unlock()
	for _, searcher := range searchers {
		searcher.rest()
	}
}

// firstWords keeps the start of a program's standard error, which often says why it left.
type firstWords struct{ text []byte }

func (w *firstWords) Write(data []byte) (int, error) {
	const kept = 300
	w.text = append(w.text, data[:min(len(data), kept-len(w.text))]...)
	return len(data), nil
}

func (w *firstWords) String() string {
	if len(w.text) == 0 {
		return ""
	}
	line, _, _ := strings.Cut(strings.TrimSpace(string(w.text)), "\n")
	return fmt.Sprintf("; it complained %q", line)
}

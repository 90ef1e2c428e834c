// Package client drives another program that speaks UCI or UCCI.
package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// The ways in which an engine can fail to answer.
var (
	ErrExited = errors.New("the engine exited")
	ErrHung   = errors.New("the engine stopped answering")
	ErrFlood  = errors.New("the engine wrote far more than any answer needs")

	ErrNotXiangqi = errors.New("that is no xiangqi move")
)

// firstMoveTime is when an engine that ignores a limit of depth is told to stop.
const firstMoveTime = 2 * time.Second

// Config says how to start an engine.
type Config struct {
	Command []string
	Dir     string // the working folder; ours if empty
	UCCI    bool
	Ranks   Ranks
	Options []Option
	Stderr  io.Writer // nil discards the engine's standard error

	// Defaults are set before Options, but only those that the engine declares.
	Defaults []Option
	// Patience is how long a searching engine may take to answer "stop" or
	// "isready" before it is killed; zero for ever.
	Patience time.Duration
	// PrepareThread, if not nil, runs on the thread that starts the process, which
	// inherits its priority.
	PrepareThread func()
}

// Engine is a running engine, for one goroutine at a time. When a method's
// context ends, the engine is killed; after any error only Close is of use.
type Engine struct {
	Name string // as the engine gives it

	process  *process
	ucci     bool
	ranks    Ranks
	patience time.Duration
	declared map[string]declaration // by optionKey
}

// Start runs an engine, sets its options and waits until it is ready.
func Start(ctx context.Context, config Config) (*Engine, error) {
	p, err := startProcess(config)
	if err != nil {
		return nil, err
	}
	e := &Engine{
		Name:     config.Command[0],
		process:  p,
		ucci:     config.UCCI,
		ranks:    config.Ranks,
		patience: config.Patience,
		declared: map[string]declaration{},
	}
	if err := e.introduce(ctx, config); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// Close ends the engine's process.
func (e *Engine) Close() { e.process.close() }

// Ranks returns the engine's way of numbering the ranks.
func (e *Engine) Ranks() Ranks { return e.ranks }

func (e *Engine) introduce(ctx context.Context, config Config) error {
	if err := e.greet(ctx); err != nil {
		return err
	}
	var options []Option
	if slices.Contains(e.declared[optionKey("UCI_Variant")].choices(), "xiangqi") {
		options = append(options, Option{"UCI_Variant", "xiangqi"})
	}
	for _, option := range config.Defaults {
		if declared, found := e.declared[optionKey(option.Name)]; found && declared.check(option.Value) == nil {
			options = append(options, option)
		}
	}
	options = append(options, config.Options...)
	if e.countsMilliseconds() && e.ucci {
		options = append(options, Option{"usemillisec", "true"})
	}
	if err := e.Set(ctx, options...); err != nil {
		return err
	}
	if e.ranks == DetectRanks {
		return e.detectRanks(ctx)
	}
	return nil
}

func (e *Engine) greet(ctx context.Context) error {
	greeting := "uci"
	if e.ucci {
		greeting = "ucci"
	}
	err := e.process.exchange(ctx, []string{greeting}, func(words []string) bool {
		typeAt := slices.Index(words, "type")
		switch {
		case len(words) > 2 && words[0] == "id" && words[1] == "name":
			e.Name = strings.Join(words[2:], " ")
		case words[0] == "option" && typeAt > 1:
			name := strings.TrimPrefix(strings.Join(words[1:typeAt], " "), "name ")
			e.declared[optionKey(name)] = declaration{name, words[typeAt:]}
		}
		return words[0] == greeting+"ok"
	})
	if err != nil {
		return fmt.Errorf("waiting for %sok: %w", greeting, err)
	}
	return nil
}

func (e *Engine) countsMilliseconds() bool {
	_, declared := e.declared["usemillisec"]
	return !e.ucci || declared
}

// Ready returns when the engine is idle, and all that it has written is read.
func (e *Engine) Ready(ctx context.Context) error { return e.sendAndWait(ctx) }

// sendAndWait returns when the engine has dealt with the commands, or has
// objected to one.
func (e *Engine) sendAndWait(ctx context.Context, commands ...string) error {
	var objection error
	err := e.process.exchange(ctx, append(commands, "isready"), func(words []string) bool {
		if reason, isError := strings.CutPrefix(strings.Join(words, " "), "info string error: "); isError {
			objection = errors.New(reason)
		}
		return words[0] == "readyok" && e.process.unready.Load() == 0
	})
	return errors.Join(err, objection)
}

// NewGame makes the engine forget its earlier searches.
func (e *Engine) NewGame(ctx context.Context) error {
	if e.ucci {
		return e.sendAndWait(ctx, "setoption newgame")
	}
	return e.sendAndWait(ctx, "ucinewgame")
}

// detectRanks asks for a first move, which is legal in just one way of counting.
func (e *Engine) detectRanks(ctx context.Context) error {
	start := xiangqi.Start()
	reply, err := e.Search(ctx, xiangqi.NewGame(start, xiangqi.Rules{}), Limits{Depth: 1, StopAfter: firstMoveTime})
	if err != nil {
		return err
	}
	for _, ranks := range []Ranks{RanksFrom0, RanksFrom1} {
		if move, err := ranks.parse(reply.MoveText); err == nil && start.IsLegal(move) {
			e.ranks = ranks
			return nil
		}
	}
	return fmt.Errorf("%s opens with %.40q: %w", e.Name, reply.MoveText, ErrNotXiangqi)
}

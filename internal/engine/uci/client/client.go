// Package client drives another program that speaks UCI or UCCI.
package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// ErrExited means that the engine ended while it owed an answer.
var ErrExited = errors.New("the engine exited")

// Config says how to start an engine.
type Config struct {
	Command []string
	UCCI    bool
	Ranks   Ranks
	Options []Option
	Stderr  io.Writer // nil discards the engine's standard error
}

// Option is a setting that the engine declares. A button has no value.
type Option struct{ Name, Value string }

// Engine is a running engine, for one goroutine at a time. When a method's
// context ends, the engine is killed; after any error only Close is of use.
type Engine struct {
	Name string // as the engine gives it

	process *process
	ucci    bool
	ranks   Ranks
	// declared holds the words that follow each option's name, by lower-case name.
	declared map[string][]string
}

// Start runs an engine, sets its options and waits until it is ready.
func Start(ctx context.Context, config Config) (*Engine, error) {
	p, err := startProcess(config.Command, config.Stderr)
	if err != nil {
		return nil, err
	}
	e := &Engine{
		Name:     config.Command[0],
		process:  p,
		ucci:     config.UCCI,
		ranks:    config.Ranks,
		declared: map[string][]string{},
	}
	if err := e.introduce(ctx, config.Options); err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// Close ends the engine's process.
func (e *Engine) Close() { e.process.close() }

func (e *Engine) introduce(ctx context.Context, options []Option) error {
	if err := e.greet(ctx); err != nil {
		return err
	}
	if slices.Contains(e.declared["uci_variant"], "xiangqi") {
		options = slices.Insert(slices.Clone(options), 0, Option{"UCI_Variant", "xiangqi"})
	}
	if e.countsMilliseconds() && e.ucci {
		options = append(slices.Clone(options), Option{"usemillisec", "true"})
	}
	var commands []string
	for _, option := range options {
		// An engine ignores a misspelt option, and the match would test nothing.
		if _, known := e.declared[strings.ToLower(option.Name)]; !known {
			return fmt.Errorf("%s has no option %q", e.Name, option.Name)
		}
		commands = append(commands, e.setOptionCommand(option))
	}
	if err := e.sendAndWait(ctx, commands...); err != nil {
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
			e.declared[strings.ToLower(name)] = words[typeAt:]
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

func (e *Engine) setOptionCommand(option Option) string {
	switch {
	case e.ucci:
		return strings.TrimSpace("setoption " + option.Name + " " + option.Value)
	case option.Value == "":
		return "setoption name " + option.Name
	default:
		return "setoption name " + option.Name + " value " + option.Value
	}
}

// sendAndWait returns when the engine has dealt with the commands, or has
// objected to one.
func (e *Engine) sendAndWait(ctx context.Context, commands ...string) error {
	var objection error
	err := e.process.exchange(ctx, append(commands, "isready"), func(words []string) bool {
		if reason, isError := strings.CutPrefix(strings.Join(words, " "), "info string error: "); isError {
			objection = errors.New(reason)
		}
		return words[0] == "readyok"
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
	reply, err := e.Search(ctx, xiangqi.NewGame(start, xiangqi.Rules{}), Limits{Depth: 1})
	if err != nil {
		return err
	}
	for _, ranks := range []Ranks{RanksFrom0, RanksFrom1} {
		if move, err := ranks.parse(reply.MoveText); err == nil && start.IsLegal(move) {
			e.ranks = ranks
			return nil
		}
	}
	return fmt.Errorf("%s opens with %q, which is no xiangqi move", e.Name, reply.MoveText)
}

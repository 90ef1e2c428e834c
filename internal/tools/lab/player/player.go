// Package player describes, in command-line flags, an engine under measurement.
package player

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/client"
)

// Patience is how long an engine may stay silent, beyond any time that it was
// given, before it counts as hung.
const Patience = 3 * time.Minute

// Settings are an engine's options and limits.
type Settings struct {
	Options  []string      `name:"option" sep:"none" placeholder:"NAME=VALUE" help:"Set an engine option. Repeatable." json:"options,omitempty"`
	Nodes    int64         `help:"Nodes a move." json:"nodes,omitempty"`
	Depth    int           `help:"Depth a move." json:"depth,omitempty"`
	MoveTime time.Duration `help:"Time a move, such as 100ms." json:"move_time,omitempty"`
	Clock    Clock         `placeholder:"BASE+INC" help:"A real clock in seconds, such as 10+0.1." json:"clock,omitzero"`
	UCCI     bool          `name:"ucci" help:"Speak UCCI instead of UCI." json:"ucci,omitempty"`
	Ranks    string        `enum:",0-9,1-10" default:"" placeholder:"0-9|1-10" help:"How the engine numbers ranks. Detected by default." json:"ranks,omitempty"`
}

// Over returns one engine's settings laid over those that all share. A limit
// of its own replaces all shared limits.
func (s Settings) Over(shared Settings) Settings {
	if !s.HasLimit() {
		s.Nodes, s.Depth, s.MoveTime, s.Clock = shared.Nodes, shared.Depth, shared.MoveTime, shared.Clock
	}
	s.Options = slices.Concat(shared.Options, s.Options)
	s.UCCI = s.UCCI || shared.UCCI
	s.Ranks = cmp.Or(s.Ranks, shared.Ranks)
	return s
}

// HasLimit reports whether a search with these settings ends by itself.
func (s Settings) HasLimit() bool {
	return s.Nodes > 0 || s.Depth > 0 || s.MoveTime > 0 || s.Clock.Base > 0
}

// Limits returns the limits of a game's first move.
func (s Settings) Limits() client.Limits {
	clock := client.Clock{Remaining: s.Clock.Base, Increment: s.Clock.Increment}
	return client.Limits{Nodes: s.Nodes, Depth: s.Depth, MoveTime: s.MoveTime, Clock: clock, OpponentClock: clock}
}

// Clock is a time control.
type Clock struct{ Base, Increment time.Duration }

// UnmarshalText reads seconds, as "60" or "10+0.1".
func (c *Clock) UnmarshalText(text []byte) error {
	base, increment, _ := strings.Cut(string(text), "+")
	var baseErr, incrementErr error
	c.Base, baseErr = time.ParseDuration(base + "s")
	c.Increment, incrementErr = time.ParseDuration(cmp.Or(increment, "0") + "s")
	// "5m" would otherwise pass as five milliseconds.
	hasUnit := strings.Trim(base+increment, "0123456789.") != ""
	if baseErr != nil || incrementErr != nil || hasUnit || c.Base <= 0 {
		return fmt.Errorf("%q is not a clock in seconds, such as 10+0.1", text)
	}
	return nil
}

// MarshalText writes what UnmarshalText reads.
func (c Clock) MarshalText() ([]byte, error) {
	base := strconv.FormatFloat(c.Base.Seconds(), 'f', -1, 64)
	return []byte(base + "+" + strconv.FormatFloat(c.Increment.Seconds(), 'f', -1, 64)), nil
}

// Player is an engine's command with its settings.
type Player struct {
	Command string `json:"command"` // a path, or a program and its arguments
	// Arguments follow the command as they are.
	Arguments []string `json:"arguments,omitempty"`
	Settings
}

// With returns the player with one more option, written NAME=VALUE.
func (p Player) With(option string) Player {
	p.Options = append(slices.Clip(p.Options), option)
	return p
}

// Words splits the command at spaces, unless the whole of it names a file.
func (p Player) Words() []string {
	if _, err := os.Stat(p.Command); err == nil {
		return append([]string{p.Command}, p.Arguments...)
	}
	return append(strings.Fields(p.Command), p.Arguments...)
}

// Start runs the engine and sets its options.
func (p Player) Start(ctx context.Context) (*client.Engine, error) {
	if !p.HasLimit() {
		return nil, errors.New(p.Command + " needs a limit: --nodes, --depth, --move-time or --clock")
	}
	config := client.Config{Command: p.Words(), UCCI: p.UCCI, Stderr: os.Stderr}
	switch p.Ranks {
	case "0-9":
		config.Ranks = client.RanksFrom0
	case "1-10":
		config.Ranks = client.RanksFrom1
	}
	for _, option := range p.Options {
		name, value, _ := strings.Cut(option, "=")
		config.Options = append(config.Options, client.Option{Name: name, Value: value})
	}
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	engine, err := client.Start(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("starting %s: %w", p.Command, err)
	}
	return engine, nil
}

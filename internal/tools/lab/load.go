package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/load"
)

func init() {
	register("load", "Start the site on loopback, play many games on it, and check what it stored.", &loadCommand{})
}

type loadCommand struct {
	Program  string        `arg:"" help:"The chuhe binary to run."`
	DB       string        `name:"db" placeholder:"FILE|URL" help:"A scratch database, which gets many guests and games. A temporary SQLite file by default."`
	Nodes    int           `default:"1" help:"Copies of the site to run."`
	Games    int           `default:"4800" help:"Games in progress at once, each with four sockets."`
	Pages    bool          `default:"true" negatable:"" help:"Have each player load the game's page, hold their own socket of events and fetch their news, as a browser does. Without it, a game has two sockets."`
	Rated    bool          `help:"Register the players, play rated games and check the ratings. Each registration hashes a password."`
	Hints    int           `help:"Further players who ask the engine for hints without pause."`
	Plies    int           `default:"100" help:"Moves after which a game is resigned and another begun."`
	Rate     int           `default:"2000" help:"Moves a second, over all games."`
	WarmUp   time.Duration `default:"3s" help:"How long to play before measuring."`
	Duration time.Duration `default:"30s" help:"How long to measure."`
	Kills    int           `help:"Instead of measuring, kill and restart a node so many times."`

	Event      string `enum:",arena,swiss" default:"" placeholder:"arena|swiss" help:"Let an event pair the players, who are twice as many as --games, and recount its standings."`
	Spectators int    `default:"10" help:"People who follow the event."`
}

func (c *loadCommand) Run(ctx context.Context) error {
	debug.SetGCPercent(1000) // or the players' own pauses would count against the site
	if c.DB == "" {
		folder, err := os.MkdirTemp("", "chuhe-load-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(folder)
		c.DB = filepath.Join(folder, "chuhe.db")
	}
	report, err := load.Run(ctx, load.Config{
		Program:  c.Program,
		Database: c.DB,
		Nodes:    c.Nodes,
		Games:    c.Games,
		Pages:    c.Pages,
		Rated:    c.Rated,
		Hints:    c.Hints,
		Plies:    c.Plies,
		Rate:     c.Rate,
		WarmUp:   c.WarmUp,
		Duration: c.Duration,
		Kills:    c.Kills,
		Log:      os.Stderr,

		Event:      load.Format(c.Event),
		Spectators: c.Spectators,
	})
	if err != nil {
		return err
	}
	report.Print(os.Stdout)
	return errors.Join(report.Faults[:min(len(report.Faults), 10)]...)
}

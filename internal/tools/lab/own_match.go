package main

import (
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/match"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/openings"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/player"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// ownMatch holds the flags of a match between two settings of this program's engine.
type ownMatch struct {
	Nodes    int64         `default:"3000" help:"Nodes a move."`
	MoveTime time.Duration `help:"Time a move instead, for sides that differ in speed."`
	Openings string        `type:"existingfile" placeholder:"FILE" help:"Moves or a FEN on each line. Random by default."`
}

func (m ownMatch) config() (config match.Config, err error) {
	if m.Nodes < 1 || m.MoveTime < 0 {
		return config, errors.New("the nodes and the time of a move must be positive")
	}
	settings := player.Settings{Nodes: m.Nodes, Options: []string{"Hash=4"}}
	if m.MoveTime > 0 {
		settings.Nodes, settings.MoveTime = 0, m.MoveTime
	}
	engine, err := ownEngine(settings)
	if err != nil {
		return config, err
	}
	config.Players = [2]player.Player{engine, engine}
	config.Adjudication = match.Adjudication{Enabled: true, WinScore: 700, WinPlies: 6, DrawScore: 20, DrawPlies: 16, DrawAfter: 50}
	if m.Openings != "" {
		config.Openings, err = openings.ReadFile(m.Openings, xiangqi.Rules{})
	}
	return config, err
}

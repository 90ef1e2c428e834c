package main

import (
	"context"
	"os"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/openings"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/player"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/speed"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func init() {
	register("speed", "Compare two engines' nodes a second, for 1s a position by default.", &speedCommand{})
}

type speedCommand struct {
	Engines   twoEngines `embed:""`
	Positions string     `type:"existingfile" placeholder:"FILE" help:"Moves or a FEN on each line. Those of bench by default."`
}

func (c *speedCommand) Run(ctx context.Context) error {
	positions, err := c.positions()
	if err != nil {
		return err
	}
	c.Engines.Both = c.Engines.Both.Over(player.Settings{MoveTime: time.Second})
	return speed.Run(ctx, c.Engines.players(), positions, os.Stdout)
}

func (c *speedCommand) positions() ([]*xiangqi.Game, error) {
	if c.Positions == "" {
		return openings.Read(strings.NewReader(uci.BenchPositions), xiangqi.Rules{})
	}
	return openings.ReadFile(c.Positions, xiangqi.Rules{})
}

package cli

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci"
)

type engineCommand struct {
	Command []string `arg:"" optional:"" help:"Run this one command and exit, such as: bench"`
}

func (c *engineCommand) Run(ctx context.Context, con *console) error {
	if len(c.Command) > 0 {
		return uci.Run(ctx, c.Command, con.out)
	}
	return uci.Serve(ctx, con.in, con.out)
}

package main

import (
	"context"
	"errors"
	"os"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/oracle"
)

func init() {
	register("oracle", "Compare our legal moves with those of ffish, on positions from random games.", &oracleCommand{})
}

type oracleCommand struct {
	Positions int    `default:"100000" help:"Distinct positions to compare."`
	Seed      uint64 `default:"1" help:"Chooses the games."`
}

func (c *oracleCommand) Run(ctx context.Context) error {
	if c.Positions < 1 || c.Positions > 5_000_000 {
		return errors.New("--positions must be from 1 to 5,000,000")
	}
	return oracle.Run(ctx, c.Positions, c.Seed, os.Stdout)
}

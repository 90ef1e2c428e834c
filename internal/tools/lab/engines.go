package main

import "github.com/chuhe-xiangqi/chuhe/internal/tools/lab/player"

// twoEngines are the arguments and flags of a command that compares engines.
type twoEngines struct {
	A string `arg:"" help:"Engine A: a program, or a program and its arguments in quotes."`
	B string `arg:"" help:"Engine B."`

	Both  player.Settings `embed:"" group:"Both engines"`
	OnlyA player.Settings `embed:"" prefix:"a." group:"Engine A alone"`
	OnlyB player.Settings `embed:"" prefix:"b." group:"Engine B alone"`
}

func (e *twoEngines) players() [2]player.Player {
	return [2]player.Player{
		{Command: e.A, Settings: e.OnlyA.Over(e.Both)},
		{Command: e.B, Settings: e.OnlyB.Over(e.Both)},
	}
}

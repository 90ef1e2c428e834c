package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// maxPerftDepth keeps the count of any position within 64 bits in practice.
const maxPerftDepth = 12

type perftCommand struct {
	FEN    *string `help:"The position; the standard start by default."`
	Divide bool    `help:"Also print the count after each first move."`
	Depth  int     `arg:"" help:"The number of plies, from 0 to 12."`
}

func (c *perftCommand) Validate() error {
	if c.Depth < 0 || c.Depth > maxPerftDepth {
		return fmt.Errorf("the depth must be from 0 to %d, not %d", maxPerftDepth, c.Depth)
	}
	return nil
}

func (c *perftCommand) Run(con *console) error {
	position, err := xiangqi.ParseFEN(fenOrStart(c.FEN))
	if err != nil {
		return err
	}
	if !c.Divide || c.Depth == 0 {
		_, err := fmt.Fprintln(con.out, position.Perft(c.Depth))
		return err
	}
	var total uint64
	for _, move := range sortedMoves(position.LegalMoves()) {
		next, err := position.Play(move)
		if err != nil {
			return err
		}
		nodes := next.Perft(c.Depth - 1)
		total += nodes
		fmt.Fprintf(con.out, "%v: %d\n", move, nodes)
	}
	_, err = fmt.Fprintln(con.out, total)
	return err
}

// sortedMoves returns the moves in alphabetical order, and never nil.
func sortedMoves(moves []xiangqi.Move) []xiangqi.Move {
	sorted := append([]xiangqi.Move{}, moves...)
	slices.SortFunc(sorted, func(a, b xiangqi.Move) int { return strings.Compare(a.String(), b.String()) })
	return sorted
}

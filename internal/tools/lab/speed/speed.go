// Package speed compares how many nodes a second two engines search.
package speed

import (
	"context"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/client"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/player"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// work is nodes searched and the time that the engine says they took.
type work struct {
	nodes int64
	time  time.Duration
}

func (w work) perSecond() float64 { return float64(w.nodes) / w.time.Seconds() }

// Run has the engines search each position in turn, so that a change in the
// machine's load reaches both, and writes their speeds.
func Run(ctx context.Context, players [2]player.Player, positions []*xiangqi.Game, out io.Writer) error {
	var engines [2]*client.Engine
	for index, p := range players {
		engine, err := p.Start(ctx)
		if err != nil {
			return err
		}
		defer engine.Close()
		engines[index] = engine
	}

	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(columns, "A: %s\nB: %s\nPosition\tA nodes/s\tB nodes/s\tA/B\t\n", engines[0].Name, engines[1].Name)
	row := func(label any, w [2]work) {
		a, b := w[0].perSecond(), w[1].perSecond()
		fmt.Fprintf(columns, "%v\t%.0f\t%.0f\t%.2f\t\n", label, a, b, a/b)
	}
	var total [2]work
	for i, game := range positions {
		var here [2]work
		for index, engine := range engines {
			reply, err := player.SearchAfresh(ctx, engine, game, players[index].Limits())
			if err != nil {
				return fmt.Errorf("%s, position %d: %w", engine.Name, i+1, err)
			}
			if reply.Nodes == 0 {
				return fmt.Errorf("%s reports no nodes for position %d", engine.Name, i+1)
			}
			here[index] = work{reply.Nodes, reply.NodesTime}
			total[index].nodes += reply.Nodes
			total[index].time += reply.NodesTime
		}
		row(i+1, here)
	}
	row("all", total)
	return columns.Flush()
}

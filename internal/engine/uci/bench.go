package uci

import (
	"context"
	_ "embed"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// BenchPositions lists openings, middlegames and endings, one FEN a line.
//
//go:embed bench.txt
var BenchPositions string

const (
	defaultBenchDepth = 12
	maxBenchDepth     = 64
	maxPerftDepth     = 12
)

// bench searches fixed positions on a fresh engine with default options, so
// that its node count changes only when the search or the evaluation does.
func (s *session) bench(args []string) error {
	depth := defaultBenchDepth
	if len(args) > 0 {
		var err error
		depth, err = strconv.Atoi(args[0])
		if err != nil || len(args) > 1 || depth < 1 || depth > maxBenchDepth {
			return fmt.Errorf("bench takes one depth from 1 to %d", maxBenchDepth)
		}
	}
	s.worker.start(&job{}, func() {
		if err := runBench(s.worker.ctx, depth, s.out); err != nil {
			s.out.problem(err)
		}
	})
	// Scripts send "bench" and "quit" together, and expect the count.
	s.worker.wait()
	return nil
}

func runBench(ctx context.Context, depth int, out *output) error {
	searcher := engine.New(engine.Options{})
	var nodes int64
	var elapsed time.Duration
	for i, fen := range strings.Split(strings.TrimSpace(BenchPositions), "\n") {
		start, err := xiangqi.ParseFEN(strings.TrimSpace(fen))
		if err != nil {
			return err
		}
		searcher.Reset()
		began := time.Now()
		result, err := searcher.Search(ctx, xiangqi.NewGame(start, xiangqi.Rules{}), engine.Limits{Depth: depth})
		if err != nil {
			return err
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		elapsed += time.Since(began)
		nodes += result.Nodes
		out.linef("position %d: %s after %d nodes", i+1, result.Move, result.Nodes)
	}
	out.linef("%d nodes %d nps", nodes, perSecond(nodes, elapsed))
	return nil
}

func (s *session) startPerft(depth float64) {
	if depth < 1 || depth > maxPerftDepth {
		s.out.problem(fmt.Errorf("go perft takes a depth from 1 to %d", maxPerftDepth))
		return
	}
	root, ranks := s.position.current, s.settings.ranks
	counting := &job{}
	s.worker.start(counting, func() {
		var total uint64
		for _, move := range root.LegalMoves() {
			count := perftAfter(counting.ctx, root, move, int(depth)-1)
			if counting.ctx.Err() != nil {
				s.out.line("info string perft stopped")
				return
			}
			s.out.linef("%s: %d", ranks.Format(move), count)
			total += count
		}
		s.out.linef("Nodes searched: %d", total)
	})
}

// perftAfter counts in slices short enough for "stop" to be felt at once.
func perftAfter(ctx context.Context, before xiangqi.Position, move xiangqi.Move, depth int) uint64 {
	const sliceDepth = 4
	after, err := before.Play(move)
	if err != nil || ctx.Err() != nil {
		return 0
	}
	if depth <= sliceDepth {
		return after.Perft(depth)
	}
	var total uint64
	for _, reply := range after.LegalMoves() {
		total += perftAfter(ctx, after, reply, depth-1)
	}
	return total
}

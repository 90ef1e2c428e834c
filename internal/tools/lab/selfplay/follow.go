package selfplay

import (
	"context"
	"errors"
	"os"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/gamefile"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/openings"
)

// Follow fills the file with the records' own games, each position scored by a
// search. Hindsight then follows a master's moves, which are better than a short
// search's. It ends with the records, or when the file is full.
func Follow(ctx context.Context, options Options) error {
	left, err := unscoredLines(options)
	if err != nil {
		return err
	}
	out, err := openOutput(options)
	if err != nil {
		return err
	}
	lines := make(chan line, len(left))
	for _, l := range left {
		lines <- l
	}
	close(lines)
	group, scoring := errgroup.WithContext(ctx)
	for range max(options.Threads, 1) {
		p := player{nodes: options.Nodes, searcher: search.New(options.Network, 1, 1), tables: options.Tables}
		group.Go(func() error {
			for l := range lines {
				if out.isFull() || !p.score(scoring, l) {
					break
				}
				if err := out.add(l.game); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return errors.Join(group.Wait(), out.file.Close(), ctx.Err())
}

// line is the later part of a record.
type line struct {
	record openings.Record
	game   *gamefile.Game
}

// unscoredLines returns the lines that the file lacks.
func unscoredLines(options Options) ([]line, error) {
	existing, err := gamefile.Read(options.Path)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	isScored := map[string]bool{}
	var game gamefile.Game
	for _, record := range existing.Records {
		if err := record.Decode(&game); err != nil {
			return nil, err
		}
		for i := range game.Plies {
			game.Plies[i].Score = 0
		}
		isScored[string(game.Record())] = true
	}
	return slices.DeleteFunc(linesOf(options.Records), func(l line) bool { return isScored[string(l.game.Record())] }), nil
}

// linesOf starts each game where it leaves the popular openings.
func linesOf(records []openings.Record) (lines []line) {
	const popular = 6
	visits := map[uint64]int{}
	for _, record := range records {
		task := search.NewTask(record.Game, nil)
		steps, first := task.History, 0
		for first < len(steps)-1 && (visits[steps[first].Hash] >= popular || len(steps)-first > gamefile.MaxPlies) {
			first++
		}
		game := &gamefile.Game{Result: record.Result}
		for i := first; i < len(steps)-1; i++ {
			visits[steps[i].Hash]++
			game.Plies = append(game.Plies, gamefile.Ply{Move: steps[i+1].Move})
		}
		for len(task.History) > first+1 {
			task.History.Unmake(&task.Position)
		}
		if game.Start = gamefile.Pack(&task.Position); len(game.Plies) > 0 {
			lines = append(lines, line{record, game})
		}
	}
	return lines
}

// score fills in a line's scores, and reports false if ctx ended first. It goes
// backwards, so that each search finds in the table what the master's move led to.
func (p *player) score(ctx context.Context, l line) bool {
	task := search.NewTask(l.record.Game, nil)
	task.Tables = p.tables
	for i := range slices.Backward(l.game.Plies) {
		task.History.Unmake(&task.Position)
		l.game.Plies[i].Score = forRed(task.Position.Turn(), p.search(ctx, &task).Score)
	}
	return ctx.Err() == nil
}

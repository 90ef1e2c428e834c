// Package mates measures how many mating problems an engine solves.
package mates

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/player"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Problem is a position in which the side to move has a recorded mate.
type Problem struct {
	FEN       string `json:"fen"`
	Solution  string `json:"solution"` // ICCS moves
	Title     string `json:"title"`
	AllChecks bool   `json:"all_checks"`

	position xiangqi.Position
}

func (p *Problem) plies() int { return len(strings.Fields(p.Solution)) }

// Read returns, from JSON lines of up to 64 KiB, the problems whose solution
// is all checks and at most maxPlies long.
func Read(r io.Reader, maxPlies int) ([]Problem, error) {
	var problems []Problem
	lines := bufio.NewScanner(r)
	number := 1
	for ; lines.Scan(); number++ {
		text := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\ufeff"))
		if text == "" {
			continue
		}
		var p Problem
		err := json.Unmarshal([]byte(text), &p)
		if err == nil && p.AllChecks && p.plies() <= maxPlies {
			p.position, err = xiangqi.ParseFEN(p.FEN)
			problems = append(problems, p)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("line %d: %w", number, err)
	}
	if len(problems) == 0 {
		return nil, errors.New("no problem is all checks and short enough")
	}
	return problems, nil
}

type count struct{ solved, tried int }

// Run gives each problem to the engine and writes the share that it solves,
// which means announcing a mate of any length and playing a legal move. The
// recorded lines are neither unique nor shortest, so they are not compared.
func Run(ctx context.Context, solver player.Player, problems []Problem, out io.Writer) error {
	engine, err := solver.Start(ctx)
	if err != nil {
		return err
	}
	defer engine.Close()
	limits := solver.Limits()
	limits.StopAtMate = true

	byPlies := map[int]count{}
	var spent time.Duration
	for _, p := range problems {
		reply, err := player.SearchAfresh(ctx, engine, xiangqi.NewGame(p.position, xiangqi.Rules{}), limits)
		if err != nil {
			return fmt.Errorf("%s: %w", p.FEN, err)
		}
		spent += reply.Elapsed
		c := byPlies[p.plies()]
		c.tried++
		if reply.Mate > 0 && reply.Garbled == nil && p.position.IsLegal(reply.Move) {
			c.solved++
		} else {
			fmt.Fprintf(out, "missed in %d plies, at depth %d: %s  %s\n", p.plies(), reply.Depth, p.FEN, p.Title)
		}
		byPlies[p.plies()] = c
	}
	return report(out, byPlies, spent)
}

func report(out io.Writer, byPlies map[int]count, spent time.Duration) error {
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(columns, "Plies\tSolved\tProblems\t")
	var total count
	for _, plies := range slices.Sorted(maps.Keys(byPlies)) {
		c := byPlies[plies]
		fmt.Fprintf(columns, "%d\t%d\t%d\t\n", plies, c.solved, c.tried)
		total.solved += c.solved
		total.tried += c.tried
	}
	fmt.Fprintf(columns, "solved %d of %d (%.1f%%) in %v\n",
		total.solved, total.tried, 100*float64(total.solved)/float64(total.tried), spent.Round(time.Millisecond))
	return columns.Flush()
}

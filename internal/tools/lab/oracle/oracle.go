// Package oracle compares our move generator with that of ffish, an independent
// implementation that runs in Node.js as a separate process.
package oracle

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

//go:embed ffish.cjs
var script string

// sample is a position with the move that its random game played there.
type sample struct {
	fen  string
	move string // "-" where there is none
	ours view
}

// view is what the two implementations must agree on.
type view struct {
	Legal string `json:"legal"` // sorted ICCS moves
	Check bool   `json:"check"`
	After string `json:"after"` // the placement after the move
}

// Run compares so many distinct positions from random games, and fails if any
// differs. The npm package ffish must be installed in or above the working folder.
func Run(ctx context.Context, positions int, seed uint64, out io.Writer) error {
	samples := playRandomGames(positions, rand.New(rand.NewPCG(seed, 0)))
	var questions, complaints bytes.Buffer
	for _, s := range samples {
		fmt.Fprintln(&questions, s.move, s.fen)
	}
	node := exec.CommandContext(ctx, "node", "--input-type=commonjs", "--eval", script)
	node.Stdin, node.Stderr = &questions, &complaints
	answers, err := node.Output()
	if err != nil {
		return fmt.Errorf("running ffish, which needs Node.js and \"npm ci\": %w\n%.1000s", err, &complaints)
	}
	return compare(samples, bytes.NewReader(answers), out)
}

// gamePlies is long enough for random play to reach sparse endings.
const gamePlies = 400

func playRandomGames(count int, random *rand.Rand) []sample {
	var samples []sample
	seen := map[uint64]bool{}
	position, ply := xiangqi.Start(), 0
	for len(samples) < count {
		s, next := playRandomMove(position, random)
		if !seen[position.Hash()] {
			seen[position.Hash()] = true
			samples = append(samples, s)
		}
		position, ply = next, ply+1
		if s.ours.Legal == "" || ply == gamePlies {
			position, ply = xiangqi.Start(), 0
		}
	}
	return samples
}

func playRandomMove(position xiangqi.Position, random *rand.Rand) (s sample, next xiangqi.Position) {
	moves := position.LegalMoves()
	// Sorted, so that a seed means the same games whatever the generator's order.
	slices.SortFunc(moves, func(a, b xiangqi.Move) int { return strings.Compare(a.String(), b.String()) })
	s = sample{fen: position.FEN(), move: "-"}
	s.ours.Legal = strings.Trim(fmt.Sprint(moves), "[]")
	s.ours.Check = position.InCheck()
	next = position
	if len(moves) > 0 {
		move := moves[random.IntN(len(moves))]
		s.move = move.String()
		// A wrongly refused move shows as a wrong placement.
		next, _ = position.Play(move)
	}
	s.ours.After, _, _ = strings.Cut(next.FEN(), " ")
	return s, next
}

func compare(samples []sample, answers io.Reader, out io.Writer) error {
	const mostShown = 10
	decoder := json.NewDecoder(answers)
	var differing, moves, checks, endings int
	for i, s := range samples {
		var theirs view
		if err := decoder.Decode(&theirs); err != nil {
			return fmt.Errorf("reading ffish's answer %d: %w", i+1, err)
		}
		if theirs != s.ours {
			differing++
			if differing <= mostShown {
				fmt.Fprintf(out, "%s, then %s\n  ours:  %+v\n  ffish: %+v\n", s.fen, s.move, s.ours, theirs)
			}
		}
		moves += len(strings.Fields(s.ours.Legal))
		if s.ours.Check {
			checks++
		}
		if s.ours.Legal == "" {
			endings++
		}
	}
	if differing > 0 {
		return fmt.Errorf("%d of %d positions differ from ffish", differing, len(samples))
	}
	_, err := fmt.Fprintf(out, "all %d positions agree with ffish: %d legal moves, %d in check, %d with no move\n",
		len(samples), moves, checks, endings)
	return err
}

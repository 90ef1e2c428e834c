package puzzle

import (
	"context"
	"errors"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Scores, in centipawns.
const (
	winning      = 330 // the solution must reach this
	notWinning   = 110 // and no other move may pass this
	doubtful     = 180 // or this at a second opinion, since scores wander
	stillWinning = 250 // at which the solution must reach this
)

const confirmNodes = 160_000

// A position must pass a search of each size, so most cost only the first.
const (
	glanceNodes = 800
	draftNodes  = 5_000
	verifyNodes = 80_000
	// roughNodes takes the place of verifyNodes where Confirms is to follow.
	roughNodes = 24_000
)

const (
	maxSteps = 5
	// minGain is the material that a puzzle without a mate must win, and
	// minLead is how far ahead that must leave the solver.
	minGain = 320
	minLead = 240
)

// Lender runs work with an engine that nobody else is using.
type Lender func(ctx context.Context, work func(enginepool.Searcher) error) error

// Own returns a Lender of one engine.
func Own(e enginepool.Searcher) Lender {
	return func(_ context.Context, work func(enginepool.Searcher) error) error { return work(e) }
}

// Miner finds puzzles. It borrows an engine for one short search at a time.
type Miner struct {
	Lend Lender
}

// Mine returns the puzzles in a game, whose moves must be legal.
func (m Miner) Mine(ctx context.Context, start xiangqi.Position, moves []xiangqi.Move) ([]Puzzle, error) {
	var found []Puzzle
	position, resume := start, 0
	for ply, move := range moves {
		before := position
		position = after(position, move)
		if ply < resume {
			continue
		}
		puzzle, err := m.examine(ctx, before, move)
		if err != nil {
			return found, err
		}
		if puzzle.Solution != nil {
			found = append(found, puzzle)
			// What follows is the same tactic, half played or still overlooked.
			resume = ply + len(puzzle.Solution) + 6
		}
	}
	return found, nil
}

// examine looks for a puzzle in the position that lead gives. Without one, it
// leaves the solution nil.
func (m Miner) examine(ctx context.Context, before xiangqi.Position, lead xiangqi.Move) (Puzzle, error) {
	puzzle, isFair := pose(before, lead)
	if !isFair {
		return puzzle, nil
	}
	line, err := m.glance(ctx, before, puzzle)
	if err != nil || line == nil {
		return puzzle, err
	}
	if puzzle.Solution, err = m.solve(ctx, puzzle.Start, draftNodes); err != nil || puzzle.Solution == nil {
		return puzzle, err
	}
	puzzle.Solution, err = m.solve(ctx, puzzle.Start, verifyNodes)
	return puzzle, err
}

// pose returns a puzzle that has no solution yet, and whether it could have one.
func pose(before xiangqi.Position, lead xiangqi.Move) (puzzle Puzzle, isFair bool) {
	start := after(before, lead)
	// A side that is far ahead has many ways to win, whatever a search says.
	if balance(start, start.Turn()) > minLead || hasNoMove(start) {
		return puzzle, false
	}
	return Puzzle{Start: withoutHistory(start), Lead: lead}, true
}

// glance returns the line by which the solver seems to win, or nil if there is
// none but to take back.
func (m Miner) glance(ctx context.Context, before xiangqi.Position, p Puzzle) ([]xiangqi.Move, error) {
	line, err := m.search(ctx, p.Start, glanceNodes)
	if err != nil || line.Score.Centipawns < winning || line.Score.Mate == 0 && takesBack(before, p.Lead, line.Moves[0]) {
		return nil, err
	}
	return line.Moves, nil
}

func takesBack(before xiangqi.Position, lead, answer xiangqi.Move) bool {
	return captures(before, lead) && answer.To == lead.To
}

// solve returns the line by which the side to move mates or wins material with
// one winning move at each step, or nil if there is none.
func (m Miner) solve(ctx context.Context, start xiangqi.Position, nodes int64) ([]xiangqi.Move, error) {
	if start.Perft(1) < 2 {
		return nil, nil // there is nothing to find
	}
	var solution []xiangqi.Move
	position, mating := start, false
	for step := range maxSteps {
		if mates := matesInOne(position); len(mates) > 0 {
			if step > 0 && !mating {
				return nil, nil // the defence would have given up material instead
			}
			if step == 0 {
				if alone, err := m.othersFail(ctx, position, nodes, mates...); !alone {
					return nil, err
				}
			}
			return append(solution, mates[0]), nil
		}
		best, err := m.search(ctx, position, nodes/4)
		if step == 0 {
			mating = best.Score.Mate > 0
		}
		if err != nil || best.Score.Centipawns < winning || mating != (best.Score.Mate > 0) || step+best.Score.Mate > maxSteps {
			return nil, err
		}
		move := best.Moves[0]
		if alone, err := m.othersFail(ctx, position, nodes, move); !alone {
			return nil, err
		}
		solution = append(solution, move)
		captured := captures(position, move)
		position = after(position, move)

		defence, err := m.search(ctx, position, nodes/4)
		if err != nil || defence.Score.Centipawns > -winning {
			return nil, err
		}
		reply := defence.Moves[0]
		position = after(position, reply)
		if captured && !mating && hasWonMaterial(start, position) && !position.InCheck() {
			return solution, nil
		}
		solution = append(solution, reply)
	}
	return nil, nil
}

// Confirms reports whether longer searches find no defence, and no second way to
// win at any step. It is for the puzzles of self-play, and those of an earlier engine.
func (m Miner) Confirms(ctx context.Context, p Puzzle) (bool, error) {
	positions := p.Positions()
	if !p.Mates() {
		defence, err := m.search(ctx, positions[1], confirmNodes/4)
		if err != nil || defence.Score.Centipawns > -stillWinning {
			return false, err
		}
	}
	for ply := 0; ply < len(p.Solution); ply += 2 {
		winners := matesInOne(positions[ply])
		if len(winners) > 0 && ply > 0 {
			break
		}
		other, err := m.search(ctx, positions[ply], confirmNodes, append(winners, p.Solution[ply])...)
		if errors.Is(err, engine.ErrNoMove) {
			continue
		}
		if err != nil || other.Score.Centipawns > doubtful {
			return false, err
		}
	}
	return true, nil
}

// gainToReach returns how much material a solution without a mate must win.
func gainToReach(start xiangqi.Position) int {
	return max(minGain, minLead-balance(start, start.Turn()))
}

func hasWonMaterial(start, now xiangqi.Position) bool {
	return balance(now, start.Turn())-balance(start, start.Turn()) >= gainToReach(start)
}

// othersFail reports whether only the given moves win.
func (m Miner) othersFail(ctx context.Context, position xiangqi.Position, nodes int64, winners ...xiangqi.Move) (bool, error) {
	other, err := m.search(ctx, position, nodes, winners...)
	if errors.Is(err, engine.ErrNoMove) {
		return true, nil
	}
	return err == nil && other.Score.Centipawns <= notWinning, err
}

// search takes a position without its history, as the solver sees it.
func (m Miner) search(ctx context.Context, position xiangqi.Position, nodes int64, exclude ...xiangqi.Move) (line engine.Line, err error) {
	game := xiangqi.NewGame(position, xiangqi.Rules{})
	err = m.Lend(ctx, func(e enginepool.Searcher) error {
		result, err := e.Search(ctx, game, engine.Limits{Nodes: nodes, Exclude: exclude})
		if err != nil {
			return err
		}
		line = result.Lines[0]
		return ctx.Err() // a search that was cut short proves nothing
	})
	return line, err
}

func matesInOne(position xiangqi.Position) (mates []xiangqi.Move) {
	for _, move := range position.LegalMoves() {
		if hasNoMove(after(position, move)) {
			mates = append(mates, move)
		}
	}
	return mates
}

// withoutHistory keeps the move limit out of a puzzle.
func withoutHistory(position xiangqi.Position) xiangqi.Position {
	setup := position.Setup()
	setup.QuietPlies = 0
	fresh, _ := setup.Position() // as valid as it was
	return fresh
}

package puzzle

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	selfPlayPlies = 110
	// No puzzle is looked for in a game's first plies, or just after another.
	openingPlies = 14
	restPlies    = 9

	// draftsPerPosition bounds the guesses that the engine is asked about.
	draftsPerPosition = 2
)

// A prospector looks for puzzles in the games of the engine against itself.
type prospector struct {
	Miner
	player *engine.Engine
	random *rand.Rand
	quotas *quotas
}

func newProspector(order Order) prospector {
	return prospector{
		Miner:  Miner{Lend: Own(engine.New(engine.Options{HashMB: 2}))},
		player: engine.New(engine.Options{HashMB: 1}),
		random: rand.New(rand.NewPCG(order.Seed, 0)),
		quotas: newQuotas(order.Known),
	}
}

// Order says how many puzzles to make, and for which set.
type Order struct {
	Count int
	Seed  uint64
	// Known is the set that is to grow.
	Known []Puzzle
}

// FromSelfPlay lets the engine's middle levels play each other until their games
// have filled an order, and passes each new puzzle to keep. It prefers the kinds
// and themes that the set is short of. The puzzles are still to be put to [Miner.Confirms].
func FromSelfPlay(ctx context.Context, order Order, keep func(Puzzle) error) error {
	p := newProspector(order)
	for count := order.Count; count > 0; {
		game, rest := xiangqi.NewGame(randomStart(p.random), xiangqi.Rules{}), openingPlies
		for ; isLively(game) && count > 0; rest-- {
			if rest <= 0 {
				puzzle, err := p.trySlips(ctx, game.Position())
				if err == nil && puzzle.Solution != nil {
					p.quotas.add(puzzle)
					count--
					rest, err = restPlies, keep(puzzle)
				}
				if err != nil {
					return err
				}
			}
			if err := playMove(ctx, p.player, game, p.random); err != nil {
				return err
			}
		}
	}
	return nil
}

// randomStart takes the same kinds of piece from both sides, so that games have
// boards from the full to the nearly bare.
func randomStart(random *rand.Rand) xiangqi.Position {
	for {
		setup, share := xiangqi.Start().Setup(), random.Float64()*0.8
		for _, point := range pointsOf(xiangqi.Start(), xiangqi.Red) {
			kind, odds := setup.Board[point].Kind(), share
			if valueAt(xiangqi.Start(), point) >= minorPiece {
				odds *= 0.7 // without them there are no tactics
			}
			if kind != xiangqi.General && random.Float64() < odds {
				opposite := xiangqi.Squares - 1 - point
				setup.Board[point], setup.Board[opposite] = xiangqi.NoPiece, xiangqi.NoPiece
			}
		}
		if setup.Board[xiangqi.NewSquare(4, 3)] == xiangqi.NoPiece {
			// With no soldiers between them, the generals would face each other.
			home, aside := xiangqi.NewSquare(4, 0), xiangqi.NewSquare(4, 1)
			advisor := xiangqi.NewSquare(3, 0)
			setup.Board[aside], setup.Board[advisor] = setup.Board[advisor], xiangqi.NoPiece
			if setup.Board[aside] == xiangqi.NoPiece {
				setup.Board[advisor], setup.Board[home] = setup.Board[home], xiangqi.NoPiece
			}
		}
		if start, err := setup.Position(); err == nil {
			return start
		}
	}
}

// trySlips looks for a puzzle after each move that a careless player might make.
// Without one, it leaves the solution nil.
func (p prospector) trySlips(ctx context.Context, position xiangqi.Position) (Puzzle, error) {
	slips, drafts := position.LegalMoves(), 0
	p.random.Shuffle(len(slips), func(i, j int) { slips[i], slips[j] = slips[j], slips[i] })
	for _, slip := range slips {
		guess, isFair := pose(position, slip)
		if !isFair || p.isOdd(position, slip) {
			continue
		}
		var err error
		if guess.Solution, err = p.guess(ctx, position, guess); err != nil {
			return Puzzle{}, err
		}
		if guess.Solution == nil || !p.quotas.want(guess) {
			continue
		}
		puzzle, err := p.verify(ctx, guess, p.quotas.want)
		if drafts++; err != nil || puzzle.Solution != nil || drafts == draftsPerPosition {
			return puzzle, err
		}
	}
	return Puzzle{}, nil
}

// isOdd turns down most moves of a general that is not in check, since they allow
// more puzzles than any others and people seldom make them.
func (p prospector) isOdd(position xiangqi.Position, slip xiangqi.Move) bool {
	const odds = 8
	return position.At(slip.From).Kind() == xiangqi.General && !position.InCheck() && p.random.IntN(odds) != 0
}

// guess returns a likely solution, or nil. The rules alone find most, at a small
// part of a search's cost.
func (p prospector) guess(ctx context.Context, before xiangqi.Position, puzzle Puzzle) ([]xiangqi.Move, error) {
	// Free pieces are so common, and a glance so dear, that most slips are passed over.
	const freePieceOdds, glanceOdds = 6, 60
	start := puzzle.Start
	if mate := mateByChecks(start); mate != nil {
		return mate, nil
	}
	if capture, gain := bestCapture(start, start.Turn()); gain >= gainToReach(start) {
		if takesBack(before, puzzle.Lead, capture) || p.random.IntN(freePieceOdds) != 0 {
			return nil, nil
		}
		return []xiangqi.Move{capture}, nil
	}
	if line := doubleStep(start); line != nil || p.random.IntN(glanceOdds) != 0 {
		return line, nil
	}
	line, err := p.glance(ctx, before, puzzle)
	return upToTheGain(start, line), err
}

// verify replaces a guessed solution by the real one, or by nil if there is none
// that is wanted.
func (p prospector) verify(ctx context.Context, puzzle Puzzle, want func(Puzzle) bool) (_ Puzzle, err error) {
	for _, nodes := range []int64{draftNodes / 2, roughNodes} {
		puzzle.Solution, err = p.solve(ctx, puzzle.Start, nodes)
		if err != nil || puzzle.Solution == nil || !want(puzzle) {
			return Puzzle{}, err
		}
	}
	return puzzle, nil
}

// playMove has the side that is ahead play worse, because only a close game
// has positions with just one way to win.
func playMove(ctx context.Context, player *engine.Engine, game *xiangqi.Game, random *rand.Rand) error {
	level := 5
	if balance(game.Position(), game.Position().Turn()) > minLead {
		level = 3
	}
	result, err := player.Search(ctx, game, engine.Limits{Level: level, Seed: random.Uint64()})
	if err != nil {
		return err
	}
	return errors.Join(game.Play(result.Move), ctx.Err())
}

// isLively reports whether a game goes on, and is close enough for puzzles.
func isLively(game *xiangqi.Game) bool {
	const rout = 1000
	lead := balance(game.Position(), xiangqi.Red)
	return game.Ply() < selfPlayPlies && game.Verdict().Result == xiangqi.Ongoing && max(lead, -lead) < rout
}

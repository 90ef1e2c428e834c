package puzzle

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	selfPlayPlies = 130
	// No puzzle is looked for in a game's first plies, or just after another.
	openingPlies = 14
	restPlies    = 9

	slipsPerPosition = 4
	// One in so many of the moves that are plainly bad is tried all the same.
	plainSlipOdds = 40
)

// A kind is a class of puzzle of which a set should not hold too many.
type kind struct {
	mates bool
	steps int // 3 stands for three or more
}

// maxShares are percentages. They add up to more than 100, so that the rarest
// kind does not decide how long the making of a set takes.
var maxShares = map[kind]int{
	{true, 1}: 14, {true, 2}: 25, {true, 3}: 25,
	{false, 1}: 12, {false, 2}: 32, {false, 3}: 25,
}

func kindOf(p Puzzle) kind { return kind{p.Mates(), min(p.Steps(), 3)} }

// FromSelfPlay lets the engine's middle levels play each other until their
// games have given count different puzzles, and passes each to keep.
func FromSelfPlay(ctx context.Context, count int, seed uint64, keep func(Puzzle) error) error {
	player := engine.New(engine.Options{HashMB: 1})
	random := rand.New(rand.NewPCG(seed, 0))
	kept, kinds := map[string]bool{}, map[kind]int{}
	miner := Miner{
		Lend: Own(engine.New(engine.Options{})),
		Wants: func(p Puzzle) bool {
			return !kept[p.ID()] && kinds[kindOf(p)]*100 < count*maxShares[kindOf(p)]
		},
	}
	for len(kept) < count {
		game, rest := xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{}), openingPlies
		for ; isLively(game) && len(kept) < count; rest-- {
			if rest <= 0 {
				puzzle, ok, err := miner.trySlips(ctx, game.Position(), random)
				if ok {
					kept[puzzle.ID()] = true
					kinds[kindOf(puzzle)]++
					rest, err = restPlies, keep(puzzle)
				}
				if err != nil {
					return err
				}
			}
			if err := playMove(ctx, player, game, random); err != nil {
				return err
			}
		}
	}
	return nil
}

// trySlips looks for a puzzle after moves that a careless player might make:
// ones that leave no piece to be taken for nothing, but are not thought through.
func (m Miner) trySlips(ctx context.Context, position xiangqi.Position, random *rand.Rand) (Puzzle, bool, error) {
	moves, tried := position.LegalMoves(), 0
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	for _, move := range moves {
		isPlain := position.At(move.From).Kind() == xiangqi.General || hangsPiece(after(position, move))
		if isPlain && random.IntN(plainSlipOdds) != 0 {
			continue
		}
		puzzle, ok, err := m.examine(ctx, position, move)
		if tried++; ok || err != nil || tried == slipsPerPosition {
			return puzzle, ok, err
		}
	}
	return Puzzle{}, false, nil
}

// hangsPiece reports whether the side to move can win material with one capture.
func hangsPiece(position xiangqi.Position) bool {
	return slices.ContainsFunc(position.Threats(position.Turn()), func(threat xiangqi.Threat) bool {
		return gainOf(position, threat) >= minGain
	})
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

// isLively reports whether a game goes on with enough pieces for tactics.
func isLively(game *xiangqi.Game) bool {
	return game.Ply() < selfPlayPlies && game.Verdict().Result == xiangqi.Ongoing && majorPieces(game.Position()) >= 4
}

package puzzle

import (
	"context"
	"math/rand/v2"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const selfPlayPlies = 150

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
	wants := func(p Puzzle) bool {
		return len(kept) < count && !kept[p.ID()] && kinds[kindOf(p)]*100 < count*maxShares[kindOf(p)]
	}
	miner := Miner{Lend: Own(engine.New(engine.Options{})), Wants: wants}
	for len(kept) < count {
		moves, err := playGame(ctx, player, random)
		if err != nil {
			return err
		}
		found, err := miner.Mine(ctx, xiangqi.Start(), moves)
		if err != nil {
			return err
		}
		for _, puzzle := range found {
			if !wants(puzzle) {
				continue
			}
			kept[puzzle.ID()] = true
			kinds[kindOf(puzzle)]++
			if err := keep(puzzle); err != nil {
				return err
			}
		}
	}
	return nil
}

// playGame has the side that is ahead play worse, because only a close game
// has positions with just one way to win.
func playGame(ctx context.Context, player *engine.Engine, random *rand.Rand) ([]xiangqi.Move, error) {
	game := xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{})
	for game.Ply() < selfPlayPlies && game.Verdict().Result == xiangqi.Ongoing && !isSpent(game.Position()) {
		level := 4 + random.IntN(2)
		if lead := balance(game.Position(), game.Position().Turn()); lead > minLead {
			level = 2
		}
		result, err := player.Search(ctx, game, engine.Limits{Level: level, Seed: random.Uint64()}, nil)
		if err != nil {
			return nil, err
		}
		if err := game.Play(result.Move); err != nil {
			return nil, err
		}
	}
	return game.Moves(), ctx.Err()
}

// isSpent reports whether too few pieces are left for tactics to be likely.
func isSpent(position xiangqi.Position) bool { return majorPieces(position) < 4 }

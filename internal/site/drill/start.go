package drill

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// How many positions are compared to find one that suits a stage. Short wins
	// are rare, and a draw costs a look at each of its moves.
	winSamples  = 200
	drawSamples = 24

	// shortestWin keeps out the mates that need no technique.
	shortestWin = 3

	// lengthByRule stands in for the moves of a win that has no distance. It is
	// about what chariot and cannon need.
	lengthByRule = 14
)

// candidate is a position of the book's description that has the book's result.
type candidate struct {
	position xiangqi.Position
	answer   endgame.Answer
	// difficulty is the moves of a win, or the percentage of moves that spoil a draw.
	difficulty int
}

// start returns the position of a stage and round, with the learner to move.
// Every node makes the same one, and the learner's colour changes with each.
func (d Drill) start(tables *tablebase.Folder, stage, round int) (candidate, error) {
	name := fnv.New64a()
	fmt.Fprint(name, d.ID, stage)
	random := rand.New(rand.NewPCG(name.Sum64(), uint64(round)))

	candidates, err := d.candidates(tables, random)
	if err != nil {
		return candidate{}, err
	}
	sortForStage(candidates, stage)
	for _, c := range candidates {
		// A beginner starts as Red, as in the lessons.
		side := xiangqi.Color((stage + round) % 2)
		disguised := play.Reflected(c.position.Setup(), random.IntN(2) == 0, side != d.learner())
		if c.position, err = disguised.Position(); err != nil {
			return candidate{}, err
		}
		if !c.answer.ByRule {
			return c, nil
		}
		game := xiangqi.NewGame(c.position, xiangqi.Rules{})
		if move, err := newProof(tables, game).winningMove(game); move != (xiangqi.Move{}) || err != nil {
			return c, err
		}
	}
	return candidate{}, fmt.Errorf("drill %s: the table gives no position the book's result", d.ID)
}

func (d Drill) candidates(tables *tablebase.Folder, random *rand.Rand) (found []candidate, err error) {
	samples, rate := winSamples, rateWin
	if d.Book == endgame.Draw {
		samples, rate = drawSamples, rateDraw
	}
	for range samples {
		c, suits, err := rate(tables, d.setup.pick(random, d.learner()))
		if err != nil {
			return nil, err
		}
		if suits {
			found = append(found, c)
		}
	}
	return found, nil
}

func rateWin(tables *tablebase.Folder, position xiangqi.Position) (c candidate, suits bool, err error) {
	answer, err := tables.Probe(xiangqi.NewGame(position, xiangqi.Rules{}))
	c = candidate{position, answer, answer.MovesToMate()}
	if answer.ByRule {
		c.difficulty = lengthByRule
	}
	return c, answer.Result == endgame.Win && !isTooSlow(answer) && c.difficulty >= shortestWin, err
}

func rateDraw(tables *tablebase.Folder, position xiangqi.Position) (c candidate, suits bool, err error) {
	moves, err := tables.Moves(xiangqi.NewGame(position, xiangqi.Rules{}))
	if err != nil {
		return c, false, err
	}
	c = candidate{position, moves[0].Answer, 100 * (len(moves) - countSaving(moves)) / len(moves)}
	return c, c.answer.Result == endgame.Draw, nil
}

// sortForStage spreads the stages evenly from the easiest candidate to the hardest,
// and puts first those that are nearest to one stage.
func sortForStage(candidates []candidate, stage int) {
	if len(candidates) == 0 {
		return
	}
	byDifficulty := func(a, b candidate) int { return cmp.Compare(a.difficulty, b.difficulty) }
	easiest := slices.MinFunc(candidates, byDifficulty).difficulty
	hardest := slices.MaxFunc(candidates, byDifficulty).difficulty
	wanted := easiest + (hardest-easiest)*stage/(stages-1)
	miss := func(c candidate) int { return max(c.difficulty-wanted, wanted-c.difficulty) }
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(miss(a), miss(b)) })
}

// Package choice turns game records into lessons for the network: the position
// after a strong player's move should look better than those after other moves.
package choice

import (
	"math/rand/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/sample"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// maxRepeats keeps popular openings from drowning out the rest.
const maxRepeats = 6

// Choice is a calm move that a player made.
type Choice struct {
	before sample.Sample
	played board.Move
}

// Collect returns the calm moves of the games.
func Collect(games []*xiangqi.Game) (choices []Choice) {
	repeats := map[uint64]uint8{}
	for _, game := range games {
		task := search.NewTask(game, nil)
		p, history := &task.Position, task.History
		for len(history) > 1 {
			played, reached := history.Last().Move, p.Hash()
			history.Unmake(p)
			if repeats[reached] < maxRepeats && !p.InCheck() && isCalm(p, played) {
				repeats[reached]++
				choices = append(choices, Choice{sample.New(p, 0), played})
			}
		}
	}
	return choices
}

// isCalm reports whether the position after m can be judged without a search:
// m neither captures nor checks, and leaves nothing to be taken.
func isCalm(p *board.Position, m board.Move) bool {
	if p.At(m.To()) != board.NoPiece || p.GivesCheck(m) {
		return false
	}
	defer p.Unmake(m, p.Make(m))
	return !search.CanWinMaterial(p)
}

// Compare fills positions with the one after the played move, then with those
// after other calm moves picked at random. It returns how many it filled.
func (c *Choice) Compare(positions []board.Position, random *rand.Rand) int {
	before := c.before.Position()
	positions[0] = before
	positions[0].Make(c.played)

	var sets board.MoveSets
	var room [board.MaxMoves]board.Move
	before.Generate(&sets)
	filled := 1
	for moves := sets.Append(room[:0]); len(moves) > 0 && filled < len(positions); moves = moves[1:] {
		picked := random.IntN(len(moves))
		m := moves[picked]
		moves[picked] = moves[0]
		if m != c.played && isCalm(&before, m) {
			positions[filled] = before
			positions[filled].Make(m)
			filled++
		}
	}
	return filled
}

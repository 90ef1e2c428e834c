// Package choice turns game records into lessons for the network: the position
// after a strong player's move should look better than those after other moves.
package choice

import (
	"math/rand/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/gamefile"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/openings"
)

// maxRepeats keeps popular openings from drowning out the rest.
const maxRepeats = 6

// Choice is a calm move that a player made.
type Choice struct {
	// Game is the number of the game that it comes from.
	Game   int32
	before gamefile.Packed
	played board.Move
}

// Collect returns the calm moves of the games.
func Collect(records []openings.Record) (choices []Choice) {
	repeats := map[uint64]uint8{}
	for number, record := range records {
		task := search.NewTask(record.Game, nil)
		p, history := &task.Position, task.History
		for len(history) > 1 {
			played, reached := history.Last().Move, p.Hash()
			history.Unmake(p)
			if repeats[reached] < maxRepeats && !p.InCheck() && isCalm(p, played) {
				repeats[reached]++
				choices = append(choices, Choice{int32(number), gamefile.Pack(p), played})
			}
		}
	}
	return choices
}

// isCalm reports whether the position after m can be judged without a search:
// m neither captures nor checks, and leaves nothing to be taken. Nor does it move
// the general, which may change how the network sees every other piece.
func isCalm(p *board.Position, m board.Move) bool {
	if p.At(m.To()) != board.NoPiece || m.From() == p.General(p.Turn()) || p.GivesCheck(m) {
		return false
	}
	defer p.Unmake(m, p.Make(m))
	return !search.CanWinMaterial(p)
}

// Position returns the position in which the move was played.
func (c *Choice) Position() board.Position { return c.before.Unpack() }

// Compare returns, in room, the played move and then other calm moves of the
// choice's position, picked at random.
func (c *Choice) Compare(position *board.Position, room []board.Move, random *rand.Rand) []board.Move {
	compared := append(room[:0], c.played)
	var sets board.MoveSets
	var legal [board.MaxMoves]board.Move
	position.Generate(&sets)
	for moves := sets.Append(legal[:0]); len(moves) > 0 && len(compared) < len(room); moves = moves[1:] {
		picked := random.IntN(len(moves))
		m := moves[picked]
		moves[picked] = moves[0]
		if m != c.played && isCalm(position, m) {
			compared = append(compared, m)
		}
	}
	return compared
}

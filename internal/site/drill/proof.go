package drill

import (
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// proofMoves bounds the learner's moves that one proof tries. A straight win needs about 50 at most.
const proofMoves = 300

// A proof plays a win out against the drill's defence, where a table's word is not
// enough. No table knows whether a win by rule fits the move limit, or whether
// the way to a mate leads through a position that has stood twice already.
//
// A proof of a move contains one of the next move, so a learner whose move was
// accepted always has another that will be.
type proof struct {
	tables    *tablebase.Folder
	learner   xiangqi.Color
	movesLeft int
}

// newProof returns a proof for the side that is to move in a game.
func newProof(tables *tablebase.Folder, game *xiangqi.Game) *proof {
	return &proof{tables, game.Position().Turn(), proofMoves}
}

// winningMove returns the table's best move that is proved to win, or else the zero Move.
func (p *proof) winningMove(game *xiangqi.Game) (xiangqi.Move, error) {
	moves, err := p.tables.Moves(game)
	if err != nil {
		return xiangqi.Move{}, err
	}
	for _, move := range moves {
		if !isPromising(move) || p.movesLeft == 0 {
			continue
		}
		p.movesLeft--
		next, _, err := defend(p.tables, game, move.Move)
		if err != nil {
			return xiangqi.Move{}, err
		}
		if wins, err := p.holds(move, next); wins || err != nil {
			return move.Move, err
		}
	}
	return xiangqi.Move{}, nil
}

// holds reports whether a move wins, given the game after it and the reply.
func (p *proof) holds(move tablebase.Move, next *xiangqi.Game) (bool, error) {
	switch result := next.Verdict().Result; {
	case !isPromising(move):
		return false, nil
	case result != xiangqi.Ongoing:
		return result == xiangqi.WinFor(p.learner), nil
	case move.HasDistance() && !mayRepeat(next):
		return true, nil
	}
	following, err := p.winningMove(next)
	return following != xiangqi.Move{}, err
}

func isPromising(move tablebase.Move) bool {
	return move.Result == endgame.Win && !isTooSlow(move.Answer)
}

// mayRepeat reports whether some position has stood twice, and the last two plies
// have no capture that puts it out of reach.
func mayRepeat(game *xiangqi.Game) bool {
	return game.Position().Setup().QuietPlies >= 2 && len(visits(game)) <= game.Ply()
}

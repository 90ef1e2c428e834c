package selfplay

import (
	"math/rand/v2"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/openings"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Long shuffles teach little, so the move limit is short.
var rules = xiangqi.Rules{MoveLimit: 60}

// opener makes the positions from which games start.
type opener struct {
	records []openings.Record
	random  *rand.Rand
}

// open returns a game with no moves, in a position near one of the records.
// Masters seldom reach lopsided positions or play endgames out, so some
// starts are changed to be those.
func (o opener) open() *xiangqi.Game {
	const calmShare, wildShare, endgameShare = 45, 25, 18 // per cent
	for {
		setup := o.recorded().Setup()
		setup.QuietPlies = 0
		kind := o.random.IntN(100)
		switch {
		case kind < calmShare+wildShare:
		case kind < calmShare+wildShare+endgameShare:
			o.thin(&setup)
		default:
			o.unbalance(&setup)
		}
		start, err := setup.Position()
		if err != nil {
			continue // a piece that was taken off shielded a general
		}
		game := xiangqi.NewGame(start, rules)
		if kind >= calmShare && kind < calmShare+wildShare {
			o.blunder(game, 1+o.random.IntN(4))
		} else {
			openings.Vary(game, 1+o.random.IntN(6), o.random)
		}
		if game.Verdict().Result == xiangqi.Ongoing {
			return xiangqi.NewGame(game.Position(), rules)
		}
	}
}

// recorded returns a position anywhere along a record.
func (o opener) recorded() xiangqi.Position {
	if len(o.records) == 0 {
		return xiangqi.Start()
	}
	record := o.records[o.random.IntN(len(o.records))].Game
	// Early positions come more often, since every game drifts to the late ones.
	plies := record.Ply() + 1
	game := record.Clone()
	for ply := min(o.random.IntN(plies), o.random.IntN(plies)); game.Ply() > ply; {
		game.Undo()
	}
	return game.Position()
}

// blunder plays any legal moves.
func (o opener) blunder(game *xiangqi.Game, plies int) {
	for range plies {
		moves := game.LegalMoves()
		if len(moves) == 0 || game.Play(moves[o.random.IntN(len(moves))]) != nil {
			return
		}
	}
}

// pieceClasses groups the kinds that are worth about the same.
var pieceClasses = [][]xiangqi.Kind{
	{xiangqi.Chariot},
	{xiangqi.Horse, xiangqi.Cannon},
	{xiangqi.Horse, xiangqi.Cannon},
	{xiangqi.Soldier},
	{xiangqi.Soldier, xiangqi.Advisor, xiangqi.Elephant},
}

// thin trades like for like until few pieces are left.
func (o opener) thin(setup *xiangqi.Setup) {
	for range 3 + o.random.IntN(10) {
		class := pieceClasses[o.random.IntN(len(pieceClasses))]
		o.remove(setup, xiangqi.Red, class)
		o.remove(setup, xiangqi.Black, class)
	}
}

// unbalance gives one side an officer in exchange for several lesser pieces.
func (o opener) unbalance(setup *xiangqi.Setup) {
	side := xiangqi.Color(o.random.IntN(2))
	o.remove(setup, side, []xiangqi.Kind{xiangqi.Chariot, xiangqi.Horse, xiangqi.Cannon})
	for range o.random.IntN(4) {
		o.remove(setup, side.Other(), []xiangqi.Kind{xiangqi.Horse, xiangqi.Cannon, xiangqi.Advisor, xiangqi.Elephant, xiangqi.Soldier})
	}
}

// remove takes off one of a side's pieces of those kinds, if it has any.
func (o opener) remove(setup *xiangqi.Setup, side xiangqi.Color, kinds []xiangqi.Kind) {
	var points []int
	for point, piece := range setup.Board {
		if piece.Color() == side && slices.Contains(kinds, piece.Kind()) {
			points = append(points, point)
		}
	}
	if len(points) > 0 {
		setup.Board[points[o.random.IntN(len(points))]] = xiangqi.NoPiece
	}
}

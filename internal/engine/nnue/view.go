package nnue

import (
	"github.com/chuhe-xiangqi/chuhe/internal/engine/one"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// generalPlaces counts the sets of weights under [Shape.Generals]: the general
// is on the centre file or beside it, and on the back rank or above it.
const generalPlaces = 4

// PlacementSets is the number of sets of weights, each with a row for every placement.
func (s Shape) PlacementSets() int {
	if s.Generals {
		return generalPlaces
	}
	return 1
}

func (s Shape) placementRows() int { return PlacementRow(s.PlacementSets(), 0) }

// PlacementRow returns the row of a placement, as Red sees it, in one set of weights.
func PlacementRow(set, placement int) int { return BiasRow + 1 + set*board.Placements + placement }

// View is how one side sees the board.
type View struct {
	placements *placementTable
	firstRow   uint16
}

// View returns that of the side whose general stands on a point. The trainer
// also asks for the view of the mirrored board.
func (s Shape) View(viewer board.Color, general board.Square, mirrored bool) View {
	set := 0
	if s.Generals {
		const centre = board.Files / 2
		isAside := general.File() != centre
		set = one.If(isAside) + 2*one.If(general.Relative(viewer).Rank() > 0)
		if isAside {
			mirrored = general.File() > centre
		}
	}
	return View{&placementTables[viewer&1][one.If(mirrored)], uint16(PlacementRow(set, 0))}
}

// Row returns the row of Placements for a piece on a point.
func (v View) Row(piece board.Piece, s board.Square) uint16 {
	return v.firstRow + v.placements[piece%board.Pieces][s%128]
}

// AppendRows adds the rows of all pieces to a list.
func (v View) AppendRows(rows []uint16, p *board.Position) []uint16 {
	for s := range p.Occupied().All() {
		rows = append(rows, v.Row(p.At(s), s))
	}
	return rows
}

type placementTable [board.Pieces][128]uint16

// placementTables is indexed by the viewer, and by whether the board is mirrored.
var placementTables = func() (tables [2][2]placementTable) {
	for viewer := range board.Color(2) {
		for piece := range board.Piece(board.Pieces) {
			seen := board.NewPiece(piece.Color()^viewer, piece.Kind())
			for s := range board.Territory(piece).All() {
				tables[viewer][0][piece][s] = uint16(board.Placement(seen, s.Relative(viewer)))
				tables[viewer][1][piece][s] = uint16(board.Placement(seen, s.Relative(viewer).Mirror()))
			}
		}
	}
	return tables
}()

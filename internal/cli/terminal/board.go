package terminal

import (
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// margin is the number of columns left of the board, which hold the ranks.
const margin = 3

// boardView is one picture of the board.
type boardView struct {
	Look
	position   xiangqi.Position
	below      xiangqi.Color
	notation   notation.Style
	compact    bool // no rows between the ranks, except the river
	highlights [xiangqi.Squares]highlight
	cursor     *xiangqi.Square
}

func (s *Session) boardView() *boardView {
	view := &boardView{Look: s.Look, position: s.Game.Position(), below: s.below, notation: s.Notation}
	for kind, move := range []xiangqi.Move{moved: s.lastMove(), hinted: s.hint} {
		if move != (xiangqi.Move{}) {
			view.highlight(highlight(kind), move.From, move.To)
		}
	}
	general := xiangqi.NewPiece(view.position.Turn(), xiangqi.General)
	for square := range xiangqi.Square(xiangqi.Squares) {
		if view.position.At(square) == general && view.position.InCheck() {
			view.highlight(inCheck, square)
		}
	}
	view.highlight(obstacle, s.causes...)
	return view
}

func (v *boardView) highlight(kind highlight, squares ...xiangqi.Square) {
	for _, square := range squares {
		v.highlights[square] = max(v.highlights[square], kind)
	}
}

// A place is counted from the top left of the picture: x in files, y in ranks.
func (v *boardView) squareAt(x, y int) xiangqi.Square {
	if v.below == xiangqi.Black {
		return xiangqi.NewSquare(xiangqi.Files-1-x, y)
	}
	return xiangqi.NewSquare(x, xiangqi.Ranks-1-y)
}

// column returns the column of a file's line. Its pieces start one to the left.
func (v *boardView) column(x int) int { return margin + 1 + x*(v.pieceWidth()+1) }

func (v *boardView) row(y int) int {
	if v.compact {
		return 1 + y + y/5
	}
	return 1 + 2*y
}

func (v *boardView) size() (columns, rows int) {
	rows = v.row(xiangqi.Ranks-1) + 2
	if coordinates, edges := v.labelStyles(); coordinates != edges {
		rows++
	}
	return v.column(xiangqi.Files-1) + v.pieceWidth() + 1, rows
}

// placeAt returns the place drawn in a cell of the terminal.
func (v *boardView) placeAt(column, row int) (x, y int, found bool) {
	x = (column - margin) / (v.pieceWidth() + 1)
	for y := range xiangqi.Ranks {
		if v.row(y) == row && column >= margin && x < xiangqi.Files {
			return x, y, true
		}
	}
	return 0, 0, false
}

func (v *boardView) lines() []string {
	columns, rows := v.size()
	picture := newCanvas(columns, rows, boardStyle)
	v.drawGrid(picture)
	v.drawLabels(picture)
	for y := range xiangqi.Ranks {
		for x := range xiangqi.Files {
			v.drawPoint(picture, x, y)
		}
	}
	return picture.lines(v.Color)
}

func (v *boardView) drawGrid(picture canvas) {
	const lastFile, lastRank, riverBank = xiangqi.Files - 1, xiangqi.Ranks - 1, 4
	for y := range xiangqi.Ranks {
		left, inner, right := "├", "┼", "┤"
		switch y {
		case 0:
			left, inner, right = "┌", "┬", "┐"
		case riverBank:
			inner = "┴"
		case riverBank + 1:
			inner = "┬"
		case lastRank:
			left, inner, right = "└", "┴", "┘"
		}
		span := strings.Repeat("─", v.pieceWidth())
		picture.write(v.column(0), v.row(y), left+strings.Repeat(span+inner, lastFile-1)+span+right, boardStyle)

		for x := range xiangqi.Files {
			isEdge := x == 0 || x == lastFile
			if y == riverBank && isEdge || y != riverBank && y != lastRank && !v.compact {
				picture.write(v.column(x), v.row(y)+1, "│", boardStyle)
			}
		}
	}

	leftBank, rightBank := "楚   河", "漢   界"
	switch v.Pieces {
	case Letters:
		leftBank, rightBank = "~ ~ ~ ~ ~", "~ ~ ~ ~ ~"
	case artwork.Simplified:
		rightBank = "汉   界"
	}
	inset := 2 * (v.pieceWidth() - 3)
	picture.write(v.column(1)+inset, v.row(riverBank)+1, leftBank, labelStyle)
	picture.write(v.column(5)+inset, v.row(riverBank)+1, rightBank, labelStyle)

	if !v.compact {
		for _, top := range []int{0, 7} {
			left, right := v.column(3)+v.pieceWidth()-1, v.column(4)+v.pieceWidth()-1
			picture.write(left, v.row(top)+1, "╲", boardStyle)
			picture.write(right, v.row(top)+1, "╱", boardStyle)
			picture.write(left, v.row(top)+3, "╱", boardStyle)
			picture.write(right, v.row(top)+3, "╲", boardStyle)
		}
	}
}

// labelStyles returns the coordinates, and the labels of the files on each
// side's edge. They are the same unless the notation counts files.
func (v *boardView) labelStyles() (coordinates, edges artwork.LabelStyle) {
	switch v.notation {
	case notation.WXF, notation.Vietnamese:
		return artwork.ICCSLabels, artwork.WXFLabels
	case notation.Chinese, notation.TraditionalChinese:
		return artwork.ICCSLabels, artwork.ChineseLabels
	case notation.Algebraic:
		return artwork.AlgebraicLabels, artwork.AlgebraicLabels
	default:
		return artwork.ICCSLabels, artwork.ICCSLabels
	}
}

func (v *boardView) drawLabels(picture canvas) {
	coordinates, edges := v.labelStyles()
	for y := range xiangqi.Ranks {
		rank := coordinates.Rank(v.squareAt(0, y).Rank())
		picture.write(margin-1-len(rank), v.row(y), rank, labelStyle)
	}
	for x := range xiangqi.Files {
		file := v.squareAt(x, 0).File()
		picture.write(v.column(x), 0, edges.File(file, v.below.Other()), labelStyle)
		picture.write(v.column(x), v.row(xiangqi.Ranks-1)+1, edges.File(file, v.below), labelStyle)
		picture.write(v.column(x), len(picture)-1, coordinates.File(file, v.below), labelStyle)
	}
}

func (v *boardView) drawPoint(picture canvas, x, y int) {
	square := v.squareAt(x, y)
	piece, kind := v.position.At(square), v.highlights[square]
	marks := highlights[kind]
	column, row := v.column(x), v.row(y)
	look := style{ink: deepGreen, ground: wood, bold: true}

	if piece != xiangqi.NoPiece {
		look = sideStyles[piece.Color()]
		// Without colour, the brackets tell the sides apart.
		left, right := string("(["[piece.Color()]), string(")]"[piece.Color()])
		if kind != plain {
			look.ground = marks.grounds[piece.Color()]
			right = marks.sign
		}
		if v.Color {
			left, right = " ", " "
		}
		picture.write(column-1, row, left+v.pieceName(piece)+right, look)
	} else if kind != plain {
		look.ground = marks.grounds[0]
		picture.write(column, row, marks.empty, look)
	}

	if v.cursor != nil && *v.cursor == square {
		cursorStyle := style{ink: 231, ground: 26, bold: true}
		picture.write(column-1, row, ">", cursorStyle)
		picture.write(column+v.pieceWidth()-2, row, "<", cursorStyle)
	}
}

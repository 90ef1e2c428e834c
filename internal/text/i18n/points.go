package i18n

import (
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Writing returns the language with points named by their coordinates, for a
// board that shows them. Only algebraic notation differs, by counting ranks from 1.
func (l *Language) Writing(style notation.Style) *Language {
	adapted := *l
	adapted.firstRank, adapted.fileLabels = 0, ""
	if style == notation.Algebraic {
		adapted.firstRank = 1
	}
	return &adapted
}

// ByEdges is Writing for a board that has only the notation's own labels. Where
// those are each side's numbers for the files, points are named by them.
func (l *Language) ByEdges(style notation.Style) *Language {
	adapted := l.Writing(style)
	if labels := LabelsFor(style); labels.Rank(0) == "" {
		adapted.fileLabels = labels
	}
	return adapted
}

// LabelsFor returns the labels by which a notation's moves are found on a board.
func LabelsFor(style notation.Style) artwork.LabelStyle {
	switch style {
	case notation.Chinese, notation.TraditionalChinese:
		return artwork.ChineseLabels
	case notation.WXF, notation.Vietnamese:
		return artwork.WXFLabels
	case notation.Algebraic:
		return artwork.AlgebraicLabels
	default:
		return artwork.ICCSLabels
	}
}

// Point gives a point's coordinates: "h2".
func (l *Language) Point(square xiangqi.Square) string {
	if l.firstRank == 0 || square >= xiangqi.Squares {
		return square.String()
	}
	return fmt.Sprintf("%c%d", 'a'+square.File(), square.Rank()+l.firstRank)
}

// Move gives a move's coordinates: "h2e2".
func (l *Language) Move(move xiangqi.Move) string { return l.Point(move.From) + l.Point(move.To) }

// ExampleMove gives the coordinates of the central cannon, to show how to type a move.
func (l *Language) ExampleMove() string {
	return l.Move(xiangqi.Move{From: xiangqi.NewSquare(7, 2), To: xiangqi.NewSquare(4, 2)})
}

// Placed names a piece and where it stands, as within a sentence: "red horse on
// h2", or by its own side's numbers "red horse on file 2".
func (l *Language) Placed(placed xiangqi.Placed) string {
	point := l.Point(placed.Square)
	if l.fileLabels != "" {
		point = l.T("rules.file", "File", l.fileLabels.File(placed.Square.File(), placed.Piece.Color()))
	}
	return l.T("rules.placed", "Piece", l.Piece(placed.Piece), "Point", point)
}

// points lists points as a side counts them: "g0", or "file 3 (row 1)".
func (l *Language) points(squares []xiangqi.Square, side xiangqi.Color) string {
	if l.fileLabels == "" {
		return listOf(l, squares, l.Point)
	}
	return listOf(l, squares, func(square xiangqi.Square) string {
		row := square.Rank() + 1
		if side == xiangqi.Black {
			row = xiangqi.Ranks - square.Rank()
		}
		return l.T("rules.point", "File", l.fileLabels.File(square.File(), side), "Row", row)
	})
}

package artwork

import (
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Drawings for paper are pure black and white, because a cheap printer turns
// any grey into dots. Their lines and lettering suit a board about 6 cm wide.

var paperInk, printInk = RGB(0xffffff), RGB(0x000000)

// PrintedBoard returns the empty board for paper. Its river has no name, which
// would crowd the pieces on the banks.
func PrintedBoard() Drawing {
	border := Point{12, 12}
	return Drawing{
		{Path: roundedRectangle(gridPoint(0, 9).Sub(border), gridPoint(8, 0).Add(border), 2), Ink: printInk, Pen: 6},
		{Path: grid(), Ink: printInk, Pen: 3},
	}
}

// PrintedPiece returns a piece for paper, centred on the origin. As in books,
// Red's is a white disc and Black's a black one.
func PrintedPiece(set PieceSet, piece xiangqi.Piece) Drawing {
	inks := pieceInks{face: paperInk, edge: printInk, ink: printInk}
	thickening := 1.2
	if piece.Color() == xiangqi.Black {
		inks.face, inks.ink = printInk, paperInk
		thickening = 2.2 // ink spreads into white strokes
	}
	drawing := Drawing{
		{Path: Circle(Point{}, PieceRadius+1), Ink: inks.edge},
		{Path: Circle(Point{}, PieceRadius-3), Ink: inks.face},
	}
	if set == Pictures {
		return append(drawing, printedPicture(piece)...)
	}
	character := lettering(set.Character(piece), 64, Point{})
	return append(drawing,
		Shape{Path: character, Ink: inks.ink},
		Shape{Path: character, Ink: inks.ink, Pen: thickening},
	)
}

// printedPicture is white for both sides, with an outline. A solid black one would make
// Red's disc nearly as dark as Black's.
func printedPicture(piece xiangqi.Piece) Drawing {
	const scale, outline = 0.86, 6.5
	var outlines, shapes Drawing
	for _, shape := range picture(piece.Kind(), pieceInks{face: printInk, ink: paperInk}, Point{}) {
		shape.Path, shape.Pen = shape.Path.transform(scale, Point{}), shape.Pen*scale
		shapes = append(shapes, shape)
		if shape.Ink == paperInk && piece.Color() == xiangqi.Red {
			outlines = append(outlines, Shape{Path: shape.Path, Ink: printInk, Pen: shape.Pen + outline})
		}
	}
	return append(outlines, shapes...)
}

// PrintedLabels is [Labels] for paper, where they must be larger.
func PrintedLabels(style LabelStyle, below xiangqi.Color) Drawing {
	const topRow, bottomRow, rankColumn, size = -28, 1030, -26, 46
	var path Path
	for file := range xiangqi.Files {
		x := Centre(xiangqi.NewSquare(file, 0), below).X
		path = append(path, lettering(style.File(file, below.Other()), size, Point{x, topRow})...)
		path = append(path, lettering(style.File(file, below), size, Point{x, bottomRow})...)
	}
	for rank := range xiangqi.Ranks {
		if label := style.Rank(rank); label != "" {
			y := Centre(xiangqi.NewSquare(0, rank), below).Y
			path = append(path, lettering(label, size, Point{rankColumn, y})...)
		}
	}
	return Drawing{{Path: path, Ink: printInk}}
}

// PrintedBox returns the corner and the size of the box around a printed board and its labels.
func PrintedBox(style LabelStyle) (corner, size Point) {
	if style.Rank(0) == "" {
		return Point{0, -56}, Point{900, 1112}
	}
	return Point{-56, -56}, Point{956, 1112}
}

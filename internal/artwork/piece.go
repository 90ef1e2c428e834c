package artwork

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

// PieceSet names a way of marking the pieces.
type PieceSet string

// The piece sets.
const (
	Traditional PieceSet = "traditional"
	Simplified  PieceSet = "simplified"
	Pictures    PieceSet = "pictures"
)

// PieceSets lists the piece sets.
func PieceSets() []PieceSet { return []PieceSet{Traditional, Simplified, Pictures} }

// PieceRadius is the radius of a disc. Its shadow stays within half a pitch.
const PieceRadius = 46

const faceRadius = PieceRadius - 3

type pieceInks struct{ face, edge, ink Ink }

// One side is dark on light and the other light on dark, so that they differ
// in grey print and to colour-blind eyes, even where their marks are the same.
var sideInks = [...]pieceInks{
	xiangqi.Red: {
		face: themed("--piece-red-face", 0xfff6e0),
		edge: themed("--piece-red-edge", 0x96642f),
		ink:  themed("--piece-red-ink", 0xbb1f17),
	},
	xiangqi.Black: {
		face: themed("--piece-black-face", 0x2f2c2b),
		edge: themed("--piece-black-edge", 0x0f0d0c),
		ink:  themed("--piece-black-ink", 0xf8ecd0),
	},
}

// Character returns the character on a piece. The picture set has none of its
// own, and gives the traditional one.
func (s PieceSet) Character(piece xiangqi.Piece) string {
	characters := [...]string{xiangqi.Red: "帥仕相傌俥炮兵", xiangqi.Black: "將士象馬車砲卒"}
	if s == Simplified {
		characters = [...]string{xiangqi.Red: "帅仕相马车炮兵", xiangqi.Black: "将士象马车炮卒"}
	}
	return string([]rune(characters[piece.Color()])[piece.Kind()-xiangqi.General])
}

// Piece returns a piece centred on the origin.
func Piece(set PieceSet, piece xiangqi.Piece) Drawing {
	inks := sideInks[piece.Color()]
	shadow := themed("--piece-shadow", 0x2a1500).Faded(0.16)
	face := Point{0, -1.5}
	drawing := Drawing{
		{Path: Circle(Point{1, 3}, PieceRadius+1), Ink: shadow},
		{Path: Circle(Point{0.5, 2}, PieceRadius), Ink: shadow},
		{Path: Circle(Point{}, PieceRadius), Ink: inks.edge},
		{Path: Circle(face, faceRadius), Ink: inks.face},
		{Path: Circle(Point{}, PieceRadius-0.5), Ink: inks.edge, Pen: 1, penProperty: "--piece-pen"},
	}
	if set == Pictures {
		// A picture takes the whole face. On a phone a ring would merge with its outline.
		return append(drawing, picture(piece.Kind(), inks, face)...)
	}
	character := lettering(set.Character(piece), 57, face)
	return append(drawing,
		Shape{Path: mustParse("M -36 -21 C -25 -41 2 -49 22 -36"), Ink: RGB(0xffffff).Faded(0.22), Pen: 2},
		Shape{Path: Circle(face, PieceRadius-8), Ink: inks.ink.Faded(0.85), Pen: 1.6},
		Shape{Path: character, Ink: inks.ink},
		// The font's boldest weight is still thin on a phone.
		Shape{Path: character, Ink: inks.ink, Pen: 1},
	)
}

package artwork

import (
	"bytes"
	"fmt"
	"html"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// PieceID returns the id of a piece in the sprite, such as "pictures-red-horse".
func PieceID(set PieceSet, piece xiangqi.Piece) string {
	return fmt.Sprintf("%s-%s-%s", set, piece.Color(), piece.Kind())
}

// BoardID returns the id of the board that goes with a piece set.
func BoardID(set PieceSet) string {
	if set == Simplified {
		return "board-simplified"
	}
	return "board"
}

// LabelsID returns the id of a set of labels, such as "labels-wxf-red".
func LabelsID(style LabelStyle, below xiangqi.Color) string {
	return fmt.Sprintf("labels-%s-%s", style, below)
}

// Sprite returns an SVG document that defines every board, set of labels and
// piece, for pages to show with <use>. It has no styles or scripts, so it suits
// a strict Content-Security-Policy. Pages recolour it with these properties:
//
//	--board-wood  --board-frame  --board-line  --board-label  --board-grain
//	--piece-red-face    --piece-red-edge    --piece-red-ink
//	--piece-black-face  --piece-black-edge  --piece-black-ink  --piece-shadow
//
// The widths of the grid's lines and of a disc's outline are --board-pen and --piece-pen.
func Sprite() []byte {
	var sprite bytes.Buffer
	define := func(id string, drawing Drawing) {
		fmt.Fprintf(&sprite, "<g id=%q>%s</g>\n", id, drawing.svg(true))
	}
	sprite.WriteString(`<svg xmlns="http://www.w3.org/2000/svg"><defs>` + "\n")
	define(BoardID(Traditional), Board(Traditional))
	define(BoardID(Simplified), Board(Simplified))
	for _, side := range []xiangqi.Color{xiangqi.Red, xiangqi.Black} {
		for _, style := range LabelStyles() {
			define(LabelsID(style, side), Labels(style, side))
		}
		for _, set := range PieceSets() {
			for kind := xiangqi.General; kind <= xiangqi.Soldier; kind++ {
				piece := xiangqi.NewPiece(side, kind)
				define(PieceID(set, piece), Piece(set, piece))
			}
		}
	}
	fmt.Fprintf(&sprite, "</defs><metadata>%s</metadata></svg>\n", html.EscapeString(fontLicense))
	return sprite.Bytes()
}

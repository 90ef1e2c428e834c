package terminal

import (
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Letters is the piece set that needs no Chinese font: the letters of WXF
// notation, in capitals for Red.
const Letters artwork.PieceSet = "letters"

// Look says how the board is drawn.
type Look struct {
	Pieces artwork.PieceSet // Letters, artwork.Traditional or artwork.Simplified
	ASCII  bool             // no box-drawing characters; needs Letters
	Color  bool
}

// pieceWidth returns the columns that a piece takes, with one on either side of its name.
func (l Look) pieceWidth() int {
	if l.Pieces == Letters {
		return 3
	}
	return 4
}

func (l Look) pieceName(piece xiangqi.Piece) string {
	if l.Pieces != Letters {
		return l.Pieces.Character(piece)
	}
	letter := string("KAEHRCP"[piece.Kind()-xiangqi.General])
	if piece.Color() == xiangqi.Black {
		return strings.ToLower(letter)
	}
	return letter
}

var toASCII = strings.NewReplacer(
	"─", "-", "│", "|", "╱", "/", "╲", `\`, "●", "*", "○", "o",
	"┌", "+", "┬", "+", "┐", "+", "├", "+", "┼", "+", "┤", "+", "└", "+", "┴", "+", "┘", "+",
	"’", "'", "“", `"`, "”", `"`, "–", "-",
)

// finish adapts text to a terminal that shows only ASCII, if this is one.
func (l Look) finish(text string) string {
	if l.ASCII {
		return toASCII.Replace(text)
	}
	return text
}

// style is a pair of colours from the 256 that terminals share. The first
// sixteen are avoided, since themes redefine them.
type style struct {
	ink, ground uint8
	bold        bool
}

// Colours.
const (
	wood      = 180
	darkWood  = 94
	ivory     = 230
	ebony     = 235
	cinnabar  = 160
	deepGreen = 22
)

var (
	boardStyle = style{ink: darkWood, ground: wood}
	labelStyle = style{ink: 52, ground: wood}
	sideStyles = [...]style{
		xiangqi.Red:   {ink: cinnabar, ground: ivory, bold: true},
		xiangqi.Black: {ink: ivory, ground: ebony, bold: true},
	}
)

// highlight is a reason to draw attention to a point. A later one hides an earlier one.
type highlight int

const (
	plain highlight = iota
	moved
	hinted
	inCheck
	obstacle
	reachable
	selected
)

// highlights give each its own colour and its own signs, so that none depends on colour alone.
var highlights = [...]struct {
	grounds [2]uint8 // under a red piece or an empty point, and under a black piece
	sign    string   // after a piece, where there is no colour
	empty   string   // in place of an empty point
}{
	moved:     {[2]uint8{228, 58}, "'", "○"},
	hinted:    {[2]uint8{153, 25}, "?", "?"},
	inCheck:   {[2]uint8{217, 124}, "!", "!"},
	obstacle:  {[2]uint8{219, 90}, "#", "#"},
	reachable: {[2]uint8{157, 28}, "*", "●"},
	selected:  {[2]uint8{120, deepGreen}, "^", ""},
}

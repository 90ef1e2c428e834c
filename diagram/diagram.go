// Package diagram draws xiangqi positions as SVG or PNG, and whole games as
// animated GIFs. The artwork is built in, so no font is needed.
//
// A [Diagram] says what to show, and [Options] how it looks. The zero Options
// draw traditional characters with Red below.
//
//	opening := diagram.Diagram{Setup: xiangqi.Start().Setup(), Arrows: []diagram.Arrow{arrow}}
//	err = diagram.PNG(&file, opening, diagram.Options{Pieces: diagram.PicturePieces, Width: 480})
package diagram

import (
	"errors"
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Diagram is a position and the marks on it.
type Diagram struct {
	// Setup holds the pieces. It need not be a legal position, so a diagram can
	// show a lone horse. In a legal one, a general in check glows.
	Setup xiangqi.Setup
	// LastMove has both its ends marked, unless it is the zero Move.
	LastMove xiangqi.Move
	// Arrows are drawn over the pieces, at most [MaxArrows] of them.
	Arrows []Arrow
}

// layer is a drawing and the place of its origin on the board.
type layer struct {
	id      string // names a drawing that may occur several times
	drawing artwork.Drawing
	at      artwork.Point
}

func (d Diagram) validate() error {
	if d.LastMove.From >= xiangqi.Squares || d.LastMove.To >= xiangqi.Squares {
		return errors.New("diagram: the last move leaves the board")
	}
	for square, piece := range d.Setup.Board {
		if piece != xiangqi.NoPiece && !isPiece(piece) {
			return fmt.Errorf("diagram: the value %d on %v is not a piece", piece, xiangqi.Square(square))
		}
	}
	if len(d.Arrows) > MaxArrows {
		return fmt.Errorf("diagram: %d arrows are more than the limit of %d", len(d.Arrows), MaxArrows)
	}
	for i, arrow := range d.Arrows {
		if err := arrow.validate(); err != nil {
			return fmt.Errorf("diagram: arrow %d: %w", i+1, err)
		}
	}
	return nil
}

func isPiece(piece xiangqi.Piece) bool {
	return piece == xiangqi.NewPiece(piece.Color(), piece.Kind())
}

// point is all that shows on one point of the board, arrows aside.
type point struct {
	piece                  xiangqi.Piece
	left, reached, checked bool
}

func (d Diagram) points() [xiangqi.Squares]point {
	position, err := d.Setup.Position()
	inCheck := err == nil && position.InCheck()
	general := xiangqi.NewPiece(d.Setup.Turn, xiangqi.General)

	var points [xiangqi.Squares]point
	for square, piece := range d.Setup.Board {
		points[square] = point{piece: piece, checked: inCheck && piece == general}
	}
	if d.LastMove != (xiangqi.Move{}) {
		points[d.LastMove.From].left = true
		points[d.LastMove.To].reached = true
	}
	return points
}

// markRadius bounds what is drawn around a point.
const markRadius = 66

// halo returns the marks that lie under the piece on p.
func (p point) halo() artwork.Drawing {
	disc := func(radius float64) artwork.Path { return artwork.Circle(artwork.Point{}, radius) }
	moved := artwork.RGB(0x1f7f8f)

	var drawing artwork.Drawing
	if p.left {
		drawing = append(drawing,
			artwork.Shape{Path: disc(49), Ink: moved.Faded(0.22)},
			artwork.Shape{Path: disc(11), Ink: moved.Faded(0.85)})
	}
	if p.reached {
		drawing = append(drawing, artwork.Shape{Path: disc(55), Ink: moved.Faded(0.75)})
	}
	if p.checked {
		for radius := float64(markRadius); radius > artwork.PieceRadius; radius -= 2 {
			drawing = append(drawing, artwork.Shape{Path: disc(radius), Ink: artwork.RGB(0xf01408).Faded(0.17)})
		}
	}
	return drawing
}

// artist draws diagrams in one style, building each piece only once.
type artist struct {
	Options
	pieces map[xiangqi.Piece]artwork.Drawing
}

func newArtist(options Options) (*artist, error) {
	options, err := options.complete()
	return &artist{options, map[xiangqi.Piece]artwork.Drawing{}}, err
}

func (a *artist) background() artwork.Drawing {
	board := artwork.Board(artwork.PieceSet(a.Pieces))
	if a.Labels == NoLabels {
		return board
	}
	return append(board, artwork.Labels(artwork.LabelStyle(a.Labels), a.Below)...)
}

// foreground returns the halos, the pieces and the arrows, from back to front.
func (a *artist) foreground(d Diagram) []layer {
	set := artwork.PieceSet(a.Pieces)
	var halos, pieces []layer
	for square, point := range d.points() {
		at := artwork.Centre(xiangqi.Square(square), a.Below)
		if halo := point.halo(); halo != nil {
			halos = append(halos, layer{drawing: halo, at: at})
		}
		if point.piece == xiangqi.NoPiece {
			continue
		}
		if a.pieces[point.piece] == nil {
			a.pieces[point.piece] = artwork.Piece(set, point.piece)
		}
		pieces = append(pieces, layer{artwork.PieceID(set, point.piece), a.pieces[point.piece], at})
	}
	layers := append(halos, pieces...)
	for _, arrow := range d.Arrows {
		layers = append(layers, layer{drawing: arrow.drawing(a.Below)})
	}
	return layers
}

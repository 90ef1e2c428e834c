package worksheet

import (
	"fmt"
	"html"
	"html/template"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// An artist draws the diagrams of one sheet, with Red below as in books. Each shape is
// defined in the first diagram that needs it, so a further one takes only a few hundred bytes.
type artist struct {
	pieces  artwork.PieceSet
	labels  artwork.LabelStyle
	defined map[string]bool
}

func newArtist(s Sheet) *artist {
	return &artist{pieces: s.Pieces, labels: i18n.LabelsFor(s.Notation), defined: map[string]bool{}}
}

func (a *artist) draw(position xiangqi.Position, label string) template.HTML {
	var svg strings.Builder
	corner, size := artwork.PrintedBox(a.labels)
	fmt.Fprintf(&svg, `<svg viewBox="%g %g %g %g" role="img" aria-label="%s">`, corner.X, corner.Y, size.X, size.Y, html.EscapeString(label))
	a.place(&svg, "ws-board", artwork.Point{}, func() artwork.Drawing {
		return append(artwork.PrintedBoard(), artwork.PrintedLabels(a.labels, xiangqi.Red)...)
	})
	for square := range xiangqi.Square(xiangqi.Squares) {
		if piece := position.At(square); piece != xiangqi.NoPiece {
			id := fmt.Sprintf("ws-%s-%s", piece.Color(), piece.Kind())
			a.place(&svg, id, artwork.Centre(square, xiangqi.Red), func() artwork.Drawing {
				return artwork.PrintedPiece(a.pieces, piece)
			})
		}
	}
	svg.WriteString("</svg>")
	return template.HTML(svg.String())
}

func (a *artist) place(svg *strings.Builder, id string, at artwork.Point, drawing func() artwork.Drawing) {
	if !a.defined[id] {
		a.defined[id] = true
		fmt.Fprintf(svg, `<defs><g id="%s">%s</g></defs>`, id, drawing().SVG())
	}
	fmt.Fprintf(svg, `<use href="#%s" x="%g" y="%g"/>`, id, at.X, at.Y)
}

package diagram

import (
	"image"
	"image/png"
	"io"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
)

// PNG writes d as a PNG image.
func PNG(w io.Writer, d Diagram, options Options) error {
	picture, err := Image(d, options)
	if err != nil {
		return err
	}
	return png.Encode(w, picture)
}

// Image paints d. The corners outside the board's frame are transparent.
func Image(d Diagram, options Options) (image.Image, error) {
	artist, err := newArtist(options)
	if err != nil {
		return nil, err
	}
	if err := d.validate(); err != nil {
		return nil, err
	}
	canvas := artist.emptyBoard()
	for _, layer := range artist.foreground(d) {
		artist.paint(canvas, layer)
	}
	return canvas, nil
}

func (a *artist) emptyBoard() *image.RGBA {
	canvas := image.NewRGBA(image.Rect(0, 0, a.Width, a.height()))
	a.paint(canvas, layer{drawing: a.background()})
	return canvas
}

func (a *artist) paint(canvas *image.RGBA, l layer) {
	l.drawing.Paint(canvas, a.scale(), a.pixel(l.at))
}

// pixel converts a place on the board to one in the image.
func (a *artist) pixel(at artwork.Point) artwork.Point {
	return at.Sub(artwork.Point{X: artwork.Left, Y: artwork.Top}).Scale(a.scale())
}

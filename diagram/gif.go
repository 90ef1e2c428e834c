package diagram

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"io"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// GIF writes a game as a looping animation: the start, then one frame for each
// move. The last frame stays three times as long as the others.
//
// Only the rules of movement apply, so a game may go on past a repetition. An
// illegal move gives an error that wraps a [*xiangqi.MoveError], before
// anything is written. Frames are written as they are painted.
func GIF(w io.Writer, start xiangqi.Position, moves []xiangqi.Move, options Options) error {
	artist, err := newArtist(options)
	if err != nil {
		return err
	}
	if artist.Width > MaxGIFWidth {
		return fmt.Errorf("diagram: a width of %d is more than a GIF's limit of %d pixels", artist.Width, MaxGIFWidth)
	}
	diagrams, err := replay(start, moves)
	if err != nil {
		return err
	}

	film := newFilm(artist)
	for i, diagram := range diagrams {
		delay := artist.Delay
		if i == len(diagrams)-1 {
			delay *= 3
		}
		if err := film.write(w, film.advance(diagram), delay, i == 0); err != nil {
			return err
		}
	}
	_, err = io.WriteString(w, gifTrailer)
	return err
}

func replay(position xiangqi.Position, moves []xiangqi.Move) ([]Diagram, error) {
	if len(moves) > MaxGIFMoves {
		return nil, fmt.Errorf("diagram: %d moves are more than a GIF's limit of %d", len(moves), MaxGIFMoves)
	}
	diagrams := []Diagram{{Setup: position.Setup()}}
	for i, move := range moves {
		var err error
		if position, err = position.Play(move); err != nil {
			return nil, fmt.Errorf("diagram: ply %d: %w", i+1, err)
		}
		diagrams = append(diagrams, Diagram{Setup: position.Setup(), LastMove: move})
	}
	return diagrams, nil
}

// film turns diagrams into frames, painting only the points that change.
type film struct {
	*artist
	board   *image.RGBA
	canvas  *image.RGBA
	palette *palette
	shown   *[xiangqi.Squares]point // nil before the first frame
}

func newFilm(artist *artist) *film {
	board := artist.emptyBoard()
	canvas := image.NewRGBA(board.Rect)

	// The starting position, with each mark under a piece of each side, has every colour of a game.
	copy(canvas.Pix, board.Pix)
	for file, marks := range []point{{left: true}, {reached: true}, {checked: true}} {
		for _, rank := range []int{0, 5, 9} {
			at := artwork.Centre(xiangqi.NewSquare(2*file+2, rank), artist.Below)
			artist.paint(canvas, layer{drawing: marks.halo(), at: at})
		}
	}
	for _, layer := range artist.foreground(Diagram{Setup: xiangqi.Start().Setup()}) {
		artist.paint(canvas, layer)
	}
	return &film{artist: artist, board: board, canvas: canvas, palette: newPalette(canvas)}
}

// advance returns the frame that turns the previous diagram into d.
func (f *film) advance(d Diagram) *image.Paletted {
	points := d.points()
	areas := []image.Rectangle{f.canvas.Rect}
	if f.shown != nil {
		areas = nil
		for square, point := range points {
			if point != f.shown[square] {
				areas = append(areas, f.around(artwork.Centre(xiangqi.Square(square), f.Below)))
			}
		}
	}
	f.shown = &points

	var bounds image.Rectangle
	for _, area := range areas {
		bounds = bounds.Union(area)
	}
	frame := image.NewPaletted(bounds, f.palette.colors)
	layers := f.foreground(d)
	for _, area := range areas {
		patch := f.canvas.SubImage(area).(*image.RGBA)
		draw.Draw(patch, area, f.board, area.Min, draw.Src)
		for _, layer := range layers {
			if f.around(layer.at).Overlaps(area) {
				f.paint(patch, layer)
			}
		}
		f.palette.convert(frame, patch)
	}
	return frame
}

// around returns the pixels that a piece and its halo may touch.
func (f *film) around(centre artwork.Point) image.Rectangle {
	pixel, reach := f.pixel(centre), markRadius*f.scale()+1
	area := image.Rect(int(pixel.X-reach), int(pixel.Y-reach), int(pixel.X+reach), int(pixel.Y+reach))
	return area.Intersect(f.canvas.Rect)
}

// Parts of a GIF file, from the GIF89a specification.
const (
	gifHeaderSize  = 13 + 3*paletteSize // signature, screen descriptor and global colour table
	gifLoopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	gifTrailer     = "\x3b"
)

// write appends a frame to the file. Package gif wants all frames in memory at
// once, so each is encoded as a file of its own and then cut out of it.
func (f *film) write(w io.Writer, frame *image.Paletted, delay time.Duration, first bool) error {
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &gif.GIF{
		Image:    []*image.Paletted{frame},
		Delay:    []int{int(delay / (10 * time.Millisecond))},
		Disposal: []byte{gif.DisposalNone},
		Config:   image.Config{ColorModel: f.palette.colors, Width: f.Width, Height: f.height()},
	})
	if err != nil {
		return err
	}
	header := file.Next(gifHeaderSize)
	if first {
		if _, err := io.WriteString(w, string(header)+gifLoopForever); err != nil {
			return err
		}
	}
	_, err = w.Write(file.Next(file.Len() - len(gifTrailer)))
	return err
}

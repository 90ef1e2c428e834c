package diagram

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A short game with captures and checks, which ends in mate by two cannons.
const shortGame = "h2e2 h7e7 e2e6 e7e3 b2b4 b7b5 b4e4"

func parseMoves(t testing.TB, text string) []xiangqi.Move {
	t.Helper()
	var moves []xiangqi.Move
	for field := range strings.FieldsSeq(text) {
		move, err := xiangqi.ParseMove(field)
		if err != nil {
			t.Fatal(err)
		}
		moves = append(moves, move)
	}
	return moves
}

func setup(t *testing.T, fen string) xiangqi.Setup {
	t.Helper()
	parsed, err := xiangqi.ParseSetup(fen)
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func TestSVGTurnsTheBoardForBlack(t *testing.T) {
	type use struct {
		Href string `xml:"href,attr"`
		X    int    `xml:"x,attr"`
		Y    int    `xml:"y,attr"`
	}
	cannon := Diagram{Setup: setup(t, "9/9/9/9/9/9/9/7C1/9/9 w")}
	for below, want := range map[xiangqi.Color]use{
		xiangqi.Red:   {"#simplified-red-cannon", 750, 750},
		xiangqi.Black: {"#simplified-red-cannon", 150, 250},
	} {
		var file bytes.Buffer
		if err := SVG(&file, cannon, Options{Pieces: SimplifiedPieces, Below: below}); err != nil {
			t.Fatal(err)
		}
		var svg struct {
			Uses []use `xml:"use"`
		}
		if err := xml.Unmarshal(file.Bytes(), &svg); err != nil {
			t.Fatal(err)
		}
		if len(svg.Uses) != 1 || svg.Uses[0] != want {
			t.Errorf("with %v below, pieces are %v, want %v", below, svg.Uses, want)
		}
	}
}

func TestImageShowsEachMarkInItsPlace(t *testing.T) {
	check := Diagram{
		Setup:    setup(t, "4k4/9/9/9/4R4/9/9/9/9/3K5 b"),
		LastMove: parseMoves(t, "a5e5")[0],
		Arrows:   []Arrow{{From: xiangqi.NewSquare(0, 1), To: xiangqi.NewSquare(8, 1), Color: BlueArrow}},
	}
	picture, err := Image(check, Options{Width: 960})
	if err != nil {
		t.Fatal(err)
	}
	bluish := func(c color.RGBA) bool { return c.B > c.R }
	tests := map[string]struct {
		x, y  int // in board units
		holds func(color.RGBA) bool
	}{
		"the glow around the general": {450 - 49, 50 + 5, func(c color.RGBA) bool { return c.R > 220 && c.G < 90 }},
		"the point that was left":     {55, 455, bluish},
		"the point that was reached":  {450 - 51, 455, bluish},
		"the arrow":                   {400, 854, bluish},
		"Black's dark face":           {450 - 33, 50, func(c color.RGBA) bool { return c.R < 60 }},
		"Red's light face":            {350 - 33, 950, func(c color.RGBA) bool { return c.B > 200 }},
		"the clear corner":            {-30, -50, func(c color.RGBA) bool { return c.A == 0 }},
	}
	for name, test := range tests {
		if pixel := picture.At(test.x+30, test.y+50).(color.RGBA); !test.holds(pixel) {
			t.Errorf("%s has the colour %v", name, pixel)
		}
	}
}

func TestEveryGIFFrameMatchesTheStillPicture(t *testing.T) {
	moves := parseMoves(t, shortGame)
	for _, options := range []Options{{Width: 240}, {Width: 171, Pieces: PicturePieces, Below: xiangqi.Black}} {
		var file bytes.Buffer
		if err := GIF(&file, xiangqi.Start(), moves, options); err != nil {
			t.Fatal(err)
		}
		animation, err := gif.DecodeAll(&file)
		if err != nil {
			t.Fatal(err)
		}
		if len(animation.Image) != len(moves)+1 || animation.LoopCount != 0 {
			t.Fatalf("%d frames with loop count %d", len(animation.Image), animation.LoopCount)
		}
		diagrams, _ := replay(xiangqi.Start(), moves)
		screen := image.NewRGBA(animation.Image[0].Rect)
		for i, frame := range animation.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
			still, _ := Image(diagrams[i], options)
			if wrong := countDifferences(screen, still.(*image.RGBA)); wrong > 0 {
				t.Errorf("%+v: frame %d differs in %d pixels", options, i, wrong)
			}
		}
	}
}

// countDifferences allows for a GIF's few colours, and its lack of partial transparency.
func countDifferences(frame, still *image.RGBA) int {
	const tolerance = 40
	count := 0
	for y := range still.Rect.Dy() {
		for x := range still.Rect.Dx() {
			want := still.RGBAAt(x, y)
			if want.A == 0xff && distance(frame.RGBAAt(x, y), want) > tolerance*tolerance {
				count++
			}
		}
	}
	return count
}

func TestBadInputIsRefusedBeforeWriting(t *testing.T) {
	still := func(d Diagram, options Options) func(io.Writer) error {
		return func(w io.Writer) error { return errors.Join(SVG(w, d, options), PNG(w, d, options)) }
	}
	film := func(moves []xiangqi.Move, options Options) func(io.Writer) error {
		return func(w io.Writer) error { return GIF(w, xiangqi.Start(), moves, options) }
	}
	var strange xiangqi.Setup
	strange.Board[0] = 0xff
	tests := map[string]func(io.Writer) error{
		`piece style "runes"`:   still(Diagram{}, Options{Pieces: "runes"}),
		`label style "roman"`:   still(Diagram{}, Options{Labels: "roman"}),
		"width of -1":           still(Diagram{}, Options{Width: -1}),
		"width of 4097":         still(Diagram{}, Options{Width: MaxWidth + 1}),
		"neither Red nor Black": still(Diagram{}, Options{Below: 2}),
		"on a0 is not a piece":  still(Diagram{Setup: strange}, Options{}),
		"last move leaves":      still(Diagram{LastMove: xiangqi.Move{To: 90}}, Options{}),
		"arrow 1: it leaves":    still(Diagram{Arrows: []Arrow{{To: 90}}}, Options{}),
		"201 arrows":            still(Diagram{Arrows: make([]Arrow, MaxArrows+1)}, Options{}),
		"limit of 1440 pixels":  film(nil, Options{Width: MaxGIFWidth + 1}),
		"delay of 1ms":          film(nil, Options{Delay: time.Millisecond}),
		"2001 moves":            film(make([]xiangqi.Move, MaxGIFMoves+1), Options{}),
		"ply 2":                 film(parseMoves(t, "h2e2 h9h8"), Options{}),
	}
	for want, write := range tests {
		var file bytes.Buffer
		if err := write(&file); err == nil || !strings.Contains(err.Error(), want) || file.Len() > 0 {
			t.Errorf("got %v after %d bytes, want an error with %q", err, file.Len(), want)
		}
	}
}

func TestParseArrow(t *testing.T) {
	h2, e2 := xiangqi.NewSquare(7, 2), xiangqi.NewSquare(4, 2)
	for text, want := range map[string]Arrow{
		"h2e2":         {From: h2, To: e2},
		" H2-E2: Blue": {From: h2, To: e2, Color: BlueArrow},
		"e2:red":       {From: e2, To: e2, Color: RedArrow},
	} {
		if got, err := ParseArrow(text); err != nil || got != want {
			t.Errorf("ParseArrow(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "j2e2", "h2e10", "h2e2:pink"} {
		if got, err := ParseArrow(text); err == nil {
			t.Errorf("ParseArrow(%q) = %v, want an error", text, got)
		}
	}
}

func FuzzParseArrow(f *testing.F) {
	f.Add("h2e2:blue")
	f.Add("E2")
	f.Fuzz(func(t *testing.T, text string) {
		arrow, err := ParseArrow(text)
		if err == nil && strings.Contains(arrow.drawing(xiangqi.Red).SVG(), "NaN") {
			t.Errorf("%q cannot be drawn", text)
		}
	})
}

func BenchmarkPNG(b *testing.B) {
	start := xiangqi.Start()
	for b.Loop() {
		if err := PNG(io.Discard, Diagram{Setup: start.Setup()}, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkGIFOf100Moves(b *testing.B) {
	moves := parseMoves(b, strings.Repeat("h2e2 b9c7 e2h2 c7b9 ", 25))
	for b.Loop() {
		if err := GIF(io.Discard, xiangqi.Start(), moves, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

package artwork

import (
	"encoding/xml"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestSpriteDefinesEverythingOnceWithoutStyles(t *testing.T) {
	var sprite struct {
		Groups []struct {
			ID string `xml:"id,attr"`
		} `xml:"defs>g"`
		Licence string `xml:"metadata"`
	}
	data := Sprite()
	if err := xml.Unmarshal(data, &sprite); err != nil {
		t.Fatal(err)
	}
	ids := map[string]bool{}
	for _, group := range sprite.Groups {
		ids[group.ID] = true
	}
	if want := 2 + 4*2 + 3*14; len(ids) != want || len(sprite.Groups) != want {
		t.Errorf("%d groups with %d ids, want %d", len(sprite.Groups), len(ids), want)
	}
	for _, id := range []string{"board", "labels-chinese-black", "pictures-red-horse", "simplified-black-general"} {
		if !ids[id] {
			t.Errorf("no group %q", id)
		}
	}
	if !strings.Contains(sprite.Licence, "SIL OPEN FONT LICENSE") {
		t.Error("the font's licence is missing")
	}
	if strings.Contains(string(data), "style=") {
		t.Error("a style attribute would break a strict Content-Security-Policy")
	}
}

func TestPiecesDifferAndStayInTheirCell(t *testing.T) {
	const size = 2 * Pitch
	cell := image.Rect(Pitch/2, Pitch/2, 3*Pitch/2, 3*Pitch/2)
	for _, set := range PieceSets() {
		seen := map[string]xiangqi.Piece{}
		for _, side := range []xiangqi.Color{xiangqi.Red, xiangqi.Black} {
			for kind := xiangqi.General; kind <= xiangqi.Soldier; kind++ {
				piece := xiangqi.NewPiece(side, kind)
				canvas := image.NewRGBA(image.Rect(0, 0, size, size))
				Piece(set, piece).Paint(canvas, 1, Point{Pitch, Pitch})
				if twin, found := seen[string(canvas.Pix)]; found {
					t.Errorf("%s: %v looks like %v", set, piece, twin)
				}
				seen[string(canvas.Pix)] = piece
				if outside := inked(canvas, canvas.Rect) - inked(canvas, cell); outside > 0.5 {
					t.Errorf("%s: %v covers %.1f pixels outside its cell", set, piece, outside)
				}
			}
		}
	}
}

// inked returns the painted area within a rectangle, in pixels.
func inked(canvas *image.RGBA, within image.Rectangle) float64 {
	var area float64
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			area += float64(canvas.RGBAAt(x, y).A) / 0xff
		}
	}
	return area
}

func TestPaintCoversTheAreaOfAShape(t *testing.T) {
	tests := map[string]struct {
		shape Shape
		area  float64
	}{
		"disc":          {Shape{Path: Circle(Point{50, 50}, 30)}, math.Pi * 30 * 30},
		"ring":          {Shape{Path: Circle(Point{50, 50}, 30), Pen: 4}, 2 * math.Pi * 30 * 4},
		"line":          {Shape{Path: mustParse("M 20 20 L 50 60"), Pen: 10}, 50*10 + math.Pi*25},
		"corner":        {Shape{Path: mustParse("M 20 20 L 70 20 L 70 70"), Pen: 10}, 1000 - 25 + 1.25*math.Pi*25},
		"clipped shape": {Shape{Path: Circle(Point{}, 30)}, math.Pi * 30 * 30 / 4},
	}
	for name, test := range tests {
		canvas := image.NewRGBA(image.Rect(0, 0, 100, 100))
		test.shape.Ink = RGB(0)
		Drawing{test.shape}.Paint(canvas, 1, Point{})
		if got := inked(canvas, canvas.Rect); math.Abs(got-test.area) > test.area/100 {
			t.Errorf("%s covers %.1f pixels, want %.1f", name, got, test.area)
		}
	}
}

func TestFlippingTurnsTheBoard(t *testing.T) {
	h2 := xiangqi.NewSquare(7, 2)
	got := []Point{Centre(h2, xiangqi.Red), Centre(h2, xiangqi.Black)}
	if want := []Point{{750, 750}, {150, 250}}; !slices.Equal(got, want) {
		t.Errorf("h2 is at %v, want %v", got, want)
	}
}

func TestEachSideCountsFilesFromItsOwnRight(t *testing.T) {
	tests := []struct {
		style LabelStyle
		side  xiangqi.Color
		want  string
	}{
		{ChineseLabels, xiangqi.Red, "九八七六五四三二一"},
		{ChineseLabels, xiangqi.Black, "123456789"},
		{WXFLabels, xiangqi.Red, "987654321"},
		{ICCSLabels, xiangqi.Black, "abcdefghi"},
	}
	for _, test := range tests {
		got := ""
		for file := range xiangqi.Files {
			got += test.style.File(file, test.side)
		}
		if got != test.want {
			t.Errorf("%s labels of %v read %s, want %s", test.style, test.side, got, test.want)
		}
	}
}

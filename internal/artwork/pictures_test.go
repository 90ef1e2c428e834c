package artwork

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// The pixels between two points of a board, on a screen 360 pixels wide.
const (
	phonePitch = 36
	cardPitch  = 11
)

// silhouette returns how much of each pixel a picture inks, from 0 to 1. It is blurred,
// so that a detail which a glance would miss counts for little.
func silhouette(kind xiangqi.Kind, pitch int) []float64 {
	canvas := image.NewRGBA(image.Rect(0, 0, pitch, pitch))
	centre := Point{0.5, 0.5}.Scale(float64(pitch))
	whiteOnBlack := pieceInks{face: RGB(0), ink: RGB(0xffffff)}
	picture(kind, whiteOnBlack, Point{}).Paint(canvas, float64(pitch)/Pitch, centre)

	weights := [3]float64{0.25, 0.5, 0.25}
	var pixels []float64
	for y := range pitch {
		for x := range pitch {
			var ink float64
			for row, down := range weights {
				for column, across := range weights {
					ink += down * across * float64(canvas.RGBAAt(x+column-1, y+row-1).R) / 0xff
				}
			}
			pixels = append(pixels, ink)
		}
	}
	return pixels
}

// difference returns the share of two silhouettes' ink that only one of them has (Jaccard's distance).
func difference(a, b []float64) float64 {
	var both, either float64
	for i := range a {
		both += min(a[i], b[i])
		either += max(a[i], b[i])
	}
	return 1 - both/either
}

func TestSilhouettesAreFarApartOnAPhone(t *testing.T) {
	tests := []struct {
		name  string
		pitch int
		least float64
	}{
		{"a game's board", phonePitch, 0.48},
		{"a card's board", cardPitch, 0.30},
	}
	for _, test := range tests {
		closest, pair := math.Inf(1), [2]xiangqi.Kind{}
		for first := xiangqi.General; first <= xiangqi.Soldier; first++ {
			for second := first + 1; second <= xiangqi.Soldier; second++ {
				apart := difference(silhouette(first, test.pitch), silhouette(second, test.pitch))
				if apart < closest {
					closest, pair = apart, [2]xiangqi.Kind{first, second}
				}
			}
		}
		t.Logf("on %s the closest pair is %v, %.2f apart", test.name, pair, closest)
		if closest < test.least {
			t.Errorf("on %s %v must be at least %.2f apart", test.name, pair, test.least)
		}
	}
}

func TestPicturesAreLargeAndBoldAndStayOnTheFace(t *testing.T) {
	const thinnestPen = 4 // a pixel and a half on a phone
	for kind := xiangqi.General; kind <= xiangqi.Soldier; kind++ {
		var reach float64
		for _, mark := range pictureMarks(kind) {
			if mark.pen > 0 && mark.pen < thinnestPen {
				t.Errorf("the %v has a line only %g wide", kind, mark.pen)
			}
			for _, part := range flatten(mark.path) {
				for _, point := range part {
					reach = max(reach, point.Length()+mark.pen/2)
				}
			}
		}
		if reach < faceRadius-7 || reach > faceRadius-2 {
			t.Errorf("the %v reaches %.1f from the centre of a face of radius %d", kind, reach, faceRadius)
		}
	}
}

// contrast returns WCAG's ratio of two colours' luminances, which owes nothing to their hues.
func contrast(a, b Ink) float64 {
	first, second := luminance(a.Color)+0.05, luminance(b.Color)+0.05
	return max(first, second) / min(first, second)
}

func luminance(c color.NRGBA) float64 {
	linear := func(channel uint8) float64 {
		value := float64(channel) / 0xff
		if value <= 0.04045 {
			return value / 12.92
		}
		return math.Pow((value+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

func TestSidesDifferWithoutColour(t *testing.T) {
	red, black := sideInks[xiangqi.Red], sideInks[xiangqi.Black]
	for name, pair := range map[string][2]Ink{
		"the two sides' faces": {red.face, black.face},
		"Red's ink and face":   {red.ink, red.face},
		"Red's edge and face":  {red.edge, red.face},
		"Black's ink and face": {black.ink, black.face},
	} {
		if ratio := contrast(pair[0], pair[1]); ratio < 4.5 {
			t.Errorf("%s have a contrast of only %.1f", name, ratio)
		}
	}
}

// A large pale picture must not turn Black's disc into one that could be Red's.
func TestEveryBlackPieceIsDarkerThanEveryRedOne(t *testing.T) {
	darkestRed, palestBlack := 1.0, 0.0
	for kind := xiangqi.General; kind <= xiangqi.Soldier; kind++ {
		darkestRed = min(darkestRed, meanGrey(xiangqi.NewPiece(xiangqi.Red, kind)))
		palestBlack = max(palestBlack, meanGrey(xiangqi.NewPiece(xiangqi.Black, kind)))
	}
	t.Logf("Red's darkest grey is %.2f and Black's palest is %.2f", darkestRed, palestBlack)
	if darkestRed-palestBlack < 0.2 {
		t.Error("they must be at least 0.2 apart")
	}
}

// meanGrey returns the grey that a picture piece blurs to, from 0 for black to 1 for white.
func meanGrey(piece xiangqi.Piece) float64 {
	canvas := image.NewRGBA(image.Rect(0, 0, Pitch, Pitch))
	Piece(Pictures, piece).Paint(canvas, 1, Point{Pitch / 2, Pitch / 2})
	var sum float64
	for y := range Pitch {
		for x := range Pitch {
			sum += float64(color.GrayModel.Convert(canvas.At(x, y)).(color.Gray).Y) / 0xff
		}
	}
	return sum / inked(canvas, canvas.Rect)
}

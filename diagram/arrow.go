package diagram

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// ArrowColor names the colour of an arrow.
type ArrowColor string

// The arrow colours.
const (
	GreenArrow  ArrowColor = "green"
	RedArrow    ArrowColor = "red"
	BlueArrow   ArrowColor = "blue"
	YellowArrow ArrowColor = "yellow"
)

var arrowInks = map[ArrowColor]artwork.Ink{
	GreenArrow:  artwork.RGB(0x15843c),
	RedArrow:    artwork.RGB(0xe02a1d),
	BlueArrow:   artwork.RGB(0x1c64d8),
	YellowArrow: artwork.RGB(0xf29d00),
}

// Arrow points from one square to another. When the two are the same, it is a
// ring around that square.
type Arrow struct {
	From, To xiangqi.Square
	Color    ArrowColor // defaults to GreenArrow
}

// ParseArrow reads an arrow such as "h2e2" or a ring such as "e2", in ICCS
// coordinates. A colour may follow, as in "h2e2:blue".
func ParseArrow(text string) (Arrow, error) {
	place, color, _ := strings.Cut(strings.ToLower(text), ":")
	place = strings.TrimSpace(place)
	arrow := Arrow{Color: ArrowColor(strings.TrimSpace(color))}
	if square, err := xiangqi.ParseSquare(place); err == nil {
		arrow.From, arrow.To = square, square
	} else if move, err := xiangqi.ParseMove(place); err == nil {
		arrow.From, arrow.To = move.From, move.To
	} else {
		return Arrow{}, fmt.Errorf("arrow %q: give one or two points from a0 to i9, as in e2 or h2e2", text)
	}
	if err := arrow.validate(); err != nil {
		return Arrow{}, fmt.Errorf("arrow %q: %w", text, err)
	}
	return arrow, nil
}

func (a Arrow) validate() error {
	if a.From >= xiangqi.Squares || a.To >= xiangqi.Squares {
		return errors.New("it leaves the board")
	}
	if _, known := arrowInks[cmp.Or(a.Color, GreenArrow)]; !known {
		return fmt.Errorf("unknown colour %q: use green, red, blue or yellow", a.Color)
	}
	return nil
}

func (a Arrow) drawing(below xiangqi.Color) artwork.Drawing {
	ink := arrowInks[cmp.Or(a.Color, GreenArrow)].Faded(0.85)
	from, to := artwork.Centre(a.From, below), artwork.Centre(a.To, below)
	if a.From == a.To {
		return artwork.Drawing{{Path: artwork.Circle(from, artwork.PieceRadius+3), Ink: ink, Pen: 8}}
	}

	// The tail starts off centre, which leaves the moving piece readable.
	const tailGap, shaftHalf, headHalf, headLength = 32, 8, 24, 40
	along := to.Sub(from).Scale(1 / to.Sub(from).Length())
	across := along.Normal()
	tail, neck := from.Add(along.Scale(tailGap)), to.Sub(along.Scale(headLength))
	outline := artwork.Polygon(
		tail.Add(across.Scale(shaftHalf)), neck.Add(across.Scale(shaftHalf)), neck.Add(across.Scale(headHalf)),
		to,
		neck.Sub(across.Scale(headHalf)), neck.Sub(across.Scale(shaftHalf)), tail.Sub(across.Scale(shaftHalf)),
	)
	return artwork.Drawing{
		{Path: outline, Ink: ink},
		{Path: outline, Ink: artwork.RGB(0xffffff).Faded(0.7), Pen: 1.5},
	}
}

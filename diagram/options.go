package diagram

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// PieceStyle names a set of pieces.
type PieceStyle string

// The piece styles.
const (
	TraditionalPieces PieceStyle = "traditional" // traditional characters
	SimplifiedPieces  PieceStyle = "simplified"  // simplified characters
	PicturePieces     PieceStyle = "pictures"    // for those who read no Chinese
)

// LabelStyle names the notation that the labels around the board follow.
type LabelStyle string

// The label styles.
const (
	ChineseLabels   LabelStyle = "chinese"   // Red 一 to 九 and Black 1 to 9, each from its own right
	WXFLabels       LabelStyle = "wxf"       // 1 to 9, each side from its own right
	ICCSLabels      LabelStyle = "iccs"      // files a to i, ranks 0 to 9
	AlgebraicLabels LabelStyle = "algebraic" // files a to i, ranks 1 to 10
	NoLabels        LabelStyle = "none"
)

// Limits. Anything beyond them is refused before a byte is written.
const (
	MinWidth    = 96   // pixels
	MaxWidth    = 4096 // pixels, for SVG and PNG
	MaxGIFWidth = 1440 // pixels
	MaxGIFMoves = 2000 // counting each side's moves
	MaxArrows   = 200
)

const (
	defaultWidth = 576
	// Browsers slow a GIF down when its frames are shorter than this.
	minDelay = 20 * time.Millisecond
	maxDelay = time.Minute
)

// Options set the look of a picture. The zero value is ready to use.
type Options struct {
	// Pieces defaults to TraditionalPieces.
	Pieces PieceStyle
	// Labels defaults to WXFLabels with PicturePieces, and else to ChineseLabels.
	Labels LabelStyle
	// Below is the side at the bottom of the picture.
	Below xiangqi.Color
	// Width is in pixels and defaults to 576. The height is 55/48 of it.
	Width int
	// Delay is how long a GIF shows each move, from 20 ms to a minute. It
	// defaults to a second.
	Delay time.Duration
}

// complete fills in the defaults and checks the rest.
func (o Options) complete() (Options, error) {
	o.Pieces = cmp.Or(o.Pieces, TraditionalPieces)
	if o.Pieces == PicturePieces {
		o.Labels = cmp.Or(o.Labels, WXFLabels)
	}
	o.Labels = cmp.Or(o.Labels, ChineseLabels)
	o.Width = cmp.Or(o.Width, defaultWidth)
	o.Delay = cmp.Or(o.Delay, time.Second)

	switch {
	case !slices.Contains(artwork.PieceSets(), artwork.PieceSet(o.Pieces)):
		return o, fmt.Errorf("diagram: unknown piece style %q: use traditional, simplified or pictures", o.Pieces)
	case o.Labels != NoLabels && !slices.Contains(artwork.LabelStyles(), artwork.LabelStyle(o.Labels)):
		return o, fmt.Errorf("diagram: unknown label style %q: use chinese, wxf, iccs, algebraic or none", o.Labels)
	case o.Below > xiangqi.Black:
		return o, fmt.Errorf("diagram: side %d is neither Red nor Black", o.Below)
	case o.Width < MinWidth || o.Width > MaxWidth:
		return o, fmt.Errorf("diagram: a width of %d is outside %d to %d pixels", o.Width, MinWidth, MaxWidth)
	case o.Delay < minDelay || o.Delay > maxDelay:
		return o, fmt.Errorf("diagram: a delay of %v is outside %v to %v", o.Delay, minDelay, maxDelay)
	}
	return o, nil
}

func (o Options) scale() float64 { return float64(o.Width) / artwork.Width }

func (o Options) height() int {
	return (o.Width*artwork.Height + artwork.Width - 1) / artwork.Width
}

package artwork

import (
	"fmt"
	"image/color"
	"strings"
)

// Ink is a colour that a style sheet may replace.
type Ink struct {
	Property string // the CSS custom property that replaces it, if any
	Color    color.NRGBA
}

// RGB returns an ink that no style sheet replaces, from a value such as 0xb3261e.
func RGB(value uint32) Ink {
	return Ink{Color: color.NRGBA{R: uint8(value >> 16), G: uint8(value >> 8), B: uint8(value), A: 0xff}}
}

func themed(property string, value uint32) Ink {
	return Ink{Property: property, Color: RGB(value).Color}
}

// Faded returns the ink with an opacity between 0 and 1.
func (i Ink) Faded(opacity float64) Ink {
	i.Color.A = uint8(opacity*0xff + 0.5)
	return i
}

// Shape is a path that is filled, or drawn with a round pen.
type Shape struct {
	Path Path
	Ink  Ink
	Pen  float64 // the width of the line; zero fills the path

	penProperty string // the CSS custom property that replaces Pen, if any
}

// Drawing is a list of shapes, from back to front.
type Drawing []Shape

// SVG returns the drawing as SVG elements in its own colours.
func (d Drawing) SVG() string { return d.svg(false) }

func (d Drawing) svg(themeable bool) string {
	value := func(property, own string) string {
		if themeable && property != "" {
			return fmt.Sprintf("var(%s, %s)", property, own)
		}
		return own
	}
	var svg strings.Builder
	for _, shape := range d {
		ink := shape.Ink.Color
		paint := value(shape.Ink.Property, fmt.Sprintf("#%02x%02x%02x", ink.R, ink.G, ink.B))
		attribute := "fill"
		svg.WriteString("<path")
		if shape.Pen > 0 {
			attribute = "stroke"
			fmt.Fprintf(&svg, ` fill="none" stroke-width="%s" stroke-linecap="round" stroke-linejoin="round"`,
				value(shape.penProperty, formatTenths(shape.Pen)))
		}
		fmt.Fprintf(&svg, ` %s="%s"`, attribute, paint)
		if ink.A != 0xff {
			fmt.Fprintf(&svg, ` %s-opacity="%.2f"`, attribute, float64(ink.A)/0xff)
		}
		fmt.Fprintf(&svg, ` d="%s"/>`, shape.Path)
	}
	return svg.String()
}

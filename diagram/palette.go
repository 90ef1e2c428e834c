package diagram

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"slices"
)

const paletteSize = 256

// palette holds the colours of a GIF. Index 0 is transparent, which in any
// frame but the first means "unchanged".
type palette struct {
	colors  color.Palette
	indexes map[color.RGBA]uint8
}

// newPalette picks the commonest colours of sample. It passes over those very
// close to one already chosen, or shades of wood would crowd out the edges of
// the characters.
func newPalette(sample *image.RGBA) *palette {
	counts := map[color.RGBA]int{}
	for pixel := range slices.Chunk(sample.Pix, 4) {
		if pixel[3] == 0xff {
			counts[color.RGBA{pixel[0], pixel[1], pixel[2], 0xff}]++
		}
	}
	candidates := slices.SortedFunc(maps.Keys(counts), func(a, b color.RGBA) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a.R, b.R), cmp.Compare(a.G, b.G), cmp.Compare(a.B, b.B))
	})

	colors := color.Palette{color.RGBA{}}
	for _, candidate := range candidates {
		// The first colours fill whole areas and must be exact; later ones only smooth edges.
		spacing := 10
		if len(colors) < 32 {
			spacing = 2
		}
		isClose := func(chosen color.Color) bool { return distance(chosen.(color.RGBA), candidate) < spacing*spacing }
		if len(colors) < paletteSize && !slices.ContainsFunc(colors[1:], isClose) {
			colors = append(colors, candidate)
		}
	}
	for len(colors) < paletteSize {
		colors = append(colors, color.RGBA{A: 0xff})
	}
	return &palette{colors: colors, indexes: map[color.RGBA]uint8{}}
}

// distance returns the square of the distance between two colours.
func distance(a, b color.RGBA) int {
	red, green, blue := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return red*red + green*green + blue*blue
}

// convert copies patch into frame.
func (p *palette) convert(frame *image.Paletted, patch *image.RGBA) {
	for y := patch.Rect.Min.Y; y < patch.Rect.Max.Y; y++ {
		for x := patch.Rect.Min.X; x < patch.Rect.Max.X; x++ {
			pixel := patch.RGBAAt(x, y)
			index, known := p.indexes[pixel]
			if !known {
				index = uint8(p.colors.Index(pixel))
				p.indexes[pixel] = index
			}
			frame.SetColorIndex(x, y, index)
		}
	}
}

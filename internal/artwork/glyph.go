package artwork

import (
	_ "embed"
	"strings"
	"sync"
)

// fontLicense is the notice that must accompany the character outlines.
//
//go:embed OFL.txt
var fontLicense string

//go:embed glyphs.txt
var glyphData string

const unitsPerEm = 1000

type glyph struct {
	advance float64
	outline Path
}

var glyphs = sync.OnceValue(func() map[rune]glyph {
	table := map[rune]glyph{}
	for line := range strings.Lines(glyphData) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		fields := strings.SplitN(line, " ", 3)
		table[[]rune(fields[0])[0]] = glyph{mustNumber(fields[1]), mustParse(fields[2])}
	}
	// The font's nine is easily taken for a q, and its six upside down is not.
	six := table['6']
	low, high := six.outline.bounds()
	table['9'] = glyph{six.advance, six.outline.transform(-1, low.Add(high))}
	return table
})

// lettering returns the outline of text, size units to the em, around centre.
func lettering(text string, size float64, centre Point) Path {
	var path Path
	var pen Point
	for _, character := range text {
		glyph, known := glyphs()[character]
		if !known {
			panic("artwork: genglyphs does not list " + string(character))
		}
		path = append(path, glyph.outline.transform(1, pen)...)
		pen.X += glyph.advance
	}
	low, high := path.bounds()
	middle := low.Add(high).Scale(0.5)
	if text[0] < 0x80 {
		// Latin letters share a baseline, whatever their ascenders and descenders.
		middle.Y = -0.33 * unitsPerEm
	}
	scale := size / unitsPerEm
	return path.transform(scale, centre.Sub(middle.Scale(scale)))
}

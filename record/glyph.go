package record

import "strconv"

// A Glyph is a judgement of a move, numbered as PGN's annotation glyphs are.
type Glyph uint8

// The glyphs that have a mark of their own.
const (
	Good        Glyph = iota + 1 // !
	Mistake                      // ?
	Brilliant                    // !!
	Blunder                      // ??
	Interesting                  // !?
	Dubious                      // ?!
)

// String returns the glyph's mark, or else its number after a dollar sign.
func (g Glyph) String() string {
	if g >= Good && g <= Dubious {
		return [...]string{"!", "?", "!!", "??", "!?", "?!"}[g-Good]
	}
	return "$" + strconv.Itoa(int(g))
}

package spelling

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// The tone marks that tell tướng, the general, from tượng, the elephant.
const (
	acute    = '\u0301'
	dotBelow = '\u0323'
)

// scanVietnamese reads a move such as P2-5, Xt9.1 or "Pháo trước tiến 2" from the
// start of text and returns its length in bytes, or 0.
func scanVietnamese(text string) (relative, int) {
	c := cursor{text: text}
	if !isLetter(c.peek()) {
		return relative{}, 0 // which spares Chinese moves the search for diacritics
	}
	var move relative
	name := c.word()
	if move.place = leadingPlace(name); move.place != anyPlace { // tiền pháo
		c.skipSpaces()
		name = c.word()
	}
	if move.kind = vietnameseKind(name); move.kind == 0 && name.size == 2 { // Pt
		move.place = vietnamesePlace(word{letters: [longestWord]byte{name.letters[1]}, size: 1})
		name.size = 1
		if move.place != anyPlace {
			move.kind = vietnameseKind(name)
		}
	}
	if move.kind == 0 {
		return relative{}, 0
	}
	c.readOrigin(&move)
	if !c.readAction(&move) {
		return relative{}, 0
	}

	if name.is("tuong") && (name.tone == acute || name.tone == 0 && move.suitsGeneral()) {
		move.kind = xiangqi.General
	}
	namesPiece := move.file != 0 || move.place != anyPlace || move.kind == xiangqi.General
	// V is rare for the elephant, and common before a program's version.
	if !namesPiece || name.is("v") && !move.suitsElephant() {
		return relative{}, 0
	}
	return move, c.at
}

// readOrigin reads the place and the file, in either order. Either may be absent.
func (c *cursor) readOrigin(move *relative) {
	c.readPlace(move)
	after := *c
	after.skipSpaces()
	if move.file = after.number(); move.file != 0 {
		*c = after
	}
	if move.kind == xiangqi.Soldier && move.place == anyPlace && move.file >= 1 && move.file <= 5 {
		if file := c.number(); file != 0 { // B27: the second soldier on file 7
			move.place, move.file = place(move.file), file
		}
	}
	c.readPlace(move)
}

func (c *cursor) readPlace(move *relative) {
	if move.place != anyPlace {
		return
	}
	after := *c
	after.skipSpaces()
	if move.place = vietnamesePlace(after.word()); move.place != anyPlace {
		*c = after
	}
}

func (c *cursor) readAction(move *relative) bool {
	spaced := c.skipSpaces()
	sign := c.peek()
	if move.direction = vietnameseSign(sign); move.direction != 0 {
		c.skip()
	} else if move.direction = vietnameseVerb(c.word()); move.direction == 0 {
		return false
	}
	if c.skipSpaces() && sign == '.' && !spaced {
		return false // a full stop
	}
	move.number = c.number()
	return move.number != 0
}

// suitsGeneral reports whether the general could move so. No elephant could.
func (r relative) suitsGeneral() bool {
	inPalace := r.file == 0 || r.file >= 4 && r.file <= 6
	return r.place == anyPlace && inPalace && (r.direction == sideways || r.number == 1)
}

func (r relative) suitsElephant() bool {
	twoFilesAway := r.file == 0 || r.file == r.number-2 || r.file == r.number+2
	return r.direction != sideways && r.number%2 == 1 && twoFilesAway
}

// endsVietnamese reports whether a move can end after size bytes of text.
func endsVietnamese(text string, size int) bool {
	c := cursor{text, size}
	next := c.peek()
	c.skip()
	switch {
	case next == '0', vietnameseSign(next) != 0 && isDigit(c.peek()):
		return false // a date or a version: T5/2020, v1.3.2
	case next >= utf8.RuneSelf:
		return !unicode.Is(unicode.Latin, next)
	case isDigit(next) && endsInLoneDigit(text[:size]):
		return false // in "Mã 8 tiến 12. Xe", the 12 is the next move's number
	}
	return endsWord(text, size)
}

func vietnameseKind(w word) xiangqi.Kind {
	switch string(w.letters[:w.size]) {
	case "tg", "soai":
		return xiangqi.General
	case "s", "si", "sy":
		return xiangqi.Advisor
	case "t", "v", "tuong":
		return xiangqi.Elephant
	case "m", "ma":
		return xiangqi.Horse
	case "x", "xe", "xa":
		return xiangqi.Chariot
	case "p", "phao":
		return xiangqi.Cannon
	case "b", "c", "binh", "tot", "chot":
		return xiangqi.Soldier
	}
	return 0
}

func vietnamesePlace(w word) place {
	switch string(w.letters[:w.size]) {
	case "t", "truoc":
		return front
	case "g", "giua":
		return middle
	case "s", "sau":
		return rear
	}
	return anyPlace
}

// leadingPlace knows the words borrowed from Chinese, which stand before the piece.
func leadingPlace(w word) place {
	switch string(w.letters[:w.size]) {
	case "tien":
		return front
	case "trung":
		return middle
	case "hau":
		return rear
	}
	return anyPlace
}

func vietnameseSign(r rune) direction {
	switch r {
	case '.':
		return forward
	case '/':
		return backward
	case '-':
		return sideways
	}
	return 0
}

func vietnameseVerb(w word) direction {
	switch string(w.letters[:w.size]) {
	case "tien", "tan":
		return forward
	case "thoai", "thoi", "lui":
		return backward
	case "binh":
		return sideways
	}
	return 0
}

const longestWord = len("truoc")

// A word is a run of Latin letters, in lower case and without their diacritics.
type word struct {
	letters [longestWord]byte
	size    int
	tone    rune // acute, dotBelow or 0
}

func (w word) is(letters string) bool { return string(w.letters[:w.size]) == letters }

// word reads a word, composed or not. One too long to be part of a move comes back empty.
func (c *cursor) word() word {
	var w word
	for {
		r := c.peek()
		if r >= utf8.RuneSelf {
			for i, part := range string(norm.NFD.PropertiesString(c.text[c.at:]).Decomposition()) {
				if i == 0 {
					r = part
				} else {
					w.noteTone(part)
				}
			}
		}
		switch {
		case isLetter(r) && w.size == longestWord:
			return word{}
		case isLetter(r):
			w.letters[w.size] = byte(lower(r))
			w.size++
		case r >= '\u0300' && r <= '\u036F' && w.size > 0: // the combining diacritics
			w.noteTone(r)
		default:
			return w
		}
		c.skip()
	}
}

func (w *word) noteTone(mark rune) {
	if mark == acute || mark == dotBelow {
		w.tone = mark
	}
}

// number reads a digit from 1 to 9, or returns 0.
func (c *cursor) number() int8 {
	r := c.peek()
	if r < '1' || r > '9' {
		return 0
	}
	c.skip()
	return int8(r - '0')
}

// skipSpaces skips the gap between two words, but not one between columns.
func (c *cursor) skipSpaces() (skipped bool) {
	const widestGap = 2
	for i := 0; i < widestGap && c.peek() == ' '; i++ {
		c.skip()
		skipped = true
	}
	return skipped
}

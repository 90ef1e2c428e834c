package spelling

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A Token is one well-formed move, not yet matched against a position.
type Token struct {
	text     string
	relative relative
	// vietnamese is the second reading of a move that is also well-formed WXF.
	vietnamese relative
	letters    Letters
	// absolutes holds the readings without and with a piece letter, since
	// e0a2 and E0a2 differ only in letter case.
	absolutes [2]absolute
}

// String returns the move as it was written.
func (t Token) String() string { return t.text }

// Scan reads one move in any notation from the very start of text and returns
// what follows it. If no move starts there, ok is false and rest is text.
func Scan(text string) (token Token, rest string, ok bool) {
	token, rest, ok = scanExceptVietnamese(text)
	move, size := scanVietnamese(text)
	switch {
	case size == 0:
	case size == len(token.text) && token.letters == WXFLetters:
		token.vietnamese, token.letters = move, AnyLetters
	case size > len(token.text) && endsVietnamese(text, size): // "B7 tiến 1" starts like b7
		return Token{text: text[:size], relative: move, letters: VietnameseLetters}, text[size:], true
	}
	return token, rest, ok
}

func scanExceptVietnamese(text string) (token Token, rest string, ok bool) {
	if move, size := scanRelative(text); size > 0 && endsWord(text, size) {
		token = Token{text: text[:size], relative: move}
		if c := (cursor{text: text}); c.peek() < utf8.RuneSelf {
			token.letters = WXFLetters
		}
		return token, text[size:], true
	}
	plain, plainSize := scanAbsolute(text, false)
	lettered, letteredSize := scanAbsolute(text, true)
	size := max(plainSize, letteredSize)
	if size == 0 || !endsWord(text, size) {
		return Token{}, text, false
	}
	if plainSize == size {
		token.absolutes[0] = plain
	}
	if letteredSize == size {
		token.absolutes[1] = lettered
	}
	c := cursor{text, size}
	for c.peek() == '+' || c.peek() == '#' {
		c.skip()
	}
	token.text = text[:c.at]
	return token, text[c.at:], true
}

// OnlyMarks reports whether text has nothing but the marks that may follow a move.
func OnlyMarks(text string) bool { return strings.Trim(halfwidth.String(text), "!?+# ") == "" }

// endsWord reports whether a move can end after size bytes of text. In lists
// without spaces, a move number or another move follows at once.
func endsWord(text string, size int) bool {
	first, c := cursor{text, 0}, cursor{text, size}
	if first.peek() > 0x7F {
		// In "马8进 2. 马二进三", the 2 is the next move's number.
		return !endsInLoneDigit(text[:size]) || c.peek() != '.' && !isDigit(c.peek())
	}
	if isDigit(first.peek()) || first.peek() == '.' {
		// 12.1 could be the start of 12.13+1, of 12.一兵平二 or of a date.
		next := c.peek()
		if next > 0x7F {
			return strings.ContainsAny(text[:size], "兵卒")
		}
		return !isDigit(next) && !isLetter(next) && next != '.' && next != '-'
	}
	if isLetter(c.peek()) {
		_, relativeSize := scanRelative(text[size:])
		next, absoluteSize := scanAbsolute(text[size:], false)
		_, vietnameseSize := scanVietnamese(text[size:])
		return relativeSize > 0 || vietnameseSize > 0 || absoluteSize > 0 && next.kind == 0
	}
	if !isDigit(c.peek()) {
		return true
	}
	for isDigit(c.peek()) {
		c.skip()
	}
	return c.peek() == '.'
}

// endsInLoneDigit reports whether a space stands before a move's last character.
func endsInLoneDigit(move string) bool {
	_, lastSize := utf8.DecodeLastRuneInString(move)
	beforeLast, _ := utf8.DecodeLastRuneInString(move[:len(move)-lastSize])
	return halfwidth.IsSpace(beforeLast)
}

// A dialect settles what a token leaves open.
type dialect struct {
	ranks      Ranks
	anyCase    bool
	vietnamese bool
}

// appendMoves appends the moves that fit the token, legal or not.
func (t *Token) appendMoves(moves []xiangqi.Move, pos *xiangqi.Position, d dialect) []xiangqi.Move {
	if d.vietnamese && t.HasTwoReadings() {
		return t.vietnamese.appendMoves(moves, pos)
	}
	if t.relative.direction != 0 {
		return t.relative.appendMoves(moves, pos)
	}
	for _, reading := range t.absolutes {
		if !reading.present || !reading.usualCase && !d.anyCase {
			continue
		}
		var buffer [5]xiangqi.Move
		for _, move := range reading.appendMoves(buffer[:0], pos, d.ranks) {
			if !slices.Contains(moves, move) {
				moves = append(moves, move)
			}
		}
	}
	return moves
}

// clues is what the spelling of some tokens says about their dialect.
type clues struct {
	absolute    bool
	unusualCase bool // some token has no reading in its usual case
	certain     [3]bool
	likely      [3]int
}

func gatherClues(tokens []Token) clues {
	var found clues
	for i := range tokens {
		plain, lettered := &tokens[i].absolutes[0], &tokens[i].absolutes[1]
		reading := plain
		if !plain.present || lettered.usualCase {
			reading = lettered
		}
		if !reading.present {
			continue
		}
		found.absolute = true
		// In lower case, hg7 looks like a soldier's move but is a horse's.
		couldBePiece := reading == plain && lettered.present && plain.kind != 0
		found.unusualCase = found.unusualCase || !reading.usualCase || couldBePiece || reading == lettered && plain.present
		found.certain[RanksFromZero] = found.certain[RanksFromZero] || reading.fromRank == 0 || reading.toRank == 0
		found.certain[RanksFromOne] = found.certain[RanksFromOne] || reading.fromRank == 10 || reading.toRank == 10
		switch reading.lettered {
		case 0:
			found.likely[RanksFromZero]++
		case 'p', 'n', 'b':
			found.likely[RanksFromOne]++
		}
	}
	return found
}

// CoordinateRanks returns the numbering of tokens that are all bare
// coordinates, and otherwise AnyRanks. They are ICCS unless one names rank 10,
// so that a slip does not pass as a move one rank lower.
func CoordinateRanks(tokens []Token) Ranks {
	for _, token := range tokens {
		if plain := token.absolutes[0]; !plain.present || plain.kind != 0 || token.absolutes[1].usualCase {
			return AnyRanks
		}
	}
	if gatherClues(tokens).certain[RanksFromOne] {
		return RanksFromOne
	}
	return RanksFromZero
}

// CoordinatesFromOne reads a token of bare coordinates with the ranks 1 to 10. It
// reports false for any other token, and for one that names rank 0.
func (t Token) CoordinatesFromOne() (xiangqi.Move, bool) {
	if CoordinateRanks([]Token{t}) == AnyRanks {
		return xiangqi.Move{}, false
	}
	plain := t.absolutes[0]
	from, hasFrom := squareAt(plain.fromFile, plain.fromRank, RanksFromOne)
	to, hasTo := squareAt(plain.toFile, plain.toRank, RanksFromOne)
	return xiangqi.Move{From: from, To: to}, hasFrom && hasTo
}

// numberings lists the numberings to try, best first, and reports whether the
// order is more than a guess.
func (c clues) numberings() (order []Ranks, founded bool) {
	zero, one := RanksFromZero, RanksFromOne
	switch {
	case c.certain[zero] && !c.certain[one]:
		return []Ranks{zero}, true
	case c.certain[one] && !c.certain[zero]:
		return []Ranks{one}, true
	case c.likely[zero] > c.likely[one]:
		return []Ranks{zero, one}, true
	default:
		return []Ranks{one, zero}, c.likely[one] > c.likely[zero]
	}
}

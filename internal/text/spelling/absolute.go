package spelling

import (
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Ranks says how the ranks in coordinates and algebraic moves are numbered.
type Ranks uint8

// The numberings.
const (
	AnyRanks      Ranks = iota // not known: let the moves decide
	RanksFromZero              // 0–9: ICCS, WinBoard
	RanksFromOne               // 1–10: pychess, Fairy-Stockfish
)

func (r Ranks) first() int {
	if r == RanksFromOne {
		return 1
	}
	return 0
}

const notGiven = -1

// An absolute move names its destination by file letter and rank: coordinates
// or algebraic notation. Ranks are as written.
type absolute struct {
	present            bool
	kind               xiangqi.Kind // 0 for coordinates
	lettered           rune         // the piece letter in lower case, or 0
	fromFile, fromRank int8
	toFile, toRank     int8
	captures           bool
	usualCase          bool // the letter case is that of this reading
}

// A cursor walks over text, folding full-width characters.
type cursor struct {
	text string
	at   int
}

func (c *cursor) peek() rune {
	if c.at >= len(c.text) {
		return 0
	}
	r, _ := utf8.DecodeRuneInString(c.text[c.at:])
	return halfwidth.Rune(r)
}

func (c *cursor) skip() {
	_, size := utf8.DecodeRuneInString(c.text[c.at:])
	c.at += size
}

// file reads a file letter, and reports whether it was a capital.
func (c *cursor) file() (file int8, capital bool) {
	r := c.peek()
	if lower(r) < 'a' || lower(r) > 'i' {
		return notGiven, false
	}
	c.skip()
	return int8(lower(r) - 'a'), r != lower(r)
}

func (c *cursor) rank() int8 {
	r := c.peek()
	if !isDigit(r) {
		return notGiven
	}
	c.skip()
	if r == '1' && c.peek() == '0' {
		c.skip()
		return 10
	}
	return int8(r - '0')
}

func isDigit(r rune) bool  { return r >= '0' && r <= '9' }
func isLetter(r rune) bool { return lower(r) >= 'a' && lower(r) <= 'z' }

// scanAbsolute reads [piece] [file] [rank] [x or -] file rank from the start of
// text. The first letter can be a piece or a file, so the caller tries both.
func scanAbsolute(text string, lettered bool) (absolute, int) {
	c := cursor{text: text}
	move := absolute{present: true, usualCase: true}
	if lettered {
		letter := c.peek()
		if move.kind = kindOf(letter); move.kind == 0 || !isLetter(letter) {
			return absolute{}, 0
		}
		move.lettered, move.usualCase = lower(letter), letter != lower(letter)
		c.skip()
	}

	var fromCapital, toCapital bool
	move.fromFile, fromCapital = c.file()
	move.fromRank = c.rank()
	afterOrigin := c
	if separator := lower(c.peek()); separator == 'x' || separator == ':' || separator == '-' || separator == '→' {
		move.captures = separator == 'x' || separator == ':'
		c.skip()
	}
	move.toFile, toCapital = c.file()
	move.toRank = c.rank()
	if move.toFile == notGiven || move.toRank == notGiven {
		if move.fromFile == notGiven || move.fromRank == notGiven || afterOrigin.peek() == '-' {
			return absolute{}, 0
		}
		// The only point named is the destination.
		c, move.captures, toCapital = afterOrigin, false, fromCapital
		move.toFile, move.toRank = move.fromFile, move.fromRank
		move.fromFile, move.fromRank = notGiven, notGiven
	}

	switch {
	case lettered:
		move.usualCase = move.usualCase && !fromCapital && !toCapital
	case move.fromFile != notGiven && move.fromRank != notGiven:
		move.usualCase = fromCapital == toCapital
	case move.fromRank != notGiven, move.fromFile == move.toFile && !move.captures:
		return absolute{}, 0 // no soldier's move is written so
	default:
		move.kind, move.usualCase = xiangqi.Soldier, !fromCapital && !toCapital
	}
	return move, c.at
}

// appendMoves appends the moves that fit the description, legal or not.
func (a absolute) appendMoves(moves []xiangqi.Move, pos *xiangqi.Position, ranks Ranks) []xiangqi.Move {
	to, ok := squareAt(a.toFile, a.toRank, ranks)
	if !ok {
		return moves
	}
	if a.kind == 0 {
		if from, ok := squareAt(a.fromFile, a.fromRank, ranks); ok {
			moves = append(moves, xiangqi.Move{From: from, To: to})
		}
		return moves
	}
	if a.captures && pos.At(to) == xiangqi.NoPiece {
		return moves
	}

	wanted := xiangqi.NewPiece(pos.Turn(), a.kind)
	for from := range xiangqi.Square(xiangqi.Squares) {
		switch {
		case pos.At(from) != wanted || from == to:
		case a.fromFile != notGiven && from.File() != int(a.fromFile):
		case a.fromRank != notGiven && from.Rank()+ranks.first() != int(a.fromRank):
		default:
			moves = append(moves, xiangqi.Move{From: from, To: to})
		}
	}
	if a.lettered == 0 && a.fromFile == notGiven {
		// A bare c4 is the step forward where there is one: WinBoard writes a
		// sideways step with its file.
		for _, move := range moves {
			if move.From.File() == to.File() && pos.At(move.From) == wanted && pos.IsLegal(move) {
				return append(moves[:0], move)
			}
		}
	}
	return moves
}

func squareAt(file, written int8, ranks Ranks) (xiangqi.Square, bool) {
	rank := int(written) - ranks.first()
	if rank < 0 || rank >= xiangqi.Ranks {
		return 0, false
	}
	return xiangqi.NewSquare(int(file), rank), true
}

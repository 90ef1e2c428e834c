package spelling

import (
	"strconv"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// pieceLetters is indexed by kind.
const pieceLetters = " KAEHRCP"

// A script holds the characters that differ between the two ways to write Chinese.
type script struct {
	pieces        [2][]rune // by colour, then kind
	forward, rear rune
}

var (
	simplified  = script{[2][]rune{[]rune(" 帅仕相马车炮兵"), []rune(" 将士象马车炮卒")}, '进', '后'}
	traditional = script{[2][]rune{[]rune(" 帥仕相馬車炮兵"), []rune(" 將士象馬車炮卒")}, '進', '後'}
	numerals    = [2][]rune{[]rune(" 一二三四五六七八九"), []rune(" １２３４５６７８９")}
)

// AppendChinese writes a move of the side to move in simplified characters.
func AppendChinese(text []byte, pos *xiangqi.Position, move xiangqi.Move) []byte {
	return simplified.appendMove(text, pos, move)
}

// AppendTraditional writes a move of the side to move in traditional characters.
func AppendTraditional(text []byte, pos *xiangqi.Position, move xiangqi.Move) []byte {
	return traditional.appendMove(text, pos, move)
}

func (s *script) appendMove(text []byte, pos *xiangqi.Position, move xiangqi.Move) []byte {
	piece, side := pos.At(move.From), pos.Turn()
	name := s.pieces[side][piece.Kind()]
	first, second := name, numerals[side][fileNumber(side, move.From.File())]
	if stack := stackOf(pos, move.From); stack.size > 1 && needsPlace(piece.Kind()) {
		second = name
		switch {
		case stack.size > 3 || hasSecondStack(pos, move.From):
			first = numerals[xiangqi.Red][ordinalOf(pos, move.From)]
		case stack.place == 1:
			first = '前'
		case stack.place == stack.size:
			first = s.rear
		default:
			first = '中'
		}
	}
	direction, number := describe(piece, move)
	verbs := [...]rune{forward: s.forward, backward: '退', sideways: '平'}
	for _, r := range [...]rune{first, second, verbs[direction], numerals[side][number]} {
		text = utf8.AppendRune(text, r)
	}
	return text
}

// AppendWXF writes a move of the side to move in WXF notation.
func AppendWXF(text []byte, pos *xiangqi.Position, move xiangqi.Move) []byte {
	piece := pos.At(move.From)
	first := pieceLetters[piece.Kind()]
	second := digit(fileNumber(pos.Turn(), move.From.File()))
	if stack := stackOf(pos, move.From); stack.size > 1 && needsPlace(piece.Kind()) {
		switch {
		case stack.size > 2 || hasSecondStack(pos, move.From):
			first = digit(stack.place)
		case stack.place == 1:
			second = '+'
		default:
			second = '-'
		}
	}
	direction, number := describe(piece, move)
	signs := [...]byte{forward: '+', backward: '-', sideways: '='}
	return append(text, first, second, signs[direction], digit(number))
}

// vietnameseLetters is indexed by kind.
var vietnameseLetters = [...]string{"", "Tg", "S", "T", "M", "X", "P", "B"}

// AppendVietnamese writes a move of the side to move in Vietnamese notation.
func AppendVietnamese(text []byte, pos *xiangqi.Position, move xiangqi.Move) []byte {
	piece := pos.At(move.From)
	text = append(text, vietnameseLetters[piece.Kind()]...)
	withFile := true
	if stack := stackOf(pos, move.From); stack.size > 1 && needsPlace(piece.Kind()) {
		withFile = stack.size > 3 || hasSecondStack(pos, move.From)
		switch {
		case stack.size > 3:
			text = append(text, digit(stack.place))
		case stack.place == 1:
			text = append(text, 't')
		case stack.place == stack.size:
			text = append(text, 's')
		default:
			text = append(text, 'g')
		}
	}
	if withFile {
		text = append(text, digit(fileNumber(pos.Turn(), move.From.File())))
	}
	direction, number := describe(piece, move)
	signs := [...]byte{forward: '.', backward: '/', sideways: '-'}
	return append(text, signs[direction], digit(number))
}

func digit(n int) byte { return '0' + byte(n) }

// needsPlace is false for the pieces whose direction tells a tandem pair apart.
func needsPlace(kind xiangqi.Kind) bool {
	return kind != xiangqi.Advisor && kind != xiangqi.Elephant
}

// describe returns the last two fields of a move in Chinese, WXF or Vietnamese notation.
func describe(piece xiangqi.Piece, move xiangqi.Move) (direction, int) {
	gain := (move.To.Rank() - move.From.Rank()) * ahead(piece.Color())
	file := fileNumber(piece.Color(), move.To.File())
	direction := forward
	switch {
	case gain == 0:
		return sideways, file
	case gain < 0:
		direction, gain = backward, -gain
	}
	if movesObliquely(piece.Kind()) {
		return direction, file
	}
	return direction, gain
}

// AppendAlgebraic writes a move of the side to move as pychess does, or with
// RanksFromZero as WinBoard does.
func AppendAlgebraic(text []byte, pos *xiangqi.Position, move xiangqi.Move, ranks Ranks) []byte {
	kind := pos.At(move.From).Kind()
	captures := pos.At(move.To) != xiangqi.NoPiece
	var withFile, withRank bool
	if kind == xiangqi.Soldier && ranks == RanksFromZero {
		withFile = captures || move.From.File() != move.To.File()
	} else {
		text = append(text, pieceLetters[kind])
		withFile, withRank = originNeeded(pos, move)
	}
	if withFile {
		text = append(text, 'a'+byte(move.From.File()))
	}
	if withRank {
		text = strconv.AppendInt(text, int64(move.From.Rank()+ranks.first()), 10)
	}
	if captures {
		text = append(text, 'x')
	}
	text = append(text, 'a'+byte(move.To.File()))
	text = strconv.AppendInt(text, int64(move.To.Rank()+ranks.first()), 10)
	return append(text, checkMark(pos, move)...)
}

// originNeeded says what tells the moving piece from its like that reach the
// same point. File or rank is always enough: soldiers that reach one point
// stand on different files, and other kinds come in pairs.
func originNeeded(pos *xiangqi.Position, move xiangqi.Move) (file, rank bool) {
	piece := pos.At(move.From)
	for from := range xiangqi.Square(xiangqi.Squares) {
		if from != move.From && pos.At(from) == piece && pos.IsLegal(xiangqi.Move{From: from, To: move.To}) {
			sameFile := from.File() == move.From.File()
			return !sameFile, sameFile
		}
	}
	return false, false
}

func checkMark(pos *xiangqi.Position, move xiangqi.Move) string {
	next, err := pos.Play(move)
	switch {
	case err != nil || !next.InCheck():
		return ""
	case len(next.LegalMoves()) == 0:
		return "#"
	default:
		return "+"
	}
}

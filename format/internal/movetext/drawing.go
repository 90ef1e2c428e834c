package movetext

import (
	"slices"
	"strings"
	"unicode"

	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// The characters of a board that is drawn in text.
const (
	emptyPoints = "┌┬┐├┼┤└┴┘┏┳┓┣╋┫┗┻┛┯┠┨┷╔╦╗╠╬╣╚╩╝╤╟╢╧╳※+.·・十口*□○〇…"
	boardLines  = "─━═│┃║╲╱\\/|-_=<>~楚河汉漢界"
	edgeLabels  = "0123456789一二三四五六七八九"
)

// pieceNames gives the FEN letter of each name. Vietnamese letters stay as they
// are until the whole board is known, since they change what P, B and C mean.
var pieceNames = map[rune]rune{
	'帅': 'k', '帥': 'k', '将': 'k', '將': 'k', '仕': 'a', '士': 'a', '相': 'b', '象': 'b',
	'马': 'n', '馬': 'n', '傌': 'n', '车': 'r', '車': 'r', '俥': 'r', '炮': 'c', '砲': 'c', '包': 'c', '兵': 'p', '卒': 'p',
	'k': 'k', 'a': 'a', 'b': 'b', 'e': 'b', 'n': 'n', 'h': 'n', 'r': 'r', 'c': 'c', 'p': 'p',
	'x': 'x', 'm': 'm', 't': 't', 'v': 'v', 's': 's',
}

const onlyVietnamese = "xmtvsXMTVS"

var (
	vietnameseGenerals = strings.NewReplacer("Tg", "K", "TG", "K", "tg", "k")
	vietnameseLetters  = strings.NewReplacer(
		"x", "r", "m", "n", "t", "b", "v", "b", "s", "a", "p", "c", "b", "p", "c", "p",
		"X", "R", "M", "N", "T", "B", "V", "B", "S", "A", "P", "C", "B", "P", "C", "P",
	)
)

// The points of a drawn row that have no FEN letter.
const (
	noPiece     = '1'
	unknownSide = '?'
)

// A drawing is a board in text.
type drawing struct {
	lines int
	fen   string // empty if it cannot be read
}

// drawingAt recognises a board that starts on the line just read.
func (r *reader) drawingAt(text string) (found drawing, ok bool) {
	const mostLines, fewestLines = 48, xiangqi.Ranks
	if r.line.Number <= r.undrawnTo {
		return found, false
	}
	var rows [][]rune
	drawn, generals, isVietnamese := 0, 0, false
	for i := range mostLines {
		points, isDrawn := drawnPoints(text)
		nearRiver := len(rows) == xiangqi.Ranks/2 || len(rows) == xiangqi.Ranks/2-1
		if !isDrawn && !nearRiver { // the river may have any words
			break
		}
		if text != "" && isDrawn {
			found.lines, drawn = i+1, drawn+1
		} else if len(rows) >= xiangqi.Ranks {
			break
		}
		if len(points) == xiangqi.Files {
			rows = append(rows, points)
		}
		if isDrawn && strings.ContainsAny(text, "帅帥将將kKgG") {
			generals++
		}
		isVietnamese = isVietnamese || len(points) == xiangqi.Files && strings.ContainsAny(text, onlyVietnamese)
		line, more := r.lines.Peek(i)
		if text = halfwidth.Trim(line.Text); !more {
			break
		}
	}
	// Where empty points are spaces, empty ranks are blank lines.
	if found.lines < fewestLines || generals == 0 && !isVietnamese || drawn < fewestLines && generals != 2 {
		r.undrawnTo = r.line.Number + found.lines - 1
		return found, false
	}
	if generals > 0 {
		found.fen = fenOf(rows, isVietnamese)
	}
	return found, true
}

// drawnPoints returns the points of a line that could be part of a drawing.
// Round brackets and capitals are Red's, and square ones and small letters Black's.
func drawnPoints(text string) (points []rune, isDrawn bool) {
	const longest = 200 // bytes
	if _, rest := digits(text); len(text) > longest || rest != text && strings.HasPrefix(rest, ".") || strings.HasSuffix(text, `"]`) {
		return nil, false // nearly all lines are numbered moves or tags
	}
	text = strings.TrimFunc(text, func(r rune) bool {
		return halfwidth.IsSpace(r) || strings.ContainsRune(edgeLabels, halfwidth.Rune(r))
	})
	if strings.ContainsAny(text, "gG") {
		text = vietnameseGenerals.Replace(text)
	}
	var bracket rune
	for _, r := range text {
		r = halfwidth.Rune(r)
		letter, isPiece := pieceNames[unicode.ToLower(r)]
		switch {
		case isPiece && (bracket == '(' || bracket == 0 && unicode.IsUpper(r)):
			points = append(points, unicode.ToUpper(letter))
		case isPiece && (bracket == '[' || unicode.IsLower(r)):
			points = append(points, letter)
		case isPiece:
			points = append(points, unknownSide)
		case r == '(' || r == '[':
			bracket = r
		case r == '【' || r == '〔':
			bracket = '['
		case strings.ContainsRune(")]】〕", r):
			bracket = 0
		case strings.ContainsRune(emptyPoints, r):
			points = append(points, noPiece)
		case r > ' ' && !strings.ContainsRune(boardLines, r) && (r < '─' || r > '╿'):
			return nil, false
		}
	}
	return points, true
}

// fenOf returns the position of ten rows, whichever side is drawn at the top.
func fenOf(rows [][]rune, isVietnamese bool) string {
	points := slices.Concat(rows...)
	if isVietnamese {
		points = []rune(vietnameseLetters.Replace(string(points)))
	}
	if len(rows) != xiangqi.Ranks || slices.Contains(points, unknownSide) {
		return ""
	}
	if slices.Index(points, 'K') < slices.Index(points, 'k') {
		slices.Reverse(points)
	}
	var fen []byte
	for i, point := range points {
		last := len(fen) - 1
		switch {
		case i > 0 && i%xiangqi.Files == 0:
			fen = append(fen, '/', byte(point))
		case point == noPiece && last >= 0 && isDigit(rune(fen[last])):
			fen[last]++
		default:
			fen = append(fen, byte(point))
		}
	}
	return string(fen) + " w"
}

// takeDrawing reads a drawing as the start of a game, or as a diagram among its moves.
func (r *reader) takeDrawing(found drawing) {
	first := r.line.Number
	for range found.lines - 1 {
		r.line, _ = r.lines.Next()
	}
	if r.hasMoves() && r.nextNumber() != 1 {
		return
	}
	if r.flush(); r.game.hasMoves() || r.game.drawnLine != 0 {
		r.nextGame(true)
	}
	if g := r.game; !g.HasFEN {
		g.drawnLine = first
		g.SetTag(first, "FEN", found.fen)
	}
}

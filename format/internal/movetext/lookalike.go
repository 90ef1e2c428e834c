package movetext

import (
	"strings"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
)

// movesLabels say only that moves follow. Any other label may lead to a variation.
var movesLabels = []string{"着法", "著法", "招法", "走法", "棋谱", "棋譜", "指し手", "Moves", "Move", "Nước đi", "Käigud", "Käik"}

// scanLabelledMove reads a move, and drops a label before it that adds nothing.
func scanLabelledMove(text string) (token spelling.Token, rest string, ok bool) {
	if token, rest, ok = spelling.Scan(withoutSide(text)); ok {
		return token, rest, true
	}
	for _, label := range movesLabels {
		if after, found := strings.CutPrefix(text, label); found {
			if r, after := first(after); r == ':' {
				return spelling.Scan(strings.TrimLeftFunc(after, halfwidth.IsSpace))
			}
		}
	}
	return token, rest, false
}

// withoutSide drops the label in 红：炮二平五, 黑方 马8进7 or Red: C2.5.
func withoutSide(text string) string {
	r, rest := first(text)
	switch r {
	case '红', '紅', '黑':
		rest = strings.TrimPrefix(rest, "方")
	case 'R':
		rest = strings.TrimPrefix(text, "Red")
	case 'B':
		rest = strings.TrimPrefix(text, "Black")
	case 'Đ':
		rest = strings.TrimPrefix(strings.TrimPrefix(text, "Đỏ"), "Đen")
	case 'T':
		rest = strings.TrimPrefix(text, "Trắng")
	default:
		return text
	}
	if r, after := first(rest); r == ':' || r == ' ' && isChinese(text) {
		return strings.TrimLeftFunc(after, halfwidth.IsSpace)
	}
	return text
}

func startsWithMove(text string) bool {
	_, _, ok := spelling.Scan(strings.TrimLeftFunc(text, halfwidth.IsSpace))
	return ok
}

// startsPlay reports whether text starts with a move, or a dotted move number.
func startsPlay(text string) bool {
	text = strings.TrimLeftFunc(text, halfwidth.IsSpace)
	if found, rest, ok := scanNumber(text); ok && found.dots > 0 {
		next, _ := first(rest)
		return !isDigit(next) || startsWithMove(rest)
	}
	_, text = countDots(text)
	return startsWithMove(text)
}

// startsNumberedMove reports whether text starts as 12.炮二平五 or 12.……马8进7 does.
func startsNumberedMove(text string) bool {
	if r, _ := first(text); !isDigit(r) {
		return false
	}
	found, rest, ok := scanNumber(text)
	_, rest = countDots(strings.TrimLeftFunc(rest, halfwidth.IsSpace))
	return ok && found.dots > 0 && startsWithMove(rest)
}

// resemblesMove reports whether a word is more likely a garbled move than prose.
func resemblesMove(text string) bool {
	const (
		pieces  = "帅帥将將仕士相象马馬傌车車俥炮砲包兵卒前中后後"
		actions = "进進退平"
		numbers = "一二三四五六七八九十0123456789"
	)
	runes := []rune(halfwidth.String(draft.Excerpt(text)))
	switch {
	case len(runes) < 2:
		return false
	case runes[0] == utf8.RuneError:
		return true
	case runes[0] < utf8.RuneSelf:
		return len(runes) <= 7 && !isDigit(runes[0]) && strings.ContainsAny(string(runes[:min(3, len(runes))]), "0123456789")
	}
	fits := 0
	for i, set := range []string{pieces, numbers + pieces, actions, numbers} {
		if i < len(runes) && strings.ContainsRune(set, runes[i]) {
			fits++
		}
	}
	return fits >= 3 || len(runes) <= 4 && strings.ContainsRune(pieces, runes[0]) && strings.ContainsAny(string(runes[1:]), actions+numbers)
}

// separatesMoves reports whether the semicolon before text is punctuation,
// rather than the start of a comment.
func separatesMoves(text string, spaced bool) bool {
	if !spaced {
		return startsPlay(text)
	}
	_, rest, isMove := spelling.Scan(strings.TrimLeftFunc(text, halfwidth.IsSpace))
	next, _ := first(strings.TrimLeftFunc(rest, halfwidth.IsSpace))
	return isMove && (next == 0 || next == ';' || isDigit(next))
}

var quotes = strings.NewReplacer(`"`, " ", "'", " ", "“", " ", "”", " ", "[", " ", "]", " ")

// unquoted takes the quotes off a spreadsheet's row or a program's array of moves.
func unquoted(line string) string {
	inner := strings.Trim(line, "[],")
	opener, rest := first(inner)
	closer, _ := utf8.DecodeLastRuneInString(rest)
	if opener != '"' && opener != '\'' || halfwidth.Rune(closer) != opener {
		return line
	}
	if strings.Count(inner, `"`) > 2 || startsPlay(rest) {
		return quotes.Replace(line)
	}
	return line
}

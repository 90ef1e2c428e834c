package movetext

import (
	"strings"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
)

// holdBrokenEnd takes the start of a move or number off the end of a line, to
// be read with the next. Chinese text is wrapped at any character.
func (r *reader) holdBrokenEnd(text string) string {
	if !strings.ContainsFunc(text, isWide) || endsWithMove(text) || endsInComment(text) {
		return text
	}
	line, ok := r.lines.Peek(0)
	if ok && halfwidth.Trim(line.Text) == "" {
		line, _ = r.lines.Peek(1)
	}
	next := halfwidth.Trim(line.Text)
	if next == "" {
		return text
	}
	at := brokenEnd(text, next)
	r.held = text[at:]
	return text[:at]
}

// endsInList reports whether a whole move comes shortly before the end of a line.
func endsInList(text string) bool {
	const near = 9 // characters
	return quotesMove(text[startOfLast(text, near):])
}

func isWide(r rune) bool { return r >= utf8.RuneSelf }

func endsInComment(text string) bool {
	afterComments := text[strings.LastIndexByte(text, '}')+1:]
	return strings.ContainsAny(afterComments, "{｛;") || strings.Contains(afterComments, "/*")
}

// brokenEnd returns where the part of text that belongs with next begins.
func brokenEnd(text, next string) int {
	const longestPart = 4 // characters, of 前兵九平八
	if isChinese(next) && startsWithMove(next) || !endsInList(text) && startsNumberedMove(next) {
		return len(text)
	}
	head := next[:min(len(next), 8*utf8.UTFMax)]
	for at := startOfLast(text, longestPart); at < len(text); {
		part := text[at:]
		token, rest, ok := spelling.Scan(part + head)
		// In "马8进" above "2. 马二进三", the 2 is the next move's number.
		following, _ := first(rest)
		takesNumber := following == '.' && !strings.HasPrefix(rest, "。") || following == '、'
		if ok && isChinese(part) && !strings.Contains(token.String(), "。") && len(token.String()) > len(part) && !takesNumber {
			return at
		}
		_, size := utf8.DecodeRuneInString(part)
		at += size
	}

	// In a list without spaces, the break may fall within a move number.
	if lead, _ := first(next); isDigit(lead) || lead == '.' {
		for _, count := range []int{1, 2} {
			at := startOfLast(text, count)
			if _, rest := digits(text[at:]); rest == "" && endsWithMove(text[:at]) {
				return at
			}
		}
	}
	return len(text)
}

// endsWithMove reports whether the last four characters have the shape of a Chinese move.
func endsWithMove(text string) bool {
	last := text[startOfLast(text, 4):]
	action, _ := utf8.DecodeRuneInString(last[startOfLast(last, 2):])
	return (action == '进' || action == '進' || action == '平' || action == '退') && isChinese(last)
}

// startOfLast returns the offset of the last count characters.
func startOfLast(text string, count int) int {
	at := len(text)
	for count > 0 && at > 0 {
		if at--; utf8.RuneStart(text[at]) {
			count--
		}
	}
	return at
}

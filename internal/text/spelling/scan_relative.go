package spelling

import (
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// scanRelative reads a move in Chinese or WXF notation from the start of text
// and returns its length in bytes, or 0.
func scanRelative(text string) (relative, int) {
	var runes [5]rune
	var ends [5]int
	count, at := 0, 0
	for count < len(runes) && at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		r = halfwidth.Rune(r)
		at += size
		if r == ' ' && count > 0 && runes[0] >= utf8.RuneSelf && at-ends[count-1] <= 3 {
			continue // typeset Chinese often has spaces around digits
		}
		runes[count], ends[count] = r, at
		count++
	}

	if move, ok := readSubject(runes[0], runes[1]); ok && move.readAction(runes[2], runes[3]) {
		return move, ends[3]
	}
	// The long form names place, piece and file: 前兵九平八.
	move := relative{place: placeOf(runes[0]), kind: kindOf(runes[1]), file: numberOf(runes[2])}
	if move.place != anyPlace && move.kind != 0 && move.file != 0 && move.readAction(runes[3], runes[4]) {
		return move, ends[4]
	}
	return relative{}, 0
}

// readSubject reads the two characters that say which piece moves.
func readSubject(first, second rune) (relative, bool) {
	if kind := kindOf(first); kind != 0 {
		move := relative{kind: kind, file: numberOf(second)} // 炮二, C2
		if move.file != 0 {
			return move, true
		}
		move.place = placeOf(second) // C+, 炮前
		if letter := lower(second); kind == xiangqi.Soldier && letter >= 'a' && letter <= 'e' {
			move.place = place(letter - 'a' + 1) // Pa
		}
		return move, move.place != anyPlace
	}

	move := relative{place: placeOf(first), kind: kindOf(second), file: numberOf(second)}
	if move.place != anyPlace {
		return move, move.kind != 0 || move.file != 0 // 前炮, +C, 前九, +9
	}
	move.place = place(numberOf(first)) // 一兵, 25
	isSoldier := move.kind == xiangqi.Soldier || move.file != 0
	return move, move.place >= 1 && move.place <= 5 && isSoldier
}

func (r *relative) readAction(verb, number rune) bool {
	switch verb {
	case '进', '進', '上', '+':
		r.direction = forward
	case '退', '下', '-':
		r.direction = backward
	case '平', '=', '.':
		r.direction = sideways
	default:
		return false
	}
	r.number = numberOf(number)
	return r.number != 0
}

func kindOf(r rune) xiangqi.Kind {
	switch lower(r) {
	case 'k', '帅', '帥', '将', '將':
		return xiangqi.General
	case 'a', '仕', '士':
		return xiangqi.Advisor
	case 'e', 'b', '相', '象':
		return xiangqi.Elephant
	case 'h', 'n', '马', '馬', '傌', '㐷':
		return xiangqi.Horse
	case 'r', '车', '車', '俥', '伡', '\uF902': // the last is a compatibility form of 車
		return xiangqi.Chariot
	case 'c', '炮', '砲', '包', '礮':
		return xiangqi.Cannon
	case 'p', '兵', '卒':
		return xiangqi.Soldier
	}
	return 0
}

func placeOf(r rune) place {
	switch r {
	case '前', '+':
		return front
	case '中', '.', '=':
		return middle
	case '后', '後', '-':
		return rear
	}
	return anyPlace
}

func numberOf(r rune) int8 {
	if r >= '1' && r <= '9' {
		return int8(r - '0')
	}
	switch r {
	case '一', '壹', '壱':
		return 1
	case '二', '贰', '貳', '弐':
		return 2
	case '三', '叁', '參', '参', '叄':
		return 3
	case '四', '肆':
		return 4
	case '五', '伍':
		return 5
	case '六', '陆', '陸':
		return 6
	case '七', '柒':
		return 7
	case '八', '捌':
		return 8
	case '九', '玖':
		return 9
	}
	return 0
}

func lower(r rune) rune {
	if r >= 'A' && r <= 'Z' {
		return r - 'A' + 'a'
	}
	return r
}

// Package halfwidth maps the look-alikes that input methods and word processors
// put in place of ASCII back to it. Unlike NFKC it works one rune at a time,
// so a parser can fold syntax and leave names and comments as they are.
package halfwidth

import "strings"

// Rune returns the ASCII character that r stands for, or r itself.
func Rune(r rune) rune {
	if r < 0x80 {
		return r
	}
	return wide(r)
}

func wide(r rune) rune {
	switch {
	case r >= '一' && r <= 0x9FFF:
		return r
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case r >= '\u2000' && r <= '\u200F':
		return ' '
	case r >= '‐' && r <= '―':
		return '-'
	}
	switch r {
	case '\u3000', '\u00A0', '\u0085', '\u2028', '\u2029', '\u202F', '\u2060', '\uFEFF':
		return ' '
	case '−', '﹣':
		return '-'
	case '。', '﹒':
		return '.'
	case '×':
		return 'x'
	case '“', '”', '„':
		return '"'
	}
	return r
}

// String applies [Rune] to all of s.
func String(s string) string {
	return strings.Map(Rune, s)
}

// IsSpace reports whether r is a blank, visible or not. It includes the
// control characters, such as the end-of-file mark of DOS editors.
func IsSpace(r rune) bool {
	return Rune(r) <= ' '
}

// Trim removes the blanks around s.
func Trim(s string) string {
	return strings.TrimFunc(s, IsSpace)
}

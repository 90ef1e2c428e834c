// Package dhtmlxq reads and writes the bracketed fields of dpxq.com's board,
// alone or inside a web page.
package dhtmlxq

import (
	"html"
	"regexp"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
)

var (
	// A marker opens or closes a field or a wrapper. Closing names often do not match.
	marker    = regexp.MustCompile(`(?i)\[(/?)dhtmlxq(\w*)\]`)
	wideStart = regexp.MustCompile(`(?i)[\[［][/／]?ｄｈｔｍｌ`)
	markup    = regexp.MustCompile(`(?i)<br\s*/?>|<wbr\s*/?>|&#?\w+;|\\u00[2-7][0-9a-f]`)
)

// HasField reports whether a line opens a field.
func HasField(line string) bool {
	if !strings.ContainsAny(line, "[［") {
		return false
	}
	return strings.Contains(strings.ToLower(halfwidth.String(line)), "[dhtmlxq_")
}

// A scanner cuts text into fields, and fields into games.
type scanner struct {
	yield   draft.Yield
	stopped bool
	game    *game

	wrapperLine int // of the open wrapper, if any

	name  string // of the open field, if any
	line  int
	value []byte
}

// Read yields the games in lines.
func Read(lines *charset.Lines, yield draft.Yield) error {
	s := scanner{yield: yield, game: newGame()}
	for line, ok := lines.Next(); ok && !s.stopped; line, ok = lines.Next() {
		s.scan(line)
	}
	if err := lines.Err(); err != nil {
		return err
	}
	if s.name != "" {
		s.game.Warnf(s.line, fault.CutShort, "the field %s is never closed: the text may be cut short", s.name)
		s.closeField()
	} else if s.wrapperLine != 0 && s.game.count == 0 {
		s.game.Warnf(s.wrapperLine, fault.CutShort, "the game is never closed, and has no moves: the text may be cut short")
	}
	s.nextGame()
	return nil
}

func (s *scanner) scan(line charset.Line) {
	text := line.Text
	if strings.Contains(text, "\xEF\xBD") && wideStart.MatchString(text) { // those bytes start a full-width letter
		text = halfwidth.String(text)
	}
	for {
		at := marker.FindStringSubmatchIndex(text)
		if at == nil {
			s.addText(text+"\n", line)
			return
		}
		s.addText(text[:at[0]], line)
		s.closeField()
		opens, suffix := at[2] == at[3], strings.ToLower(text[at[4]:at[5]])
		if name, isField := strings.CutPrefix(suffix, "_"); opens && isField {
			s.name, s.line = name, line.Number
			s.game.size += at[1] - at[0]
		} else if opens {
			if s.game.wrapped {
				s.nextGame()
			}
			s.game.wrapped, s.wrapperLine = true, line.Number
		} else if !isField {
			s.wrapperLine = 0
		}
		text = text[at[1]:]
	}
}

func (s *scanner) addText(text string, line charset.Line) {
	if s.name == "" {
		return
	}
	if strings.Contains(text, "\uFFFD") {
		s.game.WarnIfGarbled(line)
	}
	if s.game.size += len(text) + 1; s.game.size > draft.MaxBytes {
		s.game.Refuse(line.Number, draft.ErrTooLarge)
		return
	}
	s.value = append(s.value, text...)
}

func (s *scanner) closeField() {
	if s.name == "" {
		return
	}
	value := halfwidth.Trim(string(s.value))
	if value != "" && s.game.has(s.name) {
		s.nextGame()
	}
	s.game.addField(s.name, value, s.line)
	s.name, s.value = "", s.value[:0]
}

func (s *scanner) nextGame() {
	if finished := s.game; finished.exists && !s.stopped {
		finished.finish()
		s.stopped = !s.yield(finished.Draft)
	}
	s.game = newGame()
}

// plainText undoes the format's line breaks and escapes, and a web page's markup.
func plainText(value string) string {
	value = strings.ReplaceAll(value, "||", "\n")
	if !strings.ContainsAny(value, `<&\`) {
		return value
	}
	return markup.ReplaceAllStringFunc(value, func(found string) string {
		switch {
		case found[0] == '&':
			return html.UnescapeString(found)
		case found[0] == '\\':
			code, _ := strconv.ParseUint(found[len(`\u`):], 16, 8) // the pattern has checked it
			return string(rune(code))
		case found[1]|0x20 == 'b':
			return "\n"
		default:
			return ""
		}
	})
}

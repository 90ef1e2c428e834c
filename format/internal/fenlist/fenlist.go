// Package fenlist finds positions in lines of text: bare, after a label, in a
// link, or in the commands of an engine protocol.
package fenlist

import (
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"github.com/chuhe-xiangqi/chuhe/format/internal/movetext"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	longestLabel  = 4 << 10 // bytes, with the FEN
	fewestSlashes = 6

	rank = `[1-9kabenhrcp]{1,9}`
	// afterPlacement is the side to move and the counters, and what may stand before any moves.
	afterPlacement = `(?:\s+[wrb]\b(?:\s+-)*(?:\s+\d+(?:\s+\d+)?(?:\s|["'|,;})\]]|$))?)?)"?\s*(?:moves\b)?`
)

var (
	// At the start of a line the placement is matched loosely, so that a damaged
	// one gets FEN's own error rather than passing for a title.
	position = regexp.MustCompile(`(?i)^(?:\d+[.)]?\s+|position\s+)?(?:fen\s*[:=]?\s*)?"?([a-z0-9]*(?:/[a-z0-9]*){6,}` + afterPlacement)
	labelled = regexp.MustCompile(`(?i)(?:^|[^a-z0-9]|fen)(` + rank + `(?: ?/ ?` + rank + `){8,9}[a-z0-9]*` + afterPlacement)
	startpos = regexp.MustCompile(`(?i)^(?:position\s+)?startpos\b\s*(?:moves\b)?`)

	link = regexp.MustCompile(`(?i)(?:https?://|www\.|\b[a-z0-9-]+\.[a-z]{2,}/)[^\s"'<>]*`)
	// namesPosition matches a label that says only that a position follows.
	namesPosition = regexp.MustCompile(`(?i)fen|position|link|局面|链接|thế cờ|seis|[/"{(\[]`)
	startsPlay    = regexp.MustCompile(`\d\.\s*\S+\d.*[{;(]|^;`)
)

// Header is the [movetext.Header] for a position. Any moves after it are the rest.
func Header(line string) (field movetext.Field, rest string, ok bool) {
	field = movetext.Field{Kind: movetext.Position, Name: "FEN"}
	if line[0]|0x20 == 'p' || line[0]|0x20 == 's' {
		if match := startpos.FindString(line[:min(len(line), longestLabel)]); match != "" {
			field.Value = xiangqi.StartFEN
			return field, line[len(match):], true
		}
	}
	if !hasSlashes(line[:min(len(line), longestLabel)]) {
		return field, "", false
	}
	line = withLinkDecoded(line)
	head := halfwidth.String(line[:min(len(line), longestLabel)])
	at := position.FindStringSubmatchIndex(head)
	if at == nil || strings.Trim(head[at[2]:at[3]], "/") == "" {
		if at = labelled.FindStringSubmatchIndex(head); at == nil {
			return field, "", false
		}
		switch label := head[:at[2]]; {
		case strings.TrimSpace(label) == "{":
			field.Kind = movetext.Aside
		case strings.LastIndex(label, "{") > strings.LastIndex(label, "}"), strings.Contains(label, "/*"), startsPlay.MatchString(label):
			return field, "", false // it is in a comment
		case !namesPosition.MatchString(label):
			field.Title = strings.TrimRight(line[:len(line)-len(afterCharacters(line, len([]rune(label))))], " \t　|,，;:：=")
		}
	}
	field.Value = strings.TrimRight(head[at[2]:at[3]], `"'|,;})] `)
	field.Value = strings.ReplaceAll(strings.ReplaceAll(field.Value, "/ ", "/"), " /", "/")
	rest = afterCharacters(line, len([]rune(head[:at[1]])))
	return field, strings.TrimLeftFunc(rest, isCloser), true
}

func hasSlashes(text string) bool {
	count := strings.Count(text, "/") + strings.Count(text, "／")
	if strings.Contains(text, "%2") {
		count += strings.Count(text, "%2F") + strings.Count(text, "%2f")
	}
	return count >= fewestSlashes
}

func isCloser(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(`"'})]`, halfwidth.Rune(r))
}

// withLinkDecoded spells out the first link of a line as "link: FEN moves", if it holds a position.
func withLinkDecoded(line string) string {
	at := link.FindStringIndex(line[:min(len(line), longestLabel)])
	if at == nil {
		return line
	}
	var fen, moves string
	for part := range strings.SplitSeq(line[at[0]:at[1]], "&") {
		if decoded, err := url.QueryUnescape(part); err == nil {
			part = decoded
		}
		part = strings.ReplaceAll(part, "_", " ")
		if found := labelled.FindStringSubmatchIndex(part); found != nil && fen == "" {
			fen, _, _ = strings.Cut(part[found[2]:], "#")
		} else if list, ok := strings.CutPrefix(part, "moves="); ok {
			moves = " " + list
		}
	}
	if fen == "" {
		return line
	}
	return "link: " + fen + moves + line[at[1]:]
}

func afterCharacters(text string, count int) string {
	for at := range text {
		if count--; count < 0 {
			return text[at:]
		}
	}
	return ""
}

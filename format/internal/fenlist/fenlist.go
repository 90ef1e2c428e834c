// Package fenlist finds positions in lines of text: bare, after a label, in a
// link, or in the commands of an engine protocol.
package fenlist

import (
	"net/url"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/format/internal/movetext"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	longestLabel = 4 << 10 // bytes
	longestFEN   = 400     // bytes, in full-width characters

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

	link = regexp.MustCompile(`(?i)(?:https?://|www\.|\b[a-z0-9-]+\.[a-z]{2,}/|^[a-z0-9/]+(?:_|%20))[^\s"'<>]*`)
	// namesPosition matches a label that says only that a position follows.
	namesPosition = regexp.MustCompile(`(?i)fen|position|link|局面|链接|thế cờ|seis|[/"{(\[]`)
	remarkOnPlay  = regexp.MustCompile(`(?:^|\s)\d+\.\s*\S+\d.*[{;(]|^;`)
)

// Header is the [movetext.Header] for a position. Any moves after it are the rest.
func Header(line string) (field movetext.Field, rest string, ok bool) {
	if line[0]|0x20 == 'p' || line[0]|0x20 == 's' {
		if match := startpos.FindString(line[:min(len(line), longestFEN)]); match != "" {
			return movetext.Field{Kind: movetext.Position, Name: "FEN", Value: xiangqi.StartFEN}, line[len(match):], true
		}
	}
	slashes := firstSlashes(line[:min(len(line), longestLabel)])
	if slashes < 0 {
		return field, "", false
	}
	end := min(len(line), slashes+longestFEN)
	if at := link.FindStringIndex(line[:end]); at != nil && strings.ContainsAny(line[at[0]:at[1]], "%_+&") {
		after := at[0] + len(link.FindString(line[at[0]:]))
		if field, moves, ok := inLink(line[at[0]:after]); ok && !isInComment(line[:at[0]]) {
			if moves != "" && len(line)-after < longestLabel {
				return field, moves + line[after:], true
			}
			return field, strings.TrimLeftFunc(line[after:], isCloser), moves == ""
		}
	}
	return inText(line, end)
}

// firstSlashes returns the offset at which as many slashes as a FEN's have come close together, or -1.
func firstSlashes(text string) int {
	const fewest, farthestApart = 6, 40 // bytes
	if strings.Count(text, "/") < fewest && !strings.Contains(text, "／") && !strings.Contains(text, "%2") {
		return -1
	}
	count, last := 0, 0
	for at, r := range text {
		if r != '/' && r != '／' && (r != '%' || !strings.HasPrefix(text[at:], "%2F") && !strings.HasPrefix(text[at:], "%2f")) {
			continue
		}
		if at-last > farthestApart {
			count = 0
		}
		if count, last = count+1, at; count == fewest {
			return at
		}
	}
	return -1
}

// inText finds a position that starts before the offset end.
func inText(line string, end int) (field movetext.Field, rest string, ok bool) {
	field = movetext.Field{Kind: movetext.Position, Name: "FEN"}
	head := halfwidth.String(line[:end])
	// after maps an offset in head to the rest of the line.
	after := func(offset int) string { return afterCharacters(line, utf8.RuneCountInString(head[:offset])) }
	at := position.FindStringSubmatchIndex(head)
	if at == nil || strings.Trim(head[at[2]:at[3]], "/") == "" {
		if at = labelled.FindStringSubmatchIndex(head); at == nil {
			return field, "", false
		}
		switch label := head[:at[2]]; {
		case strings.TrimSpace(label) == "{":
			field.Kind = movetext.Aside
		case isInComment(label):
			return field, "", false
		case !namesPosition.MatchString(label):
			field.Title = strings.TrimRight(strings.TrimSuffix(line, after(at[2])), " \t　|,，;:：=")
		}
	}
	field.Value = strings.TrimRight(head[at[2]:at[3]], `"'|,;})] `)
	field.Value = strings.ReplaceAll(strings.ReplaceAll(field.Value, "/ ", "/"), " /", "/")
	return field, strings.TrimLeftFunc(after(at[1]), isCloser), true
}

// isInComment reports whether the text before a position leaves a comment open.
func isInComment(before string) bool {
	return strings.LastIndex(before, "{") > strings.LastIndex(before, "}") || strings.Contains(before, "/*") || remarkOnPlay.MatchString(before)
}

func isCloser(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(`"'})]`, halfwidth.Rune(r))
}

// inLink finds the position in a link whose spaces are escaped, and any moves.
func inLink(address string) (field movetext.Field, moves string, ok bool) {
	for part := range strings.SplitSeq(address, "&") {
		if decoded, err := url.QueryUnescape(part); err == nil {
			part = decoded
		}
		part = strings.ReplaceAll(part, "_", " ")
		if list, isList := strings.CutPrefix(part, "moves="); isList {
			moves = list
		} else if !ok {
			var rest string
			if field, rest, ok = inText(part, min(len(part), longestFEN)); ok && strings.Contains(part, "moves") {
				moves, _, _ = strings.Cut(rest, "#")
			}
		}
	}
	field.Title, field.InLink = "", true
	return field, moves, ok
}

func afterCharacters(text string, count int) string {
	for at := range text {
		if count--; count < 0 {
			return text[at:]
		}
	}
	return ""
}

// Package fenlist reads positions that stand alone on their lines, bare or in
// the commands of an engine protocol.
package fenlist

import (
	"regexp"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/movetext"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var (
	// The placement is matched loosely, so that a damaged one gets FEN's own
	// error rather than passing for a title.
	position = regexp.MustCompile(`(?i)^(?:\d+[.)]?\s+|position\s+)?(?:fen\s*[:=]?\s*)?"?` +
		`([a-z0-9]*(?:/[a-z0-9]*){6,}(?:\s+[wrb]\b(?:\s+-)*(?:\s+\d+(?:\s+\d+)?(?:\s|"|$))?)?)"?\s*(?:moves\b)?`)
	startpos = regexp.MustCompile(`(?i)^(?:position\s+)?startpos\b\s*(?:moves\b)?`)
)

// Header is the [movetext.Header] for a position. Any moves after it are the rest.
func Header(line string) (field movetext.Field, rest string, ok bool) {
	const (
		fewestSlashes = 6
		longest       = 600 // bytes, in full-width characters
	)
	field = movetext.Field{Kind: movetext.Position, Name: "FEN"}
	head := line[:min(len(line), longest)]
	if strings.Count(head, "/")+strings.Count(head, "／") >= fewestSlashes {
		if match := position.FindStringSubmatch(halfwidth.String(head)); match != nil && strings.Trim(match[1], "/") != "" {
			field.Value = strings.TrimSuffix(match[1], `"`)
			return field, afterCharacters(line, len(match[0])), true
		}
	}
	if line[0]|0x20 == 'p' || line[0]|0x20 == 's' {
		if match := startpos.FindString(head); match != "" {
			field.Value = xiangqi.StartFEN
			return field, line[len(match):], true
		}
	}
	return field, "", false
}

func afterCharacters(text string, count int) string {
	for at := range text {
		if count--; count < 0 {
			return text[at:]
		}
	}
	return ""
}

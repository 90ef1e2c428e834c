package movetext

import (
	"regexp"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var (
	// namesLaterPosition matches a tag such as FinalFEN.
	namesLaterPosition = regexp.MustCompile(`(?i)final|current|last|^end`)
	// partOfFEN matches ranks that are broken across lines, or escaped in some unknown way.
	partOfFEN = regexp.MustCompile(`(?i)(?:[1-9kabenhrcp]{1,9}(?:\\?/|%(?:25)?2F)){4}[1-9kabenhrcp]*[kabenhrcp]`)
)

// findMentionedStart looks in the tags and the opening comment of a game that
// has no position. A FEN there may be only a diagram, so it counts as the start
// only if the whole main line can be played from it.
func (r *reader) findMentionedStart(g *game) {
	if g.HasFEN || g.Refusal != nil {
		return
	}
	var mentions []string
	for _, tag := range g.Game.Tags {
		if mayHoldFEN(tag.Value) && !namesLaterPosition.MatchString(tag.Name) {
			mentions = append(mentions, tag.Value)
		}
	}
	for line := range strings.Lines(string(g.main.intro)) {
		if mayHoldFEN(line) {
			mentions = append(mentions, line)
		}
	}
	const mostTried = 4
	for _, text := range mentions[:min(len(mentions), mostTried)] {
		if field, _, ok := r.fieldAt(strings.TrimSpace(text)); ok && field.Name == "FEN" && g.canStartFrom(field.Value) {
			g.SetTag(g.fieldLine, "FEN", field.Value)
			return
		}
	}
}

func mayHoldFEN(text string) bool {
	return strings.Count(text, "/")+strings.Count(text, "%2F") >= xiangqi.Ranks-1
}

func (g *game) canStartFrom(fen string) bool {
	start, err := xiangqi.ParseFEN(fen)
	if err == nil {
		_, _, err = draft.Resolve(start, g.main.tokens, spelling.AnyRanks)
	}
	return err == nil
}

// restatesPosition reports whether a link and a bare FEN give the same position,
// one below the other.
func (g *game) restatesPosition(field Field) bool {
	if field.Name != "FEN" || !g.HasFEN || g.hasMoves() || g.restated || field.InLink == g.linked {
		return false
	}
	placement, _, _ := strings.Cut(field.Value, " ")
	return strings.HasPrefix(g.Game.Start.FEN(), placement+" ")
}

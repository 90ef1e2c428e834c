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

// findMentionedStart looks in the tags, the opening comment and the escaped lines
// of a game that has no position. A FEN there may be only a diagram, so it counts
// as the start only if the whole main line can be played from it.
func (r *reader) findMentionedStart(g *game) {
	escaped := r.claimEscaped(g)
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
	mentions = append(mentions, escaped...)
	const mostTried = 4
	for _, text := range mentions[:min(len(mentions), mostTried)] {
		if field, _, ok := r.fieldAt(strings.TrimSpace(text)); ok && field.Name == "FEN" && g.canStartFrom(field.Value) {
			g.SetTag(g.fieldLine, "FEN", field.Value)
			return
		}
	}
}

// noteEscaped remembers a position on a line that is otherwise passed over.
func (r *reader) noteEscaped(text string) {
	if !mayHoldFEN(text) || len(r.escaped) == longestPassage {
		return
	}
	if field, _, ok := r.fieldAt(strings.TrimLeft(text, "% \t")); ok && field.Name == "FEN" {
		r.escaped = append(r.escaped, Field{Value: strings.Clone(field.Value), line: r.line.Number})
	}
}

// claimEscaped returns the escaped positions above a game's moves. The last game
// also has those below it, where pages keep their scripts.
func (r *reader) claimEscaped(g *game) (fens []string) {
	first, last := g.fieldLine, g.fieldLine
	if places := g.main.places; len(places) > 0 {
		first, last = int(places[0].line), int(places[len(places)-1].line)
	}
	for len(r.escaped) > 0 && (r.atEnd || r.escaped[0].line <= last) {
		if field := r.escaped[0]; field.line <= first || field.line >= last {
			fens = append(fens, field.Value)
		}
		r.escaped = r.escaped[1:]
	}
	return fens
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

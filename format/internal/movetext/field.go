package movetext

import (
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A FieldKind says how sure it is that a field belongs to a header.
type FieldKind uint8

// The kinds, from the surest.
const (
	Tag      FieldKind = iota // PGN's [Name "value"]
	Position                  // a FEN, perhaps with a label or in a link
	Aside                     // a FEN in braces, which may be a comment
	Marker                    // the start of a WXF file's moves
	MainLine                  // the heading of the main line, with the result as its value
	Section                   // the heading of a variation, with the name of its parent as its value
	Label                     // name: value, with a known name
	Unknown                   // name: value, which could be prose
)

// A Field is one entry of a header.
type Field struct {
	Kind        FieldKind
	Name, Value string
	Title       string // of a Position
	InLink      bool   // whether a Position stands in a link
	Round       int    // in which a Section starts
	line        int
}

// fieldAt returns the field that starts a trimmed line.
func (r *reader) fieldAt(text string) (field Field, rest string, ok bool) {
	for _, header := range r.headers {
		if field, rest, ok = header(text); ok {
			break
		}
	}
	return field, rest, ok
}

// takeFields takes the fields that start a line, and returns the rest of it.
func (r *reader) takeFields(text string, line int) string {
	for text != "" {
		field, rest, ok := r.fieldAt(text)
		if field.line = line; !ok || !r.takeField(field) {
			break
		}
		text = halfwidth.Trim(rest)
	}
	return text
}

// takeField gives a field to the game that it belongs to, which may be the
// next. It returns false if the field is better read as prose.
func (r *reader) takeField(field Field) bool {
	g := r.game
	if field.Kind == Section && g.hasMoves() {
		g.startSection(field)
		return true
	}
	field.Name, _ = draft.TagName(field.Name)
	if field.Kind == Section || field.Kind == Unknown && (!g.labelled || g.hasMoves()) && len(g.trailer) == 0 {
		return false
	}

	if (field.Name == "Red" || field.Name == "Black") && field.Kind == Label && strings.HasSuffix(field.Value, "。") && g.hasMoves() {
		return false // a remark on that side's play
	}
	if g.restatesPosition(field) {
		if g.restated = true; !field.InLink { // a link may have lost the side to move
			g.SetTag(field.line, field.Name, field.Value)
		}
		return true
	}

	loose := field.Kind >= Label && field.Name != "FEN"
	switch {
	case g.hasMoves() && loose && field.Name == "Result" && len(g.trailer) == 0 && !slices.Contains(g.names, "Result"):
	case g.hasMoves() && loose:
		// Only what follows shows whether this is a footer, a remark or the next header.
		if len(g.trailer) < draft.MaxTags {
			g.trailer = append(g.trailer, field)
			g.trailerRepeats = g.trailerRepeats || slices.Contains(g.names, field.Name)
		}
		return true
	case g.hasMoves(), g.marked, g.ended && (field.Kind == Tag || g.HasFEN && g.ending == xiangqi.Ongoing), g.repeats(field):
		r.nextGame(field.Kind != Tag)
	case field.Kind == Tag && !g.exists() && len(g.names) > 0:
		r.game = newGame() // the labels were a title above the tags
	}
	r.game.addField(field)
	return true
}

// adoptTrailer gives the last game the labelled lines that end the file.
func (r *reader) adoptTrailer() {
	for _, field := range r.game.trailer {
		if slices.Contains(r.game.names, field.Name) {
			r.game.Warnf(field.line, fault.SecondField, "a second %s follows the moves, and is left out", field.Name)
		} else {
			r.game.addField(field)
		}
	}
}

// trailerIsHeader reports whether the labelled lines after the moves give a
// field that this game has already.
func (g *game) trailerIsHeader() bool {
	return g.trailerRepeats && len(g.open) == 0
}

// proseOfNextGame takes away the prose from the next game's header or heading on.
func (g *game) proseOfNextGame() []stray {
	from := len(g.prose)
	for len(g.trailer) > 0 && from > 0 && g.prose[from-1].line > g.trailer[len(g.trailer)-1].line {
		from--
	}
	if heading := g.headingAt(); heading >= 0 {
		from = min(from, heading)
	}
	taken := g.prose[from:]
	g.prose = g.prose[:from]
	return taken
}

// repeats reports whether a field starts another header although no moves
// came between, as in a list of positions.
func (g *game) repeats(field Field) bool {
	if field.Kind == Unknown || field.Kind == MainLine || !slices.Contains(g.names, field.Name) {
		return false
	}
	if field.Name == "FEN" {
		return field.Kind == Tag || g.HasFEN && g.drawnLine == 0
	}
	return g.afterBlank && field.Kind == Tag || field.Name == g.names[0] && len(g.names) > 1 || g.afterBlank && g.HasFEN
}

func (g *game) addField(field Field) {
	if !g.tagged && !g.labelled {
		g.size = 0
	}
	if g.tagged && !g.hasMoves() {
		g.keepProse()
	}
	if !g.hasMoves() {
		g.readHeading()
	}
	g.afterBlank, g.prose, g.fieldLine = false, nil, field.line
	g.tagged = g.tagged || field.Kind == Tag
	g.labelled = g.labelled || field.Kind == Label
	if field.Kind == Marker {
		g.marked = true
		return
	}
	if field.Kind == MainLine {
		g.hasSections = true
		if result, ok := draft.ParseResult(field.Value); ok && g.Game.Result == xiangqi.Ongoing {
			g.Game.Result = result
		}
		return
	}
	if field.Name == "FEN" && field.Value != "" {
		g.drawnLine, g.linked = 0, field.InLink
	}
	if g.Game.Tags.Get("Title") == "" {
		g.SetTag(field.line, "Title", field.Title)
	}
	if len(g.names) < draft.MaxTags {
		g.names = append(g.names, field.Name)
	}
	g.SetTag(field.line, field.Name, field.Value)
}

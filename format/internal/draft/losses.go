package draft

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/format/internal/charset"
	"github.com/chuhe-xiangqi/chuhe/record"
)

// Losses lists, once each, what a writer's format could not hold.
type Losses []string

// Add notes a loss.
func (l *Losses) Add(what string) {
	if !slices.Contains(*l, what) {
		*l = append(*l, what)
	}
}

// Tag notes a tag for which the format has no field.
func (l *Losses) Tag(name string) {
	l.Add("the tag " + name)
}

// Counters notes the FEN's counters, if they say anything.
func (l *Losses) Counters(game *record.Game) {
	if game.Start.QuietPlies != 0 || game.Start.MoveNumber > 1 {
		l.Add("the move counters of the starting position")
	}
}

// OnlyComment returns the text for a format with one comment to a move and no glyphs.
func (l *Losses) OnlyComment(node *record.Node) string {
	if len(node.Glyphs) > 0 {
		l.Add("marks on moves, such as ! and ?")
	}
	if node.Intro == "" {
		return node.Comment
	}
	l.Add("a comment before a move (it now follows the move)")
	return Comment(node.Intro + "\n" + node.Comment)
}

// Encode converts text from UTF-8, and notes if characters were lost.
func (l *Losses) Encode(text []byte, encoding charset.Charset) []byte {
	encoded, complete := encoding.Encode(text)
	if !complete {
		l.Add("characters that " + string(encoding) + " lacks (they are now ?)")
	}
	return encoded
}

package draft

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/record"
)

// Losses lists, once each, what a writer's format could not hold.
type Losses []error

// Add notes a loss.
func (l *Losses) Add(what error) {
	if !slices.ContainsFunc(*l, func(known error) bool { return known.Error() == what.Error() }) {
		*l = append(*l, what)
	}
}

// Tag notes a tag for which the format has no field.
func (l *Losses) Tag(name string) {
	l.Add(fault.LostTag.Errorf("the tag %s", name))
}

// Counters notes the FEN's counters, if they say anything.
func (l *Losses) Counters(game *record.Game) {
	if game.Start.QuietPlies != 0 || game.Start.MoveNumber > 1 {
		l.Add(fault.LostCounters.Errorf("the move counters of the starting position"))
	}
}

// OnlyComment returns the text for a format with one comment to a move and no glyphs.
func (l *Losses) OnlyComment(node *record.Node) string {
	if len(node.Glyphs) > 0 {
		l.Add(fault.LostGlyphs.Errorf("marks on moves, such as ! and ?"))
	}
	if node.Intro == "" {
		return node.Comment
	}
	l.Add(fault.LostIntro.Errorf("a comment before a move (it now follows the move)"))
	return Comment(node.Intro + "\n" + node.Comment)
}

// Encode converts text from UTF-8, and notes if characters were lost.
func (l *Losses) Encode(text []byte, encoding charset.Charset) []byte {
	encoded, complete := encoding.Encode(text)
	if !complete {
		l.Add(fault.LostCharacters.Errorf("characters that %s lacks (they are now ?)", encoding))
	}
	return encoded
}

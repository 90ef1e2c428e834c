package movetext

import (
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A game collects the text of one game. Its moves get their meaning only at
// the end, when later ones can explain earlier ones.
type game struct {
	*draft.Draft
	size int

	names                    []string // of the fields so far
	tagged, labelled, marked bool     // which kinds of field it has
	fieldLine                int      // of the last
	captionLine              int      // where a caption of its position may stand
	wipedLine                int      // the last with a run of zero bytes, before the result
	drawnLine                int      // of the drawing that is its only position
	linked, restated         bool     // its position came from a link; it was given twice
	afterBlank               bool
	trailer                  []Field // labelled lines since the last move
	trailerRepeats           bool

	main       sequence
	open       []*sequence // the variations being read, innermost last
	count      int         // of moves
	sides      []*sequence // all the variations
	number     lexeme      // the number that waits for its move
	lastNumber int
	inColumns  bool
	early      []record.Glyph
	prose      []stray // lines that are comments if play goes on, and else a footer
	annotated  bool    // it has such comments, or footnotes
	headed     bool    // a line of prose named the players
	quoting    bool    // the last prose is a line of moves that may go on
	verdict    xiangqi.Result

	hasSections  bool // its variations follow it, as dpxq.com prints them
	sections     []*section
	sectionNamed map[string]*section
	branch       *sequence // the section being read

	ended   bool
	endLine int
	ending  xiangqi.Result
}

// A sequence is the main line or one variation.
type sequence struct {
	intro  []byte
	tokens []spelling.Token
	places []place // one for each token
	strays []stray
	line   int
}

// A place is where a move stood in the text, and what stood around it.
type place struct {
	line     int32
	number   int32 // 0 if it had none
	ellipsis bool
	notes    *notes
}

func (p place) half() int {
	if p.ellipsis {
		return 2*int(p.number) + 1
	}
	return 2 * int(p.number)
}

type notes struct {
	comment    []byte
	glyphs     []record.Glyph
	variations []*sequence
}

func newGame() *game {
	return &game{Draft: draft.New()}
}

func (g *game) hasMoves() bool { return g.count > 0 || len(g.main.strays) > 0 }

// inPlay is true between the first move and the result.
func (g *game) inPlay() bool { return g.hasMoves() && !g.ended }

// exists reports whether there is more here than prose.
func (g *game) exists() bool {
	return g.hasMoves() || g.tagged || g.marked || g.HasFEN || g.drawnLine != 0
}

func (g *game) namesPlayers() bool {
	return slices.Contains(g.names, "Red") && slices.Contains(g.names, "Black")
}

func (g *game) current() *sequence {
	if len(g.open) == 0 {
		return g.outermost()
	}
	return g.open[len(g.open)-1]
}

// outermost returns the line that moves outside parentheses belong to.
func (g *game) outermost() *sequence {
	if g.branch != nil {
		return g.branch
	}
	return &g.main
}

// lastNotes returns the notes of the last move, or nil if there is no move.
func (s *sequence) lastNotes() *notes {
	if len(s.places) == 0 {
		return nil
	}
	return s.notesAt(len(s.places) - 1)
}

func (s *sequence) notesAt(index int) *notes {
	at := &s.places[index]
	if at.notes == nil {
		at.notes = &notes{}
	}
	return at.notes
}

// endsBefore reports whether the move that comes now starts another game.
func (g *game) endsBefore(line int) bool {
	numbered := g.number.kind == number
	restarts := numbered && g.number.value == 1 && g.number.dots < 2 && len(g.open) == 0
	switch {
	case len(g.open) > 0, len(g.outermost().tokens) == 0 && g.branch != nil:
		return false
	case g.inColumns && numbered && !restarts:
		return false // the result stood at the foot of a shorter column
	case g.ended && g.ending != xiangqi.Ongoing:
		return true
	case g.ended:
		// Some programs put a star beside each move that has a comment.
		return restarts || !numbered && g.lastNumber == 0 && line != g.endLine
	case len(g.trailer) > 0:
		return restarts || !numbered && (g.lastNumber == 0 || g.trailerIsHeader())
	}
	return restarts && len(g.main.tokens) >= 2
}

func (g *game) take(found *lexeme, line int) {
	switch found.kind {
	case number:
		g.number = *found
	case ellipsis:
		g.number.dots = 3
	case move:
		g.addMove(found.token, line)
	case result:
		g.end(found.text, line)
	case endOfMoves:
		if !g.ended {
			g.end("*", line)
		}
	case glyph:
		g.addGlyph(record.Glyph(found.value), found.early)
	case footnote:
		if g.annotated = true; !g.hasSections {
			g.addComment(" ", found.text)
		}
	case moreComment:
		g.addComment("\n", found.text)
	case comment, openComment:
		if found.remark {
			g.noteVerdict(found.text)
			g.annotated = g.annotated || strings.Trim(found.text, "0123456789") == ""
		}
		g.keepProse()
		g.addComment(" ", strings.TrimLeft(found.text, " "))
	case openVariation:
		g.openVariation(line)
	case closeVariation:
		g.closeVariation(line)
	case word:
		g.addWord(found, line)
	}
}

// earliestYear tells a year above the moves from a move number.
const earliestYear = 1000

func (g *game) addMove(token spelling.Token, line int) {
	if !g.hasMoves() {
		g.ended = false // a result above the moves
		if g.number.value >= earliestYear && !g.HasFEN {
			g.number = lexeme{}
		}
	}
	g.keepProse()
	if g.current() == &g.main {
		g.verdict, g.quoting = "", false
	}
	if g.count++; g.count > draft.MaxMoves {
		g.Refuse(line, draft.ErrTooManyMoves)
	}
	at := place{line: int32(line), number: int32(g.number.value), ellipsis: g.number.dots > 1}
	if at.number != 0 && g.current() == &g.main {
		g.noteColumns(at)
		g.lastNumber = g.number.value
	}
	g.number = lexeme{}
	if g.Refusal != nil {
		if len(g.main.tokens) < 2 { // enough to see where the next game starts
			g.main.tokens, g.main.places = append(g.main.tokens, token), append(g.main.places, at)
		}
		return
	}
	if g.early != nil {
		at.notes, g.early = &notes{glyphs: g.early}, nil
	}
	s := g.current()
	if s == &g.main && s.tokens == nil {
		const usualLength = 128
		s.tokens, s.places = make([]spelling.Token, 0, usualLength), make([]place, 0, usualLength)
	}
	s.tokens, s.places = append(s.tokens, token), append(s.places, at)
}

func (g *game) end(text string, line int) {
	if g.current() != &g.main {
		if text != "*" {
			g.addComment(" ", text)
		}
		return
	}
	if !g.exists() && len(g.names) == 0 && text == "*" {
		return
	}
	g.keepProse()
	g.ending, _ = draft.ParseResult(text)
	g.ended, g.endLine, g.number = true, line, lexeme{}
}

func (g *game) addGlyph(glyph record.Glyph, early bool) {
	if g.Refusal != nil {
		return
	}
	if early {
		g.early = append(g.early, glyph)
	} else if notes := g.current().lastNotes(); notes != nil {
		notes.glyphs = append(notes.glyphs, glyph)
	}
}

func (g *game) addComment(separator, text string) {
	if g.Refusal != nil || g.size > draft.MaxBytes {
		return
	}
	target := &g.current().intro
	if notes := g.current().lastNotes(); notes != nil {
		target = &notes.comment
	}
	if len(*target) > 0 {
		*target = append(*target, separator...)
	}
	*target = append(*target, text...)
}

func (g *game) openVariation(line int) {
	if len(g.open) == draft.MaxNesting {
		g.Refuse(line, draft.ErrTooDeep)
	}
	if g.Refusal != nil || len(g.outermost().tokens) == 0 {
		return
	}
	g.keepProse()
	variation := &sequence{line: line}
	// In "((", the inner variation replaces the same move as the outer.
	owner := g.outermost()
	for _, s := range slices.Backward(g.open) {
		if len(s.tokens) > 0 {
			owner = s
			break
		}
	}
	notes := owner.lastNotes()
	if g.sides = append(g.sides, variation); len(g.sides) > draft.MaxMoves {
		g.Refuse(line, draft.ErrTooManyMoves)
	}
	notes.variations = append(notes.variations, variation)
	g.open = append(g.open, variation)
}

func (g *game) closeVariation(line int) {
	if len(g.open) == 0 {
		if g.inPlay() && g.Refusal == nil {
			g.Warnf(line, fault.StrayParenthesis, "this closing parenthesis ends no variation")
		}
		return
	}
	g.keepProse()
	closed := g.current()
	g.open, g.number = g.open[:len(g.open)-1], lexeme{}
	if len(closed.tokens) == 0 && len(closed.intro) > 0 {
		g.addComment(" ", string(closed.intro))
		closed.intro = nil
	}
}

package movetext

import (
	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A section is a variation that is printed below the game, under a heading that
// names the line it leaves.
type section struct {
	*sequence
	parent *section // nil for the main line
	loose  bool     // the heading names no line
	round  int
	depth  int
}

// startSection takes the heading of a variation.
func (g *game) startSection(heading Field) {
	g.keepClosingProse()
	parent, found := g.sectionNamed[heading.Value]
	next := &section{sequence: &sequence{line: heading.line}, parent: parent, loose: !found && heading.Value != "", round: heading.Round}
	if found {
		next.depth = parent.depth + 1
	}
	if next.depth >= draft.MaxNesting {
		g.Refuse(heading.line, draft.ErrTooDeep)
	}
	if len(g.sides) >= draft.MaxMoves {
		g.Refuse(heading.line, draft.ErrTooManyMoves)
	}
	if g.Refusal != nil {
		return
	}
	if g.sectionNamed == nil {
		g.sectionNamed = map[string]*section{}
	}
	g.sections, g.sectionNamed[heading.Name] = append(g.sections, next), next
	g.sides = append(g.sides, next.sequence)
	g.branch, g.open, g.number, g.ended = next.sequence, nil, lexeme{}, false
}

// attachSections makes each section an alternative to the move that has its number.
func (g *game) attachSections() {
	for i, s := range g.sections {
		if len(s.places) == 0 {
			continue
		}
		owner, ownerHalf := &g.main, g.firstHalf()
		if s.parent != nil {
			owner, ownerHalf = s.parent.sequence, s.parent.firstHalf()
		}
		index := s.firstHalf() - ownerHalf
		if s.loose || index < 0 || index >= len(owner.places) {
			g.Warn(draft.Problem{
				Line:    s.line,
				Omitted: len(s.tokens),
				Err:     fault.LooseVariation.Errorf("variation %d replaces a move that the game lacks", i+1),
			})
			continue
		}
		notes := owner.notesAt(index)
		notes.variations = append(notes.variations, s.sequence)
	}
}

func (s *section) firstHalf() int {
	if len(s.places) == 0 {
		return 0
	}
	at := s.places[0]
	if at.number == 0 {
		at.number = int32(s.round)
	}
	return at.half()
}

func (g *game) firstHalf() int {
	number := max(g.Game.Start.MoveNumber, 1)
	if len(g.main.places) > 0 && g.main.places[0].number != 0 {
		number = int(g.main.places[0].number)
	}
	if g.Game.Start.Turn == xiangqi.Black {
		return 2*number + 1
	}
	return 2 * number
}

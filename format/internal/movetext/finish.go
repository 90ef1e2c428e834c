package movetext

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// finish turns the collected text into the game's tree.
func (g *game) finish() {
	if g.drawnLine != 0 && !g.HasFEN {
		g.Refuse(g.drawnLine, fault.DrawnBoard.Errorf("the starting position is a drawing that cannot be read: give it as a FEN"))
	}
	if g.Refusal != nil {
		return
	}
	if g.wipedLine != 0 && !g.hasMoves() {
		g.Warnf(g.wipedLine, fault.Damaged, "the game has only zero bytes where its moves should be")
	}
	if len(g.open) > 0 {
		g.Warnf(g.open[0].line, fault.OpenVariation, "this variation is never closed, so all later moves are part of it")
	}
	g.keepClosingProse()
	if g.inColumns {
		g.main.readDownColumns()
	}
	if title := g.Game.Tags.Get("Title"); title != "" && !slices.Contains(g.names, "Result") {
		g.takeHeading(g.fieldLine, title)
	}
	g.settleResult()
	g.settleLetters()
	g.settleTurn()
	g.attachSections()
	g.Game.Root.Comment = draft.Comment(string(g.main.intro))
	if start, ok := g.Start(g.hasMoves()); ok {
		g.build(&g.main, branch{parent: &g.Game.Root, pos: start})
	}
}

func (g *game) settleResult() {
	switch stated := g.Game.Result; {
	case g.ending == "" && stated == xiangqi.Ongoing && g.verdict != "" && !g.isAnalysis():
		g.Game.Result = g.verdict
	case g.ending == "" || g.ending == xiangqi.Ongoing || g.ending == stated:
	case stated == xiangqi.Ongoing:
		g.Game.Result = g.ending
	default:
		g.Warnf(g.endLine, fault.TwoResults, "the header gives the result %s, which is kept, but the moves end with %s", stated, g.ending)
	}
}

// isAnalysis reports whether there is only a position and a bare line of moves,
// whose verdict may be no game's result.
func (g *game) isAnalysis() bool {
	return g.HasFEN && len(g.Game.Tags) == 0 && g.lastNumber == 0
}

// settleLetters chooses between WXF and Vietnamese notation for the whole game,
// since a short variation may show neither. Vietnamese files say FORMAT WXF too.
func (g *game) settleLetters() {
	letters := spelling.LettersOf(g.main.tokens)
	if g.Notation == string(notation.Vietnamese) && letters == spelling.AnyLetters {
		letters = spelling.VietnameseLetters
	}
	for _, s := range g.sides {
		letters = cmp.Or(letters, spelling.LettersOf(s.tokens))
	}
	spelling.Settle(g.main.tokens, letters)
	for _, s := range g.sides {
		spelling.Settle(s.tokens, letters)
	}
}

// settleTurn corrects a starting position that gives the move to the wrong side.
func (g *game) settleTurn() {
	if len(g.main.tokens) == 0 {
		return
	}
	marked := g.main.places[0].ellipsis && g.Game.Start.Turn == xiangqi.Red
	if !marked && (draft.HasStandardStart(g.Game) || len(g.main.tokens) < 2) {
		return
	}
	if stated, err := g.Game.Start.Position(); err == nil && !marked {
		if _, _, err := draft.Resolve(stated, g.main.tokens[:2], spelling.AnyRanks); !errors.Is(err, notation.Illegal) {
			return
		}
	}
	setup := g.Game.Start
	setup.Turn = setup.Turn.Other()
	other, err := setup.Position()
	if err != nil {
		return
	}
	if _, _, err := draft.Resolve(other, g.main.tokens, spelling.AnyRanks); err == nil {
		if g.Game.Start = setup; g.drawnLine != 0 {
			return // a drawing does not say whose move it is
		}
		g.Warnf(int(g.main.places[0].line), fault.TurnChanged, "the moves start with %v, so the position's side to move was changed", setup.Turn)
	}
}

// A branch is the point in the tree at which a sequence starts.
type branch struct {
	parent *record.Node
	pos    xiangqi.Position
	ply    int
	ranks  spelling.Ranks
}

func (g *game) build(s *sequence, at branch) {
	usable, garbled := g.checkCounting(s, at.pos.Turn())
	moves, ranks, err := g.resolve(s, s.tokens[:usable], at)
	if err != nil || garbled != nil {
		problem := g.AtPly(at.ply+len(moves), err)
		if err != nil {
			problem.Line = int(s.places[len(moves)].line)
		} else {
			problem.Line = garbled.line
			problem.Err = &notation.Error{Text: draft.Excerpt(garbled.text), Fault: notation.Malformed}
		}
		problem.Variation, problem.Omitted = s != &g.main, s.countFrom(len(moves))
		g.Warn(problem)
	}

	// The line hangs from a node of its own until it is known to have moves.
	var head record.Node
	head.AddLine(moves)
	node := head.Next()
	if node != nil {
		at.parent.Children = append(at.parent.Children, node)
		if s != &g.main {
			node.Intro = draft.Comment(string(s.intro))
		}
	}

	at.ranks = ranks
	played := 0 // the position catches up only where a variation needs it
	for i := range min(len(moves)+1, len(s.places)) {
		if notes := s.places[i].notes; notes != nil {
			if node != nil {
				node.Comment, node.Glyphs = draft.Comment(string(notes.comment)), notes.glyphs
			}
			for _, variation := range notes.variations {
				for ; played < i; played++ {
					at.pos, _ = at.pos.Play(moves[played])
				}
				g.build(variation, at)
			}
			if node == nil && s == &g.main && at.parent.Next() != nil {
				g.Warn(g.AtPly(at.ply, draft.ErrPromoted))
			}
		}
		if node != nil {
			at.parent, at.ply, node = node, at.ply+1, node.Next()
		}
	}
}

// resolve prefers the numbering of ranks that the header suggests.
func (g *game) resolve(s *sequence, tokens []spelling.Token, at branch) ([]xiangqi.Move, spelling.Ranks, error) {
	if hint := g.hintedRanks(); s == &g.main && hint != spelling.AnyRanks {
		if moves, ranks, err := draft.Resolve(at.pos, tokens, hint); err == nil {
			return moves, ranks, nil
		}
	}
	moves, ranks, err := draft.Resolve(at.pos, tokens, at.ranks)
	if errors.Is(err, notation.Ambiguous) && ranks == spelling.AnyRanks {
		if _, _, settled := draft.Resolve(at.pos, tokens, spelling.RanksFromZero); settled == nil {
			err = fault.RankNumbering.Errorf(`%w; add [Format "WinBoard"] for ranks 0–9, or [Format "Algebraic"] for 1–10`, err)
		}
	}
	return moves, ranks, err
}

func (g *game) hintedRanks() spelling.Ranks {
	switch g.Notation {
	case "iccs", "ucci", "winboard", "xboard":
		return spelling.RanksFromZero
	case "algebraic", "pychess":
		return spelling.RanksFromOne
	}
	site := strings.ToLower(g.Game.Tags.Get("Site"))
	for _, name := range []string{"pychess", "elephantchess", "lixiangqi"} {
		if strings.Contains(site, name) {
			return spelling.RanksFromOne
		}
	}
	return spelling.AnyRanks
}

// countFrom counts the moves that are lost when the one at index cannot be
// played. Its own alternatives do not depend on it.
func (s *sequence) countFrom(index int) int {
	count := len(s.tokens) - index
	for _, at := range s.places[min(index+1, len(s.places)):] {
		count += at.countVariations()
	}
	return count
}

func (p place) countVariations() int {
	if p.notes == nil {
		return 0
	}
	count := 0
	for _, variation := range p.notes.variations {
		count += len(variation.tokens)
		for _, at := range variation.places {
			count += at.countVariations()
		}
	}
	return count
}

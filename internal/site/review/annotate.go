package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Wording is how a review is put into words.
type Wording struct {
	Language *i18n.Language
	Notation notation.Style
	Engine   string // the external engine that made it, or empty
}

// shownPlies is how much of a line is shown, unless it ends in a mate.
const shownPlies = 8

// Shown returns the part of the line that is worth reading.
func (l Line) Shown() []xiangqi.Move {
	if l.Mate != 0 {
		return l.Moves
	}
	return l.Moves[:min(len(l.Moves), shownPlies)]
}

// Annotate writes the findings into the record that they are about. Each graded
// move gets a comment, the better line as a variation, and a glyph unless it has
// one. What the record held stays, and annotating it again adds nothing.
func (w Wording) Annotate(game *record.Game, findings []Finding) error {
	position, err := game.Start.Position()
	if err != nil {
		return err
	}
	for side, tally := range Tallies(position.Turn(), findings) {
		if tally.Moves > 0 {
			game.Tags.Set([]string{"RedAccuracy", "BlackAccuracy"}[side], fmt.Sprintf("%.0f", tally.Accuracy))
		}
	}
	if annotators := game.Tags.Get("Annotator"); annotators == "" {
		game.Tags.Set("Annotator", cmp.Or(w.Engine, "Chuhe"))
	} else if w.Engine != "" && !slices.Contains(strings.Split(annotators, ", "), w.Engine) {
		game.Tags.Set("Annotator", annotators+", "+w.Engine)
	}

	parent := &game.Root
	for _, finding := range findings {
		node := parent.Next()
		if finding.Withheld != "" {
			node.Comment = strings.TrimSpace(node.Comment + "\n" + finding.Withheld)
		}
		if grade := finding.Grade(); grade != "" {
			if !slices.ContainsFunc(node.Glyphs, judgesMove) {
				node.Glyphs = append(node.Glyphs, grade.Glyph())
			}
			if remark := w.remark(position, finding); !strings.Contains(node.Comment, remark) {
				node.Comment = strings.TrimSpace(node.Comment + "\n" + remark)
			}
			graft(parent, finding.Best.Shown())
		}
		if position, err = position.Play(node.Move); err != nil {
			return err
		}
		parent = node
	}
	return nil
}

func judgesMove(glyph record.Glyph) bool { return glyph >= record.Good && glyph <= record.Dubious }

func (w Wording) remark(position xiangqi.Position, finding Finding) string {
	id := "review.remark"
	if finding.ByTable() {
		id = "tables.review.remark"
	}
	remark := w.Language.T(id,
		"Grade", w.Language.T("review.grade."+string(finding.Grade())),
		"Before", percent(finding.Best.Chance()),
		"After", percent(finding.Played.Chance()),
		"Reason", finding.Reason(position).Text(w.Language),
		"Better", w.Notation.Format(position, finding.Best.Moves[0]))
	if w.Engine != "" {
		remark = w.Engine + ": " + remark // it may stand beside another engine's
	}
	return strings.ReplaceAll(remark, "  ", " ") // where there is no reason
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// graft adds a line, following the variations that already hold its first moves.
func graft(node *record.Node, line []xiangqi.Move) {
	for i, move := range line {
		known := slices.IndexFunc(node.Children, func(child *record.Node) bool { return child.Move == move })
		if known < 0 {
			node.AddLine(line[i:])
			return
		}
		node = node.Children[known]
	}
}

package setapi

import (
	"context"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// CoachItem is an item of the visitor's own set, with the engine's opinion of it.
type CoachItem struct {
	ID      string `json:"id"`
	Version int64  `json:"version" doc:"Send it with an edit"`
	CoachItemContent
	Check    string         `json:"check" enum:"pending,done,withheld" doc:"The engine's check is withheld while it would help with a game of the visitor's"`
	Warnings []CoachWarning `json:"warnings"`
}

// CoachWarning is a doubt that the engine has.
type CoachWarning struct {
	Kind  teach.WarningKind `json:"kind" enum:"second,wrong,defence,no-win,slow-win,no-draw,easy-draw,failed"`
	Text  string            `json:"text" doc:"In the visitor's language and notation"`
	After []string          `json:"after,omitempty" doc:"The moves of a line up to the place in doubt"`
	Given string            `json:"given,omitempty" doc:"The author's move there"`
	Found string            `json:"found,omitempty" doc:"The engine's"`
	Line  []string          `json:"line,omitempty" doc:"For a second solution: the line to add to accept it"`
}

func (a *area) viewItems(ctx context.Context, items ...teach.Item) ([]CoachItem, error) {
	barred, err := a.Games.Barred(ctx, userOf(ctx))
	if err != nil {
		return nil, err
	}
	views := make([]CoachItem, len(items))
	for i, item := range items {
		view := CoachItem{ID: item.ID, Version: item.Version, CoachItemContent: viewContent(item), Check: "done", Warnings: []CoachWarning{}}
		switch {
		case isBarred(barred, item):
			view.Check = "withheld" // even the lack of a warning would tell something
		case !item.Checked:
			view.Check = "pending"
		default:
			for _, warning := range item.Warnings {
				view.Warnings = append(view.Warnings, viewWarning(server.VisitorFrom(ctx), item.Diagram(), warning))
			}
		}
		views[i] = view
	}
	return views, nil
}

// isBarred reports whether the item, or any of its answers, reaches a barred position.
func isBarred(barred play.Barred, item teach.Item) bool {
	if barred.IsEmpty() {
		return false
	}
	start := item.Diagram()
	reaches := func(line []xiangqi.Move) bool {
		position := start
		for _, move := range line {
			if position, _ = position.Play(move); barred.Check(position) != nil {
				return true
			}
		}
		return false
	}
	return barred.Check(start) != nil || slices.ContainsFunc(item.Lines, reaches)
}

func viewWarning(visitor *server.Visitor, start xiangqi.Position, warning teach.Warning) CoachWarning {
	view := CoachWarning{Kind: warning.Kind, After: server.Names(warning.After), Line: server.Names(warning.Line)}
	position := start
	for _, move := range warning.After {
		position, _ = position.Play(move) // a line of the item
	}
	spell := func(move xiangqi.Move) (iccs, text string) {
		if move == (xiangqi.Move{}) {
			return "", ""
		}
		return move.String(), visitor.Notation.Format(position, move)
	}
	var given, found string
	view.Given, given = spell(warning.Given)
	view.Found, found = spell(warning.Found)

	message := "sets.warning." + string(warning.Kind)
	if warning.Kind == teach.SecondSolution && warning.Mate > 0 {
		message = "sets.warning.second-mate"
	}
	view.Text = visitor.Text.T(message, "Given", given, "Found", found, "Count", warning.Mate)
	if len(warning.After) > 0 {
		view.Text = visitor.Text.T("sets.warning.after", "Moves", spellLine(visitor, start, warning.After), "Warning", view.Text)
	}
	return view
}

func spellLine(visitor *server.Visitor, start xiangqi.Position, line []xiangqi.Move) string {
	return strings.Join(visitor.Notation.FormatLine(start, line), ", ")
}

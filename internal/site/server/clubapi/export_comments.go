package clubapi

import (
	"context"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notes"
	"github.com/chuhe-xiangqi/chuhe/record"
)

// ownRecords returns games as only their player may have them: with that player's
// notes before the first move, and conditional moves after the last.
func (a *api) ownRecords(ctx context.Context, games []*game.State, user int64) (records []*record.Game, err error) {
	ids := make([]string, len(games))
	for i, state := range games {
		ids[i] = state.ID
	}
	noted, err := notes.ByGame(ctx, a.DB, ids, user)
	if err != nil {
		return nil, err
	}
	for _, state := range games {
		lines, err := a.Games.Conditionals(ctx, state, user)
		if err != nil {
			return nil, err
		}
		began := len(state.Moves) > 0 || state.Status() == game.Finished
		if !began && noted[state.ID] == "" && len(lines) == 0 {
			continue
		}
		written := state.Record()
		written.Root.Comment = noted[state.ID]
		addConditionals(written, lines)
		records = append(records, written)
	}
	return records, nil
}

// addConditionals writes a comment, since a variation there would be read as played.
func addConditionals(written *record.Game, lines game.Conditionals) {
	if len(lines) == 0 {
		return
	}
	last := &written.Root
	for last.Next() != nil {
		last = last.Next()
	}
	text := []string{last.Comment, "Conditional moves:"}
	for _, line := range lines {
		moves := make([]string, len(line))
		for i, move := range line {
			moves[i] = move.String()
		}
		text = append(text, strings.Join(moves, " "))
	}
	last.Comment = strings.TrimSpace(strings.Join(text, "\n"))
}

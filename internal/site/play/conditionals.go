package play

import (
	"context"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Plan is a player's wish to replace their conditional moves.
type Plan struct {
	User  int64
	Ply   int            // the number of moves already played
	Lines [][]string     // in ICCS, or any other notation
	Style notation.Style // as in Move
}

func (p *Plan) read(position xiangqi.Position, text string) (xiangqi.Move, error) {
	move := Move{Text: text, Style: p.Style}
	return move.read(&position)
}

// Conditionals returns the user's lines in a game as it was read. Nobody gets another's.
func (s *Service) Conditionals(ctx context.Context, state *game.State, user int64) (game.Conditionals, error) {
	if !state.AllowsConditionals() || !state.WaitsForOpponent(user) {
		return nil, nil
	}
	return store.FindConditionals(ctx, s.db, state.ID, len(state.Moves))
}

// SetConditionals replaces the user's lines, and returns them as they are kept, with
// the game that they are for. It neither changes the game nor announces anything.
func (s *Service) SetConditionals(ctx context.Context, id string, plan Plan) (game.Conditionals, *game.Snapshot, error) {
	snapshot, err := s.Game(ctx, id)
	if err != nil {
		return nil, nil, err
	}
	if err := snapshot.MayPlan(plan.User, plan.Ply); err != nil {
		return nil, nil, err
	}
	if !snapshot.WaitsForOpponent(plan.User) {
		if len(plan.Lines) > 0 {
			return nil, nil, game.ErrYourTurn
		}
		return nil, snapshot, nil // whatever is stored is the opponent's
	}
	lines, err := snapshot.ReadConditionals(plan.Lines, plan.read)
	if err != nil {
		return nil, nil, err
	}
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		locked, err := tx.LockGame(ctx, id)
		if err != nil {
			return err
		}
		if err := locked.MayPlan(plan.User, plan.Ply); err != nil {
			return err
		}
		if !slices.Equal(locked.Moves, snapshot.Moves) {
			return game.ErrStalePly // taken back and played otherwise
		}
		return tx.SetConditionals(ctx, id, plan.Ply, lines)
	})
	return lines, snapshot, err
}

// affectsConditionals holds for a move, a takeback or the end of a turn-based game.
func affectsConditionals(before, after *game.State) bool {
	return after.AllowsConditionals() && (len(after.Moves) != len(before.Moves) || after.Over() != before.Over())
}

// playConditional adds any prepared reply to a move that is about to be stored. The
// two commit together, so a reply cannot be lost or repeated, and its author never
// has the turn. It returns the reply that the lines give, even if that was refused.
func (s *Service) playConditional(ctx context.Context, before *game.State, g *game.Game, now time.Time) (reply xiangqi.Move, err error) {
	if !g.AllowsConditionals() {
		return reply, nil
	}
	if reply, _, err = followLines(ctx, s.db, before, &g.State); reply != (xiangqi.Move{}) {
		g.PlayPrepared(reply, now)
	}
	return reply, err
}

// advanceConditionals keeps only the lines that a stored change has left open. The
// game is locked by now, so it also notices lines that were saved since
// playConditional found its reply, and has the move tried again.
func advanceConditionals(ctx context.Context, tx *store.Tx, before, after *game.State, found xiangqi.Move) error {
	if !affectsConditionals(before, after) {
		return nil
	}
	reply, rest, err := followLines(ctx, tx, before, after)
	if err != nil {
		return err
	}
	if reply != found {
		return store.ErrConflict
	}
	if replied := len(after.Moves) == len(before.Moves)+2; !replied || after.Over() {
		rest = nil
	}
	return tx.SetConditionals(ctx, after.ID, len(after.Moves), rest)
}

// followLines returns what the stored lines make of a change's first move, if it has one.
func followLines(ctx context.Context, from store.Querier, before, after *game.State) (reply xiangqi.Move, rest game.Conditionals, err error) {
	ply := len(before.Moves)
	if len(after.Moves) <= ply {
		return reply, nil, nil
	}
	lines, err := store.FindConditionals(ctx, from, before.ID, ply)
	reply, rest = lines.After(after.Moves[ply])
	return reply, rest, err
}

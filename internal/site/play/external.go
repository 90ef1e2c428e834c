package play

import (
	"context"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
)

const (
	// A node that lacks a game's engine leaves its move to the others for
	// otherNodesTime after the game's wake-up, and looks again every otherNodesCheck.
	otherNodesTime  = 8 * time.Second
	otherNodesCheck = 500 * time.Millisecond

	// An external engine plans for so many more moves.
	movesToPlanFor = 30
	leastThought   = 20 * time.Millisecond
)

// externalReply returns the command that follows an external engine's try at its
// move, or nil if this node has nothing to do yet.
func (s *Service) externalReply(ctx context.Context, state *game.State) (command, error) {
	move := game.EngineMove{}
	searchers, err := s.externals.Find(state.Engine)
	if err == nil {
		move, err = s.timedMove(ctx, searchers.Searchers, state)
	} else if wait, err := s.leavesToOtherNodes(ctx, state); wait || err != nil {
		jobs.Pause(ctx, otherNodesCheck)
		return nil, err
	}

	if failure, failed := errors.AsType[*external.Failure](err); failed && ctx.Err() == nil {
		if failure.Fault != external.Missing && state.Trouble.Remedy != game.Restarting {
			return func(g *game.Game, now time.Time) error {
				g.RestartEngine(string(failure.Fault), now)
				return nil
			}, nil
		}
		move, err = s.timedMove(ctx, s.engines, state)
		move.Replaces = string(failure.Fault)
	}
	return func(g *game.Game, now time.Time) error { return g.MoveForEngine(move, now) }, err
}

func (s *Service) leavesToOtherNodes(ctx context.Context, state *game.State) (bool, error) {
	if s.Now().After(state.Wake.Add(otherNodesTime)) {
		return false, nil
	}
	nodes, err := s.db.LiveNodes(ctx, s.Now())
	return len(nodes) > 1, err
}

func (s *Service) timedMove(ctx context.Context, searchers *enginepool.Searchers, state *game.State) (game.EngineMove, error) {
	var began time.Time
	var allowed time.Duration
	result, err := s.search(ctx, searchers, state.Seats[state.Turn().Other()].User, state, func() engine.Limits {
		began, allowed = s.Now(), externalThinkingTime(state)
		if s.superseded(state) {
			allowed = leastThought
		}
		return engine.Limits{MoveTime: allowed}
	})
	// Starting the program is no thought.
	return game.EngineMove{Move: result.Move, Thought: min(s.Now().Sub(began), allowed)}, err
}

// externalThinkingTime is our choice and not the engine's, which must give back its CPU slot.
func externalThinkingTime(state *game.State) time.Duration {
	if !state.Time.Live() {
		return fullStrengthTime
	}
	left := state.Clocks[state.Turn()].Left
	allowed := min(fullStrengthTime, left/movesToPlanFor+state.Time.Increment/2, left/2)
	if limit := state.Time.MoveLimit; limit > 0 {
		allowed = min(allowed, limit/2)
	}
	return max(allowed, leastThought)
}

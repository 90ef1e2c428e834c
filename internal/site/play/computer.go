package play

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// Levels are limited by nodes; thinkingTime only bounds a slow machine.
	thinkingTime = 4 * time.Second
	// fullStrengthTime is short, because others may be waiting for the CPU slot.
	fullStrengthTime = 2 * time.Second

	retryPause    = 2 * time.Second
	clockOverhead = 100 * time.Millisecond

	adviceNodes = 300_000
	adviceTime  = time.Second

	// The computer takes a draw when it stands clearly worse, or when a game has
	// gone on for a while and it stands no better. Scores are in centipawns.
	drawWhenWorse  = -150
	drawWhenLevel  = 40
	drawLevelPlies = 40
)

// think starts on the computer's reply, if one is due and not already begun.
func (s *Service) think(state *game.State) {
	if !state.ComputerToMove() {
		return
	}
	s.mu.Lock()
	begun := s.thinking[state.ID] >= state.Version
	if !begun {
		s.thinking[state.ID] = state.Version
	}
	s.mu.Unlock()
	if begun {
		return
	}
	s.background.Go(func(ctx context.Context) {
		if err := s.reply(ctx, state); err != nil {
			s.restAfterFailure(ctx, state.ID, err)
		}
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.thinking[state.ID] == state.Version {
			delete(s.thinking, state.ID)
		}
	})
}

// restAfterFailure delays the next try, which the game's wake-up brings.
func (s *Service) restAfterFailure(ctx context.Context, id string, err error) {
	if ctx.Err() == nil && !errors.Is(err, store.ErrUnavailable) {
		s.log.Error("the computer could not move", "game", id, "error", err)
	}
	jobs.Pause(ctx, retryPause)
}

func (s *Service) reply(ctx context.Context, state *game.State) error {
	decide := s.ownReply
	if state.Engine != "" {
		decide = s.externalReply
	}
	apply, err := decide(ctx, state)
	if err != nil || apply == nil {
		return err
	}
	_, err = s.change(ctx, state.ID, func(g *game.Game, now time.Time) error {
		if g.Version != state.Version {
			return nil // a takeback, or another node, came first
		}
		return apply(g, now)
	})
	if errors.Is(err, game.ErrOver) {
		return nil
	}
	return err
}

func (s *Service) ownReply(ctx context.Context, state *game.State) (command, error) {
	opponent := state.Seats[state.Turn().Other()].User
	result, err := s.search(ctx, s.engines, opponent, state, func() engine.Limits { return s.replyLimits(state) })
	return func(g *game.Game, now time.Time) error { return g.MoveForComputer(result.Move, now) }, err
}

// superseded reports whether the move that is being answered was taken back while
// the answer waited for an engine.
func (s *Service) superseded(state *game.State) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.thinking[state.ID] != state.Version
}

func (s *Service) replyLimits(state *game.State) engine.Limits {
	limits := engine.Limits{Level: state.Level, Seed: rand.Uint64(), MoveTime: thinkingTime}
	if state.FullStrength() {
		limits.MoveTime = fullStrengthTime
	}
	if s.superseded(state) {
		limits.Depth = 1
	}
	if state.ClockRunning() {
		now := s.Now()
		limits.MoveTime = min(limits.MoveTime, max(state.Deadline().Sub(now)/2, time.Millisecond))
		limits.Clock = engine.Clock{
			Remaining: max(state.TimeLeft(state.Turn(), now), time.Millisecond),
			Increment: state.Time.Increment,
			Overhead:  clockOverhead,
		}
	}
	return limits
}

// search asks for the limits once it has an engine, since waiting uses up clocks.
func (s *Service) search(ctx context.Context, searchers *enginepool.Searchers, user int64, state *game.State, limits func() engine.Limits) (result engine.Result, err error) {
	board, err := state.Replay()
	if err != nil {
		return result, err
	}
	err = searchers.UseFor(ctx, user, enginepool.Urgent, func(e enginepool.Searcher) (err error) {
		if !state.FullStrength() {
			e.Reset() // or a weak level would profit from the last hint
		}
		result, err = e.Search(ctx, board, limits())
		return err
	})
	if err == nil {
		err = ctx.Err() // a search that was cut short is not the level's move
	}
	return result, err
}

func adviceLimits() engine.Limits { return engine.Limits{Nodes: adviceNodes, MoveTime: adviceTime} }

// Hint returns a good move for the user, and the game that it is for.
func (s *Service) Hint(ctx context.Context, id string, user int64) (xiangqi.Move, *game.Snapshot, error) {
	snapshot, err := s.Game(ctx, id)
	if err != nil {
		return xiangqi.Move{}, nil, err
	}
	if err := snapshot.MayHint(user); err != nil {
		return xiangqi.Move{}, nil, err
	}
	barred, err := s.barredExcept(ctx, user, id)
	if err != nil {
		return xiangqi.Move{}, nil, err
	}
	if err := barred.Check(*snapshot.Position); err != nil {
		return xiangqi.Move{}, nil, err
	}
	result, err := s.search(ctx, s.engines, user, &snapshot.State, adviceLimits)
	return result.Move, snapshot, err
}

// askComputerForDraw returns game.ErrDrawDeclined unless the computer agrees.
func (s *Service) askComputerForDraw(ctx context.Context, user int64, state *game.State) error {
	result, err := s.search(ctx, s.engines, user, state, adviceLimits)
	if err != nil {
		return err
	}
	if len(result.Lines) == 0 {
		return game.ErrDrawDeclined
	}
	score := result.Lines[0].Score
	if !state.ComputerToMove() {
		score.Centipawns, score.Mate = -score.Centipawns, -score.Mate
	}
	acceptable := drawWhenWorse
	if len(state.Moves) >= drawLevelPlies {
		acceptable = drawWhenLevel
	}
	if score.Mate < 0 || score.Mate == 0 && score.Centipawns <= acceptable {
		return nil
	}
	return game.ErrDrawDeclined
}

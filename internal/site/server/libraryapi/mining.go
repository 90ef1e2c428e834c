package libraryapi

import (
	"context"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// miningPoll covers a lost announcement, and is the wait after a failure.
const miningPoll = 30 * time.Second

// MiningRequest starts or stops the mining.
type MiningRequest struct {
	Running bool `json:"running"`
}

// MiningState is how far the library has been searched for puzzles.
type MiningState struct {
	Running bool `json:"running"`
	Games   int  `json:"games" doc:"Games that have been mined"`
	Left    int  `json:"left" doc:"Games that have not"`
	Found   int  `json:"found" doc:"Puzzles found in them"`
}

func (a *area) mountMining() {
	server.Operation(a.Server, server.Get("/puzzles/mining", "get-mining", "See how far the library has been mined"),
		func(ctx context.Context, _ *struct{}) (*server.Reply[MiningState], error) { return a.miningState(ctx) })
	server.Operation(a.Server, server.Post("/puzzles/mining", "set-mining", "Start or stop mining the library, as an organiser"),
		func(ctx context.Context, input *struct{ Body MiningRequest }) (*server.Reply[MiningState], error) {
			if err := a.requireOrganiser(ctx); err != nil {
				return nil, err
			}
			if err := a.puzzles.SetMining(ctx, input.Body.Running); err != nil {
				return nil, err
			}
			return a.miningState(ctx)
		})
}

func (a *area) miningState(ctx context.Context) (*server.Reply[MiningState], error) {
	mining, err := a.puzzles.Mining(ctx)
	if err != nil {
		return nil, err
	}
	left, err := a.library.CountAfter(ctx, mining.LastGame)
	return &server.Reply[MiningState]{Body: MiningState{mining.Running, mining.Games, left, mining.Found}}, err
}

func (a *area) mine(ctx context.Context) {
	wake := make(chan struct{}, 1)
	defer a.DB.Subscribe(puzzle.MiningTopic, wake)()
	for {
		if err := a.mineWhileRunning(ctx); err != nil && ctx.Err() == nil {
			a.Log.Warn("mining puzzles", "error", err)
		}
		select {
		case <-wake:
		case <-time.After(miningPoll):
		case <-ctx.Done():
			return
		}
	}
}

func (a *area) mineWhileRunning(ctx context.Context) error {
	lend := func(ctx context.Context, work func(*engine.Engine) error) error {
		return a.Engines.Use(ctx, enginepool.Background, work)
	}
	for {
		if mining, err := a.puzzles.Mining(ctx); err != nil || !mining.Running {
			return err
		}
		_, err := a.puzzles.MineNext(ctx, a.library, lend)
		if errors.Is(err, store.ErrNotFound) {
			return a.puzzles.SetMining(ctx, false)
		} else if err != nil {
			return err
		}
	}
}

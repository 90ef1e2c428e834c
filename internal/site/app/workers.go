package app

import (
	"context"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	// refreshInterval is how often the library's index catches up unasked.
	refreshInterval = 2 * time.Second

	// miningPoll covers a lost announcement, and is the wait after a failure.
	miningPoll = 30 * time.Second
)

func (a *App) keepIndexCurrent(ctx context.Context) {
	ticker := time.NewTicker(refreshInterval)
	defer ticker.Stop()
	for failing := false; ; {
		err := a.Library.Refresh(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			a.Log.Warn("indexing the library", "error", err)
		}
		failing = err != nil
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

func (a *App) mine(ctx context.Context) {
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

func (a *App) mineWhileRunning(ctx context.Context) error {
	lend := func(ctx context.Context, work func(*engine.Engine) error) error {
		return a.Engines.Use(ctx, enginepool.Background, work)
	}
	for {
		if mining, err := a.Puzzles.Mining(ctx); err != nil || !mining.Running {
			return err
		}
		_, err := a.Puzzles.MineNext(ctx, a.Library, lend)
		if errors.Is(err, store.ErrNotFound) {
			return a.Puzzles.SetMining(ctx, false)
		} else if err != nil {
			return err
		}
	}
}

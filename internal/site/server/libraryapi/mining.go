package libraryapi

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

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
			if err := a.Puzzles.SetMining(ctx, input.Body.Running); err != nil {
				return nil, err
			}
			return a.miningState(ctx)
		})
}

func (a *area) miningState(ctx context.Context) (*server.Reply[MiningState], error) {
	mining, err := a.Puzzles.Mining(ctx)
	if err != nil {
		return nil, err
	}
	left, err := a.Library.CountAfter(ctx, mining.LastGame)
	return &server.Reply[MiningState]{Body: MiningState{mining.Running, mining.Games, left, mining.Found}}, err
}

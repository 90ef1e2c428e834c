package libraryapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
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

// MiningMessage is what the mining's socket sends, at once and on every change.
type MiningMessage struct {
	Type string `json:"type"`
	MiningState
}

func (a *area) mountMining() {
	a.HandleSocket(server.SocketProtocol{
		Path: "/api/v1/puzzles/mining/socket",
		Sent: map[string]any{"progress": MiningMessage{}},
	}, a.serveMiningSocket)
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

func (a *area) serveMiningSocket(w http.ResponseWriter, r *http.Request) {
	server.Follow(a.Server, w, r, puzzle.MiningTopic, func(ctx context.Context) (MiningMessage, error) {
		state, err := a.miningState(ctx)
		if err != nil {
			return MiningMessage{}, err
		}
		return MiningMessage{Type: "progress", MiningState: state.Body}, nil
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

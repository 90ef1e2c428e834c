package notify

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// GameStart is the hook for a game that starts.
func (h *Hub) GameStart(ctx context.Context, tx *store.Tx, state *game.State) error {
	h.tellPlayers(ctx, tx, GameStarted, state)
	return nil
}

// IsTurnBased reports whether a game's turns are events. Those of a live game
// are not, so that its moves need no transaction: its players are at the board.
func IsTurnBased(state *game.State) bool {
	return state.Opponent == game.Friend && state.Time.Initial == 0 && !state.Over()
}

// GameMove is the hook for a move or a takeback in a game that IsTurnBased.
func (h *Hub) GameMove(ctx context.Context, tx *store.Tx, state *game.State) error {
	h.tellPlayers(ctx, tx, GameTurn, state)
	return nil
}

// GameResult is the hook for a game that ends, or whose result is corrected.
func (h *Hub) GameResult(ctx context.Context, tx *store.Tx, _, after *game.State) error {
	h.tellPlayers(ctx, tx, GameEnded, after)
	return nil
}

func (h *Hub) tellPlayers(ctx context.Context, tx *store.Tx, kind Kind, state *game.State) {
	var users []int64
	for _, seat := range state.Seats {
		if seat.User != 0 && !slices.Contains(users, seat.User) {
			users = append(users, seat.User)
		}
	}
	Add(ctx, tx, Event{Kind: kind, Subject: state.ID, At: h.now()}, users...)
}

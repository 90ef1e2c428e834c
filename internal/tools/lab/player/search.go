package player

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/client"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// SearchAfresh searches a position with nothing remembered from earlier ones.
func SearchAfresh(ctx context.Context, engine *client.Engine, game *xiangqi.Game, limits client.Limits) (client.Reply, error) {
	ctx, cancel := context.WithTimeout(ctx, limits.MoveTime+limits.Clock.Remaining+Patience)
	defer cancel()
	if err := engine.NewGame(ctx); err != nil {
		return client.Reply{}, err
	}
	return engine.Search(ctx, game, limits)
}

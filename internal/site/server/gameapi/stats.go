package gameapi

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type statsInput struct {
	Opponent game.Opponent  `query:"opponent" enum:"friend,computer,self" default:"friend" doc:"friend is any game between two people"`
	Speed    game.Speed     `query:"speed" enum:"untimed,bullet,blitz,rapid,classical,correspondence,real-board"`
	Reason   xiangqi.Reason `query:"reason" enum:"checkmate,stalemate,perpetual-check,perpetual-chase,perpetual-attack,repetition,move-limit,dead-position,resignation,agreement,timeout,abandonment,adjudication,reported"`
	Rated    bool           `query:"rated" doc:"Count only rated games"`
}

func (a *area) mountStats() {
	server.Operation(a.Server, server.Get("/stats", "get-stats", "Count finished games by result"), a.getStats)
}

func (a *area) getStats(ctx context.Context, input *statsInput) (*server.Reply[store.Totals], error) {
	totals, err := a.DB.Totals(ctx, store.TotalsFilter(*input))
	return &server.Reply[store.Totals]{Body: totals}, err
}

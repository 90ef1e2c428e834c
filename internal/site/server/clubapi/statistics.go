package clubapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

type statisticsInput struct {
	Player   string        `query:"player" maxLength:"200" doc:"A member's name; the whole site by default"`
	Mine     bool          `query:"mine" doc:"Count my own games, also as a guest"`
	Opponent game.Opponent `query:"opponent" enum:"friend,computer,self" default:"friend" doc:"friend is any game between two people"`
	Speed    game.Speed    `query:"speed" enum:"untimed,bullet,blitz,rapid,classical,correspondence,real-board"`
	Rated    bool          `query:"rated" doc:"Count only rated games"`
}

func (a *api) mountStatistics() {
	operation := server.Get("/stats/breakdown", "get-stats-breakdown", "Count finished games by speed, ending and side")
	server.Operation(a.Server, operation, a.getStatistics)
}

func (a *api) getStatistics(ctx context.Context, input *statisticsInput) (*server.Reply[club.Statistics], error) {
	filter := club.StatisticsFilter{Opponent: input.Opponent, Speed: input.Speed, Rated: input.Rated}
	switch {
	case input.Mine && input.Player != "":
		return nil, server.Refuse(http.StatusUnprocessableEntity, "problem.bad-request", "Reason", "give player or mine, not both")
	case input.Mine:
		user, err := server.RequireUser(ctx)
		if err != nil {
			return nil, err
		}
		filter.Player = user.ID
	case input.Player != "":
		member, err := a.Club.Member(ctx, input.Player)
		if err != nil {
			return nil, err
		}
		filter.Player = member.ID
	}
	return server.ReplyWith(a.Club.Statistics(ctx, filter))
}

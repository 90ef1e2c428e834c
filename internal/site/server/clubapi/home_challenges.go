package clubapi

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
)

// mountHomeChallenges lets the home page show the visitor's challenges as the lobby does.
func (a *api) mountHomeChallenges() {
	operation := server.Get("/pages/home/challenges", "draw-my-challenges", "Draw the challenges to me for the home page")
	pages.ListOperation(a.Server, operation, "challenges", func(ctx context.Context, user int64) ([]pages.Row, error) {
		challenges, err := a.Club.Challenges(ctx, user)
		if err != nil {
			return nil, err
		}
		return pages.Rows(viewSeeks(ctx, challenges), seekDrawer(ctx, "challenge", false))
	})
}

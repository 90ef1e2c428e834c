package pages

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// maxMyGames is the most games that the home page lists. myGamesInput repeats it.
const maxMyGames = 600

// MyGames is the list of games on the home page.
type MyGames struct {
	List LiveList `json:"list"`
	More bool     `json:"more" doc:"A higher limit would give more games"`
}

type myGamesInput struct {
	Language string `query:"lang"`
	Limit    int    `query:"limit" minimum:"1" maximum:"600" default:"6"`
}

func mountMyGames(s *server.Server) {
	operation := server.Get("/pages/home/games", "draw-my-games", "Draw my games for the home page")
	operation.Description = "For the site's own pages. The markup may change with any release."
	server.Operation(s, operation, func(ctx context.Context, input *myGamesInput) (*server.Reply[MyGames], error) {
		user, err := server.RequireUser(ctx)
		if err != nil {
			return nil, err
		}
		games, err := myGames(ctx, s.DB, user.ID, input.Limit+1)
		if err != nil {
			return nil, err
		}
		rows, err := Rows(games[:min(len(games), input.Limit)], GameDrawer(ctx, Fragment{Page: "home", Template: "game-card"}))
		list, _ := ShownLists{}.Update("my-games", rows)
		more := len(games) > input.Limit && input.Limit < maxMyGames
		return &server.Reply[MyGames]{Body: MyGames{List: list, More: more}}, err
	})
}

// myGames returns the games that wait for the user's move, then the rest in play,
// then those that are over. It stops when it has at least so many.
func myGames(ctx context.Context, db *store.DB, user int64, wanted int) (games []*game.State, err error) {
	seen := map[string]bool{}
	for _, filter := range []store.GameFilter{{ToMove: true}, {Ongoing: true}, {Over: true}} {
		filter.Player, filter.Limit = user, wanted
		found, err := db.Games(ctx, filter)
		if err != nil {
			return nil, err
		}
		games = append(games, slices.DeleteFunc(found, func(state *game.State) bool { return seen[state.ID] })...)
		if len(games) >= wanted {
			break
		}
		for _, state := range games {
			seen[state.ID] = true
		}
	}
	return games, nil
}

// GameDrawer returns a function that draws a game as the visitor sees it. The
// fragment's dot is a gameapi.GameSummary.
func GameDrawer(ctx context.Context, fragment Fragment) func(*game.State) (Row, error) {
	visitor := server.VisitorFrom(ctx)
	return func(state *game.State) (Row, error) {
		summary, err := gameapi.Summarise(visitor, state)
		if err != nil {
			return Row{}, err
		}
		return fragment.Row(visitor.Text, state.ID, summary)
	}
}

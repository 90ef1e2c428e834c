package pages

import (
	"context"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// How many games each of the home page's two lists has. myGamesInput repeats these.
const (
	firstWaitingGames = 12
	firstOtherGames   = 6
	maxMyGames        = 600
)

// MyGames is the two lists of games on the home page.
type MyGames struct {
	Waiting      LiveList `json:"waiting" doc:"The games that wait for me, the most urgent first"`
	WaitingCount int      `json:"waitingCount" doc:"Of all that wait, whatever the limit"`
	MoreWaiting  bool     `json:"moreWaiting" doc:"A higher waitingLimit would give more games"`
	List         LiveList `json:"list" doc:"My other games"`
	More         bool     `json:"more" doc:"A higher limit would give more games"`
	Now          int64    `json:"now" doc:"The server's time, in Unix milliseconds"`
}

type myGamesInput struct {
	Language     string `query:"lang"`
	WaitingLimit int    `query:"waitingLimit" minimum:"1" maximum:"600" default:"12"`
	Limit        int    `query:"limit" minimum:"1" maximum:"600" default:"6"`
}

// myGames is MyGames before it is drawn.
type myGames struct {
	Waiting, Others         []myGame
	WaitingCount            int
	MoreWaiting, MoreOthers bool
	Now                     time.Time
}

// myGame is the dot of the template "my-game".
type myGame struct {
	gameapi.GameSummary
	Follows bool          // its moves are not events, so its board has to watch for them
	LowTime time.Duration // below which the time left is stressed
	Starts  time.Time     // the count of that time, which a holiday puts off
}

func mountMyGames(s *server.Server) {
	operation := server.Get("/pages/home/games", "draw-my-games", "Draw my games for the home page")
	operation.Description = forOwnPages
	server.Operation(s, operation, func(ctx context.Context, input *myGamesInput) (*server.Reply[MyGames], error) {
		user, err := server.RequireUser(ctx)
		if err != nil {
			return nil, err
		}
		games, err := loadMyGames(ctx, s, user.ID, input.WaitingLimit, input.Limit)
		if err != nil {
			return nil, err
		}
		drawn, err := games.draw(server.VisitorFrom(ctx).Text)
		return &server.Reply[MyGames]{Body: drawn}, err
	})
}

func loadMyGames(ctx context.Context, s *server.Server, user int64, waitingLimit, otherLimit int) (myGames, error) {
	waiting, err := store.WaitingGames(ctx, s.DB, user)
	if err != nil {
		return myGames{}, err
	}
	others, err := otherGames(ctx, s.DB, user, waiting, otherLimit+1)
	if err != nil {
		return myGames{}, err
	}
	games := myGames{
		WaitingCount: len(waiting),
		MoreWaiting:  len(waiting) > waitingLimit && waitingLimit < maxMyGames,
		MoreOthers:   len(others) > otherLimit && otherLimit < maxMyGames,
		Now:          s.Now(),
	}
	if games.Waiting, err = viewMyGames(ctx, waiting[:min(len(waiting), waitingLimit)]); err != nil {
		return myGames{}, err
	}
	games.Others, err = viewMyGames(ctx, others[:min(len(others), otherLimit)])
	return games, err
}

// otherGames returns the games that do not wait: those in which the user can move,
// then the rest in play, then those that are over. It stops when it has at least so many.
func otherGames(ctx context.Context, db *store.DB, user int64, waiting []*game.State, wanted int) ([]*game.State, error) {
	// A game that changes between two queries must still be listed only once.
	listed := map[string]bool{}
	for _, state := range waiting {
		listed[state.ID] = true
	}
	var games []*game.State
	for _, filter := range []store.GameFilter{{ToMove: true}, {Ongoing: true}, {Over: true}} {
		filter.Player, filter.NotWaiting, filter.Limit = user, true, wanted
		found, err := db.Games(ctx, filter)
		if err != nil {
			return nil, err
		}
		for _, state := range found {
			if !listed[state.ID] {
				listed[state.ID] = true
				games = append(games, state)
			}
		}
		if len(games) >= wanted {
			break
		}
	}
	return games, nil
}

func viewMyGames(ctx context.Context, states []*game.State) ([]myGame, error) {
	games := make([]myGame, len(states))
	for i, state := range states {
		summary, err := gameapi.Summarise(server.VisitorFrom(ctx), state)
		if err != nil {
			return nil, err
		}
		games[i] = myGame{GameSummary: summary, LowTime: state.Time.LowTime(), Starts: state.Holidays[state.Turn()].Until}
		if state.Time.Live() {
			games[i].Follows, games[i].LowTime = state.Status() == game.Playing, state.Time.Initial
		}
	}
	return games, nil
}

func (g myGames) draw(language *i18n.Language) (MyGames, error) {
	draw := func(game myGame) (Row, error) {
		return Fragment{Page: "home", Template: "my-game"}.Row(language, game.ID, game)
	}
	waiting, err := Rows(g.Waiting, draw)
	if err != nil {
		return MyGames{}, err
	}
	others, err := Rows(g.Others, draw)
	return MyGames{
		Waiting:      wholeList("waiting-games", waiting),
		WaitingCount: g.WaitingCount,
		MoreWaiting:  g.MoreWaiting,
		List:         wholeList("my-games", others),
		More:         g.MoreOthers,
		Now:          g.Now.UnixMilli(),
	}, err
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

package pages

import (
	"context"
	"net/http"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

// homeEvents is how many of the visitor's events the home page links to.
const homeEvents = 6

// classicGame replays itself for a newcomer while nobody is playing. It is the
// old miniature known as "giving up a horse in thirteen moves".
const classicGame = "h2e2 h7e7 h0g2 h9g7 i0i1 i9h9 i1d1 h9h3 d1d8 b9a7 a0a1 b7b0 b2b7 " +
	"g7h9 e2e6 f9e8 a1d1 e9f9 d8d9 e8d9 d1f1 e7f7 f1f7 f9e9 b7e7"

// home is the data of the home page.
type home struct {
	Games            myGames
	Events           []*tournament.Event // that the visitor has entered, and that are not over
	Welcome          *welcome            // nil once the visitor has a game or an event
	Next             nextStep
	AwaitsSetup      bool
	People, Computer store.Totals
}

// WelcomesFirst reports whether the visitor has begun nothing, so that the next
// step can wait below the welcome.
func (h *home) WelcomesFirst() bool { return h.Welcome != nil && h.Next.Kind == "start" }

// welcome is what a newcomer's board shows.
type welcome struct {
	Live    *gameapi.GameSummary // nil if nobody is playing
	Classic string
}

func mountHome(s *server.Server) {
	page := Loading(s, "home", func(r *http.Request) (any, error) { return loadHome(r.Context(), s) })
	s.Handle("GET /{$}", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Version 1.0 had the form here, and people keep links that fill it in.
		if fillsGameForm(r.URL.Query()) {
			http.Redirect(w, r, "/new?"+r.URL.RawQuery, http.StatusFound)
			return
		}
		page.ServeHTTP(w, r)
	}))
	mountMyGames(s)

	events := server.Get("/pages/home/events", "draw-my-events", "Draw my events for the home page")
	ListOperation(s, events, "my-events", func(ctx context.Context, user int64) ([]Row, error) {
		entered, err := enteredEvents(ctx, s, user)
		if err != nil {
			return nil, err
		}
		return Rows(entered, func(event *tournament.Event) (Row, error) {
			return Fragment{Page: "home", Template: "my-event"}.Row(server.VisitorFrom(ctx).Text, event.ID, event)
		})
	})
}

func loadHome(ctx context.Context, s *server.Server) (page *home, err error) {
	page = &home{}
	if user := server.VisitorFrom(ctx).User; user != nil {
		if page.Games, err = loadMyGames(ctx, s, user.ID, firstWaitingGames, firstOtherGames); err != nil {
			return nil, err
		}
		if page.Events, err = enteredEvents(ctx, s, user.ID); err != nil {
			return nil, err
		}
	}
	if len(page.Games.Waiting)+len(page.Games.Others)+len(page.Events) == 0 {
		if page.Welcome, err = loadWelcome(ctx, s); err != nil {
			return nil, err
		}
	}
	if page.Next, err = loadNextStep(ctx, s, page.Games); err != nil {
		return nil, err
	}
	if page.AwaitsSetup, err = s.AwaitsSetup(ctx); err != nil {
		return nil, err
	}
	if page.People, err = s.DB.Totals(ctx, store.TotalsFilter{Opponent: game.Friend}); err != nil {
		return nil, err
	}
	page.Computer, err = s.DB.Totals(ctx, store.TotalsFilter{Opponent: game.Computer})
	return page, err
}

func loadWelcome(ctx context.Context, s *server.Server) (*welcome, error) {
	games, err := s.Club.LiveGames(ctx)
	// Those on a live clock come first. A turn-based game would only stand still.
	if err != nil || len(games) == 0 || !games[0].Time.Live() {
		return &welcome{Classic: classicGame}, err
	}
	live, err := gameapi.Summarise(server.VisitorFrom(ctx), games[0])
	return &welcome{Live: &live, Classic: classicGame}, err
}

func enteredEvents(ctx context.Context, s *server.Server, user int64) ([]*tournament.Event, error) {
	events, err := s.Tournaments.OfUser(ctx, user, 0, homeEvents)
	return slices.DeleteFunc(events, func(event *tournament.Event) bool { return event.Status == tournament.Finished }), err
}

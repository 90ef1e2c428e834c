package clubapi

import (
	"context"
	"net/http"
	"slices"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/mail"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating"
	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// The leaderboard shows a few places at every speed, or a page of one.
const (
	overviewPlaces = 10
	pagePlaces     = 100
	lastOffset     = 100_000
)

// playingGames is how many of a member's unfinished games their page looks at.
const playingGames = 30

// latestEvents is how many of a member's events their page lists.
const latestEvents = 6

type playerPage struct {
	Profile
	club.Relation // of the visitor to the member
	Playing       []gameapi.GameSummary
	Events        []*tournament.Event
}

type signInPage struct {
	GuestPupil       string
	RegistrationOpen bool
	Registering      bool
	SendsMail        bool
}

type accountPage struct {
	OnlyOrganiser bool
	Email         *mail.EmailSettings // nil if the site sends none
	Holidays      Holidays
}

type adminPage struct {
	Open      bool // registration
	SendsMail bool
}

type lobbyPage struct {
	RuleSets  []xiangqi.RuleSet
	Handicaps []game.Handicap
}

type leaderboardPage struct {
	Speeds []game.Speed
	Speed  game.Speed // empty for the overview
	Boards []speedBoard
}

type speedBoard struct {
	Leaderboard
	Speed    game.Speed
	Continue bool // the link to more leads to the next page, not the first
}

func (a *api) mountPages() {
	a.Handle("GET /signin", pages.Loading(a.Server, "signin", a.loadSignIn))
	a.Handle("GET /account", pages.ForMembers(pages.Loading(a.Server, "account", a.loadAccount)))
	a.Handle("GET /admin", pages.ForMembers(pages.Loading(a.Server, "admin", a.loadAdmin)))
	a.Handle("GET /leaderboard", pages.Loading(a.Server, "leaderboard", a.loadLeaderboard))
	a.Handle("GET /lobby", pages.Loading(a.Server, "lobby", func(*http.Request) (any, error) {
		return lobbyPage{RuleSets: xiangqi.RuleSets(), Handicaps: game.Handicaps()}, nil
	}))
	a.Handle("GET /players/{name}", pages.Loading(a.Server, "player", a.loadPlayer))
	a.Handle("GET /stats", pages.Loading(a.Server, "stats", func(*http.Request) (any, error) {
		return append(rating.Speeds(), game.Untimed), nil
	}))
}

func (a *api) loadSignIn(r *http.Request) (any, error) {
	open, err := a.Club.RegistrationOpen(r.Context())
	if err != nil {
		return nil, err
	}
	page := signInPage{RegistrationOpen: open, Registering: open && r.URL.Query().Has("register"), SendsMail: a.Mail.IsOn()}
	page.GuestPupil, err = a.guestPupil(r.Context())
	return page, err
}

// guestPupil returns the name under which a guest is in a class, or "". On a device that
// children share, whoever signs in next would take that pupil's place and work.
func (a *api) guestPupil(ctx context.Context) (string, error) {
	user := server.VisitorFrom(ctx).User
	if user == nil || !user.Guest() {
		return "", nil
	}
	joined, err := a.Classes.JoinedBy(ctx, user.ID)
	if err != nil || len(joined) == 0 {
		return "", err
	}
	return joined[0].PupilName, nil
}

func (a *api) loadAccount(r *http.Request) (any, error) {
	user := server.VisitorFrom(r.Context()).User
	only, err := role.IsOnlyOrganiser(r.Context(), a.DB, user)
	if err != nil {
		return nil, err
	}
	page := accountPage{OnlyOrganiser: only}
	if a.Mail.IsOn() {
		settings, err := a.Mail.Settings(r.Context(), user.ID)
		if err != nil {
			return nil, err
		}
		page.Email = &settings
	}
	page.Holidays, err = viewHolidays(r.Context(), a.Server, user.ID)
	return page, err
}

func (a *api) loadPlayer(r *http.Request) (any, error) {
	profile, err := a.profile(r.Context(), r.PathValue("name"))
	if err != nil {
		return nil, err
	}
	relation, err := a.Club.RelationTo(r.Context(), server.VisitorFrom(r.Context()).UserID(), profile.ID)
	if err != nil {
		return nil, err
	}
	events, err := a.Tournaments.OfUser(r.Context(), profile.ID, 0, latestEvents)
	if err != nil {
		return nil, err
	}
	list, err := gameapi.List(r.Context(), a.Server, store.GameFilter{Player: profile.ID, Ongoing: true, Limit: playingGames})
	// The ID of a waiting game is a private invitation to its free seat.
	playing := slices.DeleteFunc(list.Games, func(summary gameapi.GameSummary) bool {
		return summary.Opponent != game.Friend || summary.Status != game.Playing
	})
	return playerPage{Profile: profile, Relation: relation, Playing: playing, Events: events}, err
}

func (a *api) loadAdmin(r *http.Request) (any, error) {
	if _, err := a.requireAdmin(r.Context()); err != nil {
		return nil, err
	}
	open, err := a.Club.RegistrationOpen(r.Context())
	return adminPage{Open: open, SendsMail: a.Mail.IsOn()}, err
}

func (a *api) loadLeaderboard(r *http.Request) (any, error) {
	page := leaderboardPage{Speeds: rating.Speeds()}
	speeds, offset, places := page.Speeds, 0, overviewPlaces
	if chosen := game.Speed(r.URL.Query().Get("speed")); slices.Contains(speeds, chosen) {
		offset, _ = strconv.Atoi(r.URL.Query().Get("offset"))
		offset = min(max(offset, 0), lastOffset)
		page.Speed, speeds, places = chosen, []game.Speed{chosen}, pagePlaces
	}
	for _, speed := range speeds {
		board, err := a.leaderboard(r.Context(), speed, offset, places)
		if err != nil {
			return nil, err
		}
		if len(board.Leaders) > 0 {
			page.Boards = append(page.Boards, speedBoard{Leaderboard: board, Speed: speed, Continue: page.Speed != ""})
		}
	}
	return page, nil
}

package notifyapi

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	// maxAlerts is more than a page shows at once. Closing one fetches the next.
	maxAlerts = 10

	// alertLifetime is how long after its event most notices are worth an interruption.
	alertLifetime = 10 * time.Minute

	// maxLiveGames is far more than anyone plays at once.
	maxLiveGames = 30
)

// PageNews is all that one page tells its visitor, in one request.
type PageNews struct {
	Waiting int           `json:"waiting" doc:"Games that wait, apart from a live one on this page"`
	Unread  int           `json:"unread" doc:"Notices, apart from those of turns and those in here"`
	Here    []InboxNotice `json:"here" doc:"The notices that lead to this page, and are read by looking at it"`
	Alerts  []InboxNotice `json:"alerts" doc:"The notices to show in a corner, the latest first"`
	Calls   []BoardCall   `json:"calls" doc:"The oldest first"`
}

// BoardCall is a live game, on another page, in which the visitor has yet to move.
type BoardCall struct {
	Game string `json:"game"`
	Text string `json:"text"`
	Go   bool   `json:"go" doc:"The page should go there unasked"`
}

type pageNewsInput struct {
	Language string `query:"lang"`
	Path     string `query:"path" maxLength:"200" doc:"Of the page"`
}

func (a *area) mountPageNews() {
	operation := server.Get("/pages/news", "get-page-news", "Get what a page's header and alerts show")
	operation.Description = forOwnPages
	server.Operation(a.Server, operation, a.getPageNews)
}

func (a *area) getPageNews(ctx context.Context, input *pageNewsInput) (*server.Reply[PageNews], error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	// The games are read last, so that none is missing whose start is among the notices.
	unread, err := notify.Unread(ctx, a.DB, user.ID)
	if err != nil {
		return nil, err
	}
	news := PageNews{Here: []InboxNotice{}, Alerts: []InboxNotice{}, Calls: []BoardCall{}}
	for _, notice := range unread {
		if notice.Path() == input.Path {
			news.Here = append(news.Here, viewNotice(ctx, notice))
			continue
		}
		if notice.Kind != notify.GameTurn {
			news.Unread++
		}
		if len(news.Alerts) < maxAlerts && a.deservesAlert(notice) {
			news.Alerts = append(news.Alerts, viewNotice(ctx, notice))
		}
	}
	if news.Waiting, err = store.CountWaitingGames(ctx, a.DB, user.ID); err == nil && news.Waiting > 0 {
		err = a.addLiveGames(ctx, &news, user.ID, input.Path, unread)
	}
	return &server.Reply[PageNews]{Body: news}, err
}

func (a *area) deservesAlert(notice notify.Notice) bool {
	recent := a.Now().Sub(notice.At) < alertLifetime
	switch notice.Kind {
	case notify.ChallengeMade:
		return true
	case notify.ChallengeDeclined, notify.ChallengeWithdrawn, notify.ChallengeLapsed, notify.SeekLapsed:
		return recent
	case notify.GameStarted:
		return recent && !notice.Clock.Live() // a live game has its BoardCall
	case notify.GameDrawOffer, notify.GameTakebackOffer, notify.GameRematchOffer:
		return recent && notice.Clock.Live()
	default:
		return false
	}
}

func (a *area) addLiveGames(ctx context.Context, news *PageNews, user int64, path string, unread []notify.Notice) error {
	games, err := a.DB.Games(ctx, store.GameFilter{Player: user, Ongoing: true, Live: true, Limit: maxLiveGames})
	if err != nil {
		return err
	}
	var busy bool
	var called []*game.State
	for _, state := range slices.Backward(games) {
		here := path == "/game/"+state.ID
		againstPerson := state.Opponent == game.Friend && state.Status() == game.Playing
		if here && againstPerson {
			news.Waiting = max(news.Waiting-1, 0)
		}
		if !here && againstPerson && hasYetToMove(state, user) {
			called = append(called, state)
		} else if !state.Deadline().IsZero() {
			busy = true
		}
	}
	for _, state := range called {
		// A player who has been to the board, or has started the game themselves, has
		// no notice of it. But an organiser who starts a round must play in it too.
		unseen := slices.ContainsFunc(unread, func(n notify.Notice) bool {
			return n.Kind == notify.GameStarted && n.Subject == state.ID
		})
		goes := !busy && (unseen || state.Event != "")
		news.Calls = append(news.Calls, BoardCall{Game: state.ID, Text: wordCall(ctx, state, user), Go: goes})
	}
	return nil
}

func hasYetToMove(state *game.State, user int64) bool {
	return len(state.Moves) == 0 || len(state.Moves) == 1 && state.UserToMove() == user
}

func wordCall(ctx context.Context, state *game.State, user int64) string {
	language := server.VisitorFrom(ctx).Text
	if state.Event != "" {
		return language.T("table.event.started", "Event", state.EventName)
	}
	side, _ := state.SideOf(user)
	return language.T("inbox.started", "Name", cmp.Or(state.Seats[side.Other()].Name, language.T("play.guest")))
}

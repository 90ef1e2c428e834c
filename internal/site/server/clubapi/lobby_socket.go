package clubapi

import (
	"context"
	"net/http"
	"reflect"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const leaveTimeout = time.Second

// LobbyMessage is what the lobby's socket sends, at once and on every change.
type LobbyMessage struct {
	Type string `json:"type"`
	Lobby
}

// lobbyVisit is one socket's stay in the lobby, which keeps its user's seeks open.
type lobbyVisit struct {
	*api
	socket *server.Socket
	user   *store.User // nil for a stranger
	lobby  Lobby

	hidden  map[int64]bool // the owners of offers that the user does not see
	ratings club.Ratings

	boardChanged, ownChanged chan struct{}
	attend                   <-chan time.Time
}

// visitLobby returns the handler of a socket, whose feed runs until it ends.
func (a *api) visitLobby(feed func(context.Context, *lobbyVisit) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		socket := a.Upgrade(w, r)
		if socket == nil {
			return
		}
		defer socket.Close()
		socket.IgnoreInput()
		ctx := socket.Context()

		attend := time.NewTicker(club.AttendInterval)
		defer attend.Stop()
		visit := &lobbyVisit{
			api:          a,
			socket:       socket,
			user:         server.VisitorFrom(ctx).User,
			boardChanged: make(chan struct{}, 1),
			ownChanged:   make(chan struct{}, 1),
			attend:       attend.C,
		}
		defer a.board.watch(visit.boardChanged)()
		if visit.user != nil {
			defer a.DB.Subscribe(club.SeeksTopic(visit.user.ID), visit.ownChanged)()
		}
		err := a.board.read(ctx)
		if err == nil {
			err = feed(ctx, visit)
		}
		a.Log.Debug("a lobby socket ended", "cause", err)
		visit.leave(ctx)
	}
}

// readOwnSeeks fails once the socket's session has been revoked.
func (v *lobbyVisit) readOwnSeeks(ctx context.Context) error {
	if v.user != nil {
		if err := v.Club.ConfirmToken(ctx, v.user); err != nil {
			return err
		}
	}
	if err := v.readStanding(ctx); err != nil {
		return err
	}
	lobby := v.lobby
	if err := v.addOwnSeeks(ctx, &lobby); err != nil {
		return err
	}
	v.lobby = lobby
	return nil
}

// readStanding finds what decides which open offers the user sees, and may take.
func (v *lobbyVisit) readStanding(ctx context.Context) (err error) {
	if v.hidden, err = v.hiddenOwners(ctx); err != nil || v.user == nil || v.user.Guest() {
		return err
	}
	v.ratings, err = rating.OfUser(ctx, v.DB, v.user.ID)
	return err
}

func (v *lobbyVisit) leave(ctx context.Context) {
	if len(v.lobby.Mine) > 0 {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaveTimeout)
		defer cancel()
		_ = v.Club.Leave(ctx, v.user.ID) // the seeks lapse anyway, a little later
	}
}

// feedLobby sends the whole lobby as JSON whenever it changes.
func feedLobby(ctx context.Context, v *lobbyVisit) error {
	var sent Lobby
	err := v.readOwnSeeks(ctx)
	for err == nil {
		v.lobby.Open = viewOpenSeeks(ctx, v.board.seeks.Items(), v.hidden)
		if !reflect.DeepEqual(v.lobby, sent) {
			if err := v.socket.Send(LobbyMessage{Type: "lobby", Lobby: v.lobby}); err != nil {
				return err
			}
			sent = v.lobby
		}
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-v.boardChanged:
		case <-v.ownChanged:
			err = v.readOwnSeeks(ctx)
		case <-v.attend:
			err = v.readOwnSeeks(ctx)
		}
	}
	return err
}

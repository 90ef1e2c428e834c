package clubapi

import (
	"context"
	"net/http"
	"reflect"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

const leaveTimeout = time.Second

// LobbyMessage is what the lobby's socket sends, at once and on every change.
type LobbyMessage struct {
	Type string `json:"type"`
	Lobby
}

// serveLobbySocket keeps the visitor's seeks open for as long as it lasts.
func (a *api) serveLobbySocket(w http.ResponseWriter, r *http.Request) {
	socket := a.Upgrade(w, r)
	if socket == nil {
		return
	}
	defer socket.Close()
	socket.IgnoreInput()
	ctx := socket.Context()

	openChanged, ownChanged := make(chan struct{}, 1), make(chan struct{}, 1)
	defer a.board.watch(openChanged)()
	user := server.VisitorFrom(ctx).User
	if user != nil {
		defer a.DB.Subscribe(club.SeeksTopic(user.ID), ownChanged)()
	}
	last, err := a.feedLobby(ctx, socket, openChanged, ownChanged)
	a.Log.Debug("a lobby socket ended", "cause", err)
	if len(last.Mine) > 0 {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), leaveTimeout)
		defer cancel()
		_ = a.Club.Leave(ctx, user.ID) // the seeks lapse anyway, a little later
	}
}

// feedLobby returns the lobby as it was last sent, and why it stopped.
func (a *api) feedLobby(ctx context.Context, socket *server.Socket, openChanged, ownChanged <-chan struct{}) (sent Lobby, err error) {
	attend := time.NewTicker(club.AttendInterval)
	defer attend.Stop()
	open, err := a.Club.OpenSeeks(ctx)
	if err != nil {
		return sent, err
	}
	lobby := Lobby{Open: viewOthersSeeks(ctx, open)}
	err = a.addOwnSeeks(ctx, &lobby)
	for err == nil {
		if !reflect.DeepEqual(lobby, sent) {
			if err := socket.Send(LobbyMessage{Type: "lobby", Lobby: lobby}); err != nil {
				return lobby, err
			}
			sent = lobby
		}
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case <-openChanged:
			lobby.Open = viewOthersSeeks(ctx, a.board.seeks())
		case <-ownChanged:
			err = a.refreshOwnSeeks(ctx, &lobby)
		case <-attend.C:
			err = a.refreshOwnSeeks(ctx, &lobby)
		}
	}
	return sent, err
}

// refreshOwnSeeks fails once the socket's session has been revoked.
func (a *api) refreshOwnSeeks(ctx context.Context, lobby *Lobby) error {
	if user := server.VisitorFrom(ctx).User; user != nil {
		if err := a.Club.ConfirmToken(ctx, user); err != nil {
			return err
		}
	}
	return a.addOwnSeeks(ctx, lobby)
}

package gameapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	// maxSmallBoards is how many games one socket follows. web/scripts/game/live-boards.ts repeats it.
	maxSmallBoards = 32

	// smallBoardPause bounds how often a page's small boards are brought up to date.
	smallBoardPause = 200 * time.Millisecond
)

var errTooManyBoards = server.Refuse(http.StatusUnprocessableEntity, "problem.bad-request",
	"Reason", fmt.Sprintf("games: expected at most %d", maxSmallBoards))

// BoardMessage is all that a small board shows of a game.
type BoardMessage struct {
	Type     string `json:"type"`
	Game     string `json:"game"`
	FEN      string `json:"fen"`
	LastMove string `json:"lastMove,omitempty"`
	Over     bool   `json:"over,omitempty"`
}

func boardsProtocol() server.SocketProtocol {
	return server.SocketProtocol{Path: "/api/v1/pages/boards/socket", Sent: map[string]any{"board": BoardMessage{}}}
}

// serveBoardsSocket sends the positions of several games, at once and after each
// move. Its visitor does not count among their spectators.
func (a *area) serveBoardsSocket(w http.ResponseWriter, r *http.Request) {
	ids := strings.SplitN(r.URL.Query().Get("games"), ",", maxSmallBoards+1)
	if len(ids) > maxSmallBoards {
		a.WriteProblem(w, r, errTooManyBoards)
		return
	}
	socket := a.Upgrade(w, r)
	if socket == nil {
		return
	}
	defer socket.Close()
	socket.IgnoreInput()
	slices.Sort(ids)
	err := a.feedBoards(socket.Context(), socket, slices.Compact(ids))
	a.Log.Debug("a socket of small boards ended", "cause", err)
}

func (a *area) feedBoards(ctx context.Context, socket *server.Socket, ids []string) error {
	changed := make(chan struct{}, 1)
	signal := func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	}
	var watches []*play.Watch
	for _, id := range ids {
		watch, err := a.Games.Watch(ctx, id, signal, func() {})
		if errors.Is(err, store.ErrNotFound) {
			continue // one game that is gone should not stop the others
		}
		if err != nil {
			return err
		}
		defer watch.Close(ctx)
		watches = append(watches, watch)
	}
	sent := make([]BoardMessage, len(watches))
	for {
		for i, watch := range watches {
			if message := viewSmallBoard(watch); message != sent[i] {
				if err := socket.Send(message); err != nil {
					return err
				}
				sent[i] = message
			}
		}
		jobs.Pause(ctx, smallBoardPause)
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func viewSmallBoard(watch *play.Watch) BoardMessage {
	latest := watch.Latest()
	message := BoardMessage{Type: "board", Game: latest.ID, FEN: latest.FEN, Over: latest.Over()}
	if len(latest.Moves) > 0 {
		message.LastMove = latest.Moves[len(latest.Moves)-1].String()
	}
	return message
}

package gameapi

import (
	"context"
	"net/http"
	"runtime/debug"
	"strconv"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// identityLifetime bounds how long a socket outlives a revocation that this
// node was not told of.
const identityLifetime = time.Minute

type clientMessage struct {
	Type string `json:"type"`
	MoveRequest
}

type problemMessage struct {
	Type    string          `json:"type"`
	Ply     int             `json:"ply"`
	Problem *server.Problem `json:"problem"`
}

type pongMessage struct {
	Type string `json:"type"`
}

func (a *area) serveGameSocket(w http.ResponseWriter, r *http.Request) {
	revocations := a.DB.Revocations()
	feed, err := a.newGameFeed(r.Context(), r.PathValue("id"))
	if err != nil {
		a.WriteProblem(w, r, err)
		return
	}
	socket := a.Upgrade(w, r)
	if socket == nil {
		feed.watch.Close(r.Context())
		return
	}
	input := &gameInput{
		area:        a,
		socket:      socket,
		visitor:     server.VisitorFrom(socket.Context()),
		game:        feed.watch.Latest().ID,
		idle:        server.NewIdleLimiter(),
		identified:  time.Now(),
		revocations: revocations,
	}
	// The request and its large stack are freed while the socket lives on.
	go func() {
		input.run()
		feed.signal(feedClose)
	}()
	knownVersion, _ := strconv.ParseInt(r.URL.Query().Get("version"), 10, 64)
	feed.open(socket, knownVersion)
}

// gameInput carries out what a client sends on a game's socket.
type gameInput struct {
	area    *area
	socket  *server.Socket
	visitor *server.Visitor
	game    string
	idle    *rate.Limiter // for every message but an accepted move

	identified  time.Time
	revocations int64
	revoked     bool
}

// run handles one message after another until the socket closes.
func (in *gameInput) run() {
	var content []byte
	handled := make(chan struct{}, 1)
	handle := func() {
		in.answer(content)
		handled <- struct{}{}
	}
	for {
		var err error
		if content, err = in.socket.Read(); err != nil {
			return
		}
		in.area.Dispatch(handle)
		<-handled
	}
}

func (in *gameInput) answer(content []byte) {
	defer func() {
		// No HTTP server stands above this goroutine to do the same.
		if cause := recover(); cause != nil {
			in.area.Log.Error("panic on a socket", "game", in.game, "cause", cause, "stack", string(debug.Stack()))
			in.socket.Drop()
		}
	}()
	var message clientMessage
	if in.socket.Decode(content, &message) != nil {
		return
	}
	switch answer := in.handle(&message); {
	case in.revoked:
		// A browser that has just signed in comes back with its new cookie.
		in.socket.Expel("the token is no longer valid")
	case answer == nil:
	case in.idle.Allow():
		in.socket.Send(answer)
	default:
		in.socket.Expel("too many messages")
	}
}

// handle returns the answer to a message. An accepted move has none, since the
// update that holds it is on its way.
func (in *gameInput) handle(message *clientMessage) any {
	var err error
	switch message.Type {
	case "ping":
		return pongMessage{Type: "pong"}
	case "move":
		err = in.move(message.MoveRequest)
	default:
		err = server.Refuse(http.StatusBadRequest, "problem.bad-request", "Reason", `type: expected "move" or "ping"`)
	}
	if err == nil {
		return nil
	}
	return problemMessage{Type: "problem", Ply: message.Ply, Problem: in.area.Explain(in.socket.Context(), err)}
}

func (in *gameInput) move(move MoveRequest) error {
	// A move that has arrived is played even if the socket closes meanwhile.
	ctx := context.Background()
	if err := in.confirmIdentity(ctx); err != nil {
		return err
	}
	if utf8.RuneCountInString(move.Move) > maxMoveText {
		return server.TooLarge(maxMoveText)
	}
	_, err := in.area.playMove(ctx, in.visitor, in.game, move, in.socket.Lag())
	return err
}

// confirmIdentity looks the token up again if it may have been revoked.
func (in *gameInput) confirmIdentity(ctx context.Context) error {
	if _, err := server.RequireUser(in.socket.Context()); err != nil {
		return err
	}
	revocations := in.area.DB.Revocations()
	if revocations == in.revocations && time.Since(in.identified) < identityLifetime {
		return nil
	}
	if err := in.area.Reidentify(ctx, in.visitor); err != nil {
		_, in.revoked = err.(*server.Problem)
		return err
	}
	in.revocations, in.identified = revocations, time.Now()
	return nil
}

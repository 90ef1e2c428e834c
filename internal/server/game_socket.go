package server

import (
	"context"
	"net/http"
	"strconv"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"
)

const (
	// identityLifetime bounds how long a socket outlives a revocation that this
	// node was not told of.
	identityLifetime = time.Minute

	// Messages that are not accepted moves are limited on each socket.
	idleMessageRate  = 10
	idleMessageBurst = 100
)

type clientMessage struct {
	Type string `json:"type"`
	MoveRequest
}

type problemMessage struct {
	Type    string   `json:"type"`
	Ply     int      `json:"ply"`
	Problem *Problem `json:"problem"`
}

type pongMessage struct {
	Type string `json:"type"`
}

func (s *Server) serveGameSocket(w http.ResponseWriter, r *http.Request) {
	revocations := s.DB.Revocations()
	watch, err := s.Games.Watch(r.Context(), r.PathValue("id"))
	if err != nil {
		s.WriteProblem(w, r, err)
		return
	}
	socket := s.Upgrade(w, r)
	if socket == nil {
		watch.Close(r.Context())
		return
	}
	knownVersion, _ := strconv.ParseInt(r.URL.Query().Get("version"), 10, 64)
	visitor := VisitorFrom(socket.Context())
	feed := &gameFeed{server: s, socket: socket, visitor: visitor, watch: watch}
	input := &gameInput{
		server:      s,
		socket:      socket,
		visitor:     visitor,
		game:        watch.Latest().ID,
		identified:  time.Now(),
		revocations: revocations,
	}

	// Returning frees the request and its large stack while the socket lives on.
	inputEnded := make(chan struct{})
	go func() {
		defer close(inputEnded)
		defer socket.cancel()
		input.run()
	}()
	go func() {
		feed.run(knownVersion)
		socket.cancel()
		<-inputEnded
		watch.Close(s.ctx)
		socket.Close()
	}()
}

// gameInput carries out what a client sends on a game's socket.
type gameInput struct {
	server  *Server
	socket  *Socket
	visitor *Visitor
	game    string

	identified  time.Time
	revocations int64
}

func (in *gameInput) run() {
	idle := rate.NewLimiter(idleMessageRate, idleMessageBurst)
	for {
		var message clientMessage
		if in.socket.Receive(&message) != nil {
			return
		}
		answer := in.handle(&message)
		if answer != nil && (!idle.Allow() || in.socket.Send(answer) != nil) {
			return
		}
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
		err = Refuse(http.StatusBadRequest, "problem.bad-request", "Reason", `type: expected "move" or "ping"`)
	}
	if err == nil {
		return nil
	}
	return problemMessage{Type: "problem", Ply: message.Ply, Problem: in.server.explain(in.visitor, err)}
}

func (in *gameInput) move(move MoveRequest) error {
	// A move that has arrived is played even if the socket closes meanwhile.
	ctx := context.Background()
	if err := in.confirmIdentity(ctx); err != nil {
		return err
	}
	if utf8.RuneCountInString(move.Move) > maxMoveText {
		return tooLargeProblem(maxMoveText)
	}
	_, err := in.server.playMove(ctx, in.visitor, in.game, move, time.Duration(in.socket.lag.Load()))
	return err
}

// confirmIdentity looks the token up again if it may have been revoked.
func (in *gameInput) confirmIdentity(ctx context.Context) error {
	if in.visitor.User == nil {
		return in.visitor.unknown
	}
	revocations := in.server.DB.Revocations()
	if revocations == in.revocations && time.Since(in.identified) < identityLifetime {
		return nil
	}
	if _, err := in.server.identify(ctx, in.visitor.secret); err != nil {
		return err
	}
	in.revocations, in.identified = revocations, time.Now()
	return nil
}

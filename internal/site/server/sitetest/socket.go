package sitetest

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
)

// Socket is a client's WebSocket.
type Socket struct {
	Conn *websocket.Conn
	t    testing.TB
}

// Dial opens a socket until the test ends.
func (c *Client) Dial(path string) *Socket {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	conn, _, err := websocket.Dial(ctx, c.address(path), &websocket.DialOptions{HTTPHeader: c.header()})
	if err != nil {
		c.t.Fatalf("open %s: %v", path, err)
	}
	conn.SetReadLimit(-1)
	c.t.Cleanup(func() { conn.CloseNow() })
	return &Socket{Conn: conn, t: c.t}
}

// Send writes a message as JSON.
func (s *Socket) Send(message any) {
	s.t.Helper()
	if err := wsjson.Write(context.Background(), s.Conn, message); err != nil {
		s.t.Fatal(err)
	}
}

// Await skips messages until one has the given type and is wanted, which any is
// if wanted is nil.
func Await[T any](s *Socket, kind string, wanted func(T) bool) T {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	var last []byte
	for {
		_, content, err := s.Conn.Read(ctx)
		if err != nil {
			s.t.Fatalf("waiting for a message of type %q: %v\nlast message: %s", kind, err, last)
		}
		last = content
		var envelope struct{ Type string }
		if err := json.Unmarshal(content, &envelope); err != nil || envelope.Type != kind {
			continue
		}
		var message T
		if err := json.Unmarshal(content, &message); err != nil {
			s.t.Fatalf("%v: %s", err, content)
		}
		if wanted == nil || wanted(message) {
			return message
		}
	}
}

// AwaitPly waits for the update in which so many moves have been played.
func (s *Socket) AwaitPly(ply int) gameapi.GameUpdate {
	s.t.Helper()
	return Await(s, "update", func(update gameapi.GameUpdate) bool { return update.State.Ply == ply })
}

// AwaitEnd waits for the update that ends the game.
func (s *Socket) AwaitEnd() gameapi.GameUpdate {
	s.t.Helper()
	return Await(s, "update", func(update gameapi.GameUpdate) bool { return update.State.Reason != "" })
}

// AwaitClose skips messages until the socket closes, and returns the status that it closed with.
func (s *Socket) AwaitClose() websocket.StatusCode {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	for {
		if _, _, err := s.Conn.Read(ctx); err != nil {
			return websocket.CloseStatus(err)
		}
	}
}

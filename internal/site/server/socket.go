package server

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"
)

const (
	// The buffers fit a move and an update. Longer messages pass them by.
	socketReadBuffer  = 256
	socketWriteBuffer = 1536

	// A peer that leaves a ping unanswered for socketPatience is dropped. That
	// covers one who reads too slowly, since the ping queues behind its messages.
	socketPatience = 15 * time.Second
	pingInterval   = 25 * time.Second
	farewellTime   = time.Second

	idleMessageRate  = 10
	idleMessageBurst = 100
)

var errNotASocket = Refuse(http.StatusUpgradeRequired, "problem.not-a-socket")

// These are two pools so that a peer who sends slowly cannot hold a large buffer.
var (
	sendBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}
	readBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

// Socket is a WebSocket that carries JSON. Some goroutine must always be in
// Receive, or have called IgnoreInput, since that is how pings are answered.
type Socket struct {
	conn    *websocket.Conn
	network net.Conn
	ctx     context.Context
	cancel  context.CancelFunc
	release func()
	lag     atomic.Int64
}

// Upgrade turns a request into a Socket, which the caller must Close. If that
// is refused, it answers the request itself and returns nil.
func (s *Server) Upgrade(w http.ResponseWriter, r *http.Request) *Socket {
	visitor := *VisitorFrom(r.Context())
	visitor.header, visitor.cookies = nil, sessionCookies{}
	release, err := s.admitSocket(r, &visitor)
	if err != nil {
		s.WriteProblem(w, r, err)
		return nil
	}
	taken := &hijacker{ResponseWriter: w}
	conn, err := websocket.Accept(taken, r, nil)
	if err != nil {
		release()
		return nil
	}
	conn.SetReadLimit(maxBody)

	// The request's context is left behind, so that its memory can be freed.
	ctx, cancel := context.WithCancel(visitor.attachTo(s.ctx))
	socket := &Socket{conn: conn, network: taken.conn, ctx: ctx, cancel: cancel, release: sync.OnceFunc(release)}
	context.AfterFunc(ctx, socket.sayFarewell)
	// Sockets that open together, as after a restart, would otherwise ping together.
	go socket.ping(pingInterval - rand.N(pingInterval/2))
	return socket
}

// hijacker keeps hold of the connection, and gives it smaller buffers than the
// HTTP server's.
type hijacker struct {
	http.ResponseWriter
	conn net.Conn
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err == nil && buffers.Reader.Buffered() == 0 {
		buffers = bufio.NewReadWriter(bufio.NewReaderSize(conn, socketReadBuffer), bufio.NewWriterSize(conn, socketWriteBuffer))
	}
	h.conn = conn
	return conn, buffers, err
}

func (s *Server) admitSocket(r *http.Request, visitor *Visitor) (release func(), err error) {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return nil, errNotASocket
	}
	if origin := r.Header.Get("Origin"); origin != "" {
		if address, err := url.Parse(origin); err != nil || !strings.EqualFold(address.Host, r.Host) {
			return nil, errCrossOrigin
		}
	}
	if _, known := visitor.unknown.(*Problem); visitor.User == nil && !known {
		// The look-up failed, and a player must not be seated among the spectators.
		return nil, visitor.unknown
	}
	return s.sockets.admit(visitor.Network(), visitor.UserID(), !s.options.NoRateLimits)
}

// Context carries the visitor, and ends when the socket or the server closes.
func (s *Socket) Context() context.Context { return s.ctx }

// Send writes a message. Any goroutine may call it. After an error the socket
// is closed.
func (s *Socket) Send(message any) error {
	buffer := sendBuffers.Get().(*bytes.Buffer)
	defer sendBuffers.Put(buffer)
	buffer.Reset()
	if err := json.NewEncoder(buffer).Encode(message); err != nil {
		return err
	}
	content := bytes.TrimSuffix(buffer.Bytes(), []byte("\n"))
	if err := s.conn.Write(context.Background(), websocket.MessageText, content); err != nil {
		s.Drop()
		return err
	}
	return nil
}

// Receive waits for a message of up to 16 KiB. After an error, which includes a
// message that is not JSON of the right shape, the socket is closed.
func (s *Socket) Receive(message any) error {
	content, err := s.Read()
	if err != nil {
		return err
	}
	return s.Decode(content, message)
}

// Read and Decode are the two halves of Receive, for a reader that leaves the
// second to Server.Dispatch.
func (s *Socket) Read() ([]byte, error) {
	_, reader, err := s.conn.Reader(context.Background())
	if err != nil {
		s.Drop()
		return nil, err
	}
	buffer := readBuffers.Get().(*bytes.Buffer)
	defer readBuffers.Put(buffer)
	buffer.Reset()
	if _, err := buffer.ReadFrom(reader); err != nil {
		s.Drop()
		return nil, err
	}
	return bytes.Clone(buffer.Bytes()), nil
}

// Decode unpacks what Read has returned.
func (s *Socket) Decode(content []byte, message any) error {
	err := json.Unmarshal(content, message)
	if err != nil {
		s.conn.Close(websocket.StatusInvalidFramePayloadData, "not a JSON message of this API")
		s.Drop()
	}
	return err
}

// NewIdleLimiter returns one socket's allowance of messages that achieve nothing.
func NewIdleLimiter() *rate.Limiter { return rate.NewLimiter(idleMessageRate, idleMessageBurst) }

// IgnoreInput stands in for Receive on a socket that only sends. It expels a peer
// that floods it.
func (s *Socket) IgnoreInput() {
	go func() {
		allowed := NewIdleLimiter()
		for s.Receive(&struct{}{}) == nil {
			if !allowed.Allow() {
				s.Expel("too many messages")
			}
		}
	}()
}

// Close ends the socket. The server waits for it when it shuts down.
func (s *Socket) Close() {
	s.sayFarewell()
	s.cancel()
	s.release()
}

func (s *Socket) sayFarewell() {
	s.network.SetDeadline(time.Now().Add(farewellTime))
	s.conn.Close(websocket.StatusGoingAway, "")
}

// Lag returns the measured round trip to the peer.
func (s *Socket) Lag() time.Duration { return time.Duration(s.lag.Load()) }

// Expel tells a peer that it has broken a rule, and disconnects it. Like Drop, it
// does not replace Close.
func (s *Socket) Expel(reason string) { s.conn.Close(websocket.StatusPolicyViolation, reason) }

// Drop disconnects the peer at once.
func (s *Socket) Drop() {
	s.conn.CloseNow()
	s.cancel()
}

// ping measures the round trip, drops a peer that has vanished, and schedules
// itself again.
func (s *Socket) ping(next time.Duration) {
	if s.ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithTimeout(s.ctx, socketPatience)
	defer cancel()
	sent := time.Now()
	if err := s.conn.Ping(ctx); err != nil {
		s.cancel()
		return
	}
	sample := int64(time.Since(sent))
	if previous := s.lag.Load(); previous > 0 {
		sample = (previous + sample) / 2
	}
	s.lag.Store(sample)
	time.AfterFunc(next, func() { s.ping(pingInterval) })
}

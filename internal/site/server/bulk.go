package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/netip"
	"os"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/site/turns"
)

// maxLight is the size of the largest input that counts as light. Working on an
// input takes up to some dozens of times its size in memory.
const maxLight = 256 << 10

var (
	errSlowBody   = Refuse(http.StatusRequestTimeout, "problem.bad-request", "Reason", "request body read timeout")
	errBrokenBody = Refuse(http.StatusBadRequest, "problem.bad-request", "Reason", "cannot read request body")
)

// bulk is the memory that all bulky requests share, as a number of turns. The
// queues' gates are for each visitor, for each address and for everyone.
type bulk struct {
	light, heavy *turns.Queue
	room         spoolRoom
	saveMemory   func() (done func()) // may be nil
}

func newBulk(saveMemory func() (done func())) *bulk {
	return &bulk{
		light:      turns.New(1, 2, 4),
		heavy:      turns.New(1, 2, 1),
		room:       spoolRoom{byAddress: map[netip.Prefix]int64{}},
		saveMemory: saveMemory,
	}
}

// WaitingForMemory returns how many requests wait for their turn under InTurn.
func (s *Server) WaitingForMemory() int { return s.bulk.light.Waiting() + s.bulk.heavy.Waiting() }

// InTurn wraps a handler whose body or reply can be large, so that only a few
// such run at once. A turn begins when the whole body has come and ends before
// the reply is sent, so a slow client keeps nobody waiting. Mount it with Handle.
func (s *Server) InTurn(handler http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		empty := spool{room: &s.bulk.room, address: VisitorFrom(r.Context()).Network()}
		body, reply := empty, heldReply{header: w.Header(), status: http.StatusOK, content: empty}
		defer body.discard()
		defer reply.content.discard()

		err := receive(&body, r.Body)
		if err == nil {
			err = s.bulk.serve(handler, &reply, r, &body)
		}
		body.discard()
		switch {
		case body.err != nil:
			s.refuseUnread(w, r, err)
		case err != nil:
			w.Header().Del("Content-Disposition")
			s.WriteProblem(w, r, err)
		default:
			reply.send(w)
		}
	})
}

func receive(into *spool, body io.Reader) error {
	_, err := io.Copy(into, body)
	_, tooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case err == nil, into.err != nil, tooLarge:
		return err
	case errors.Is(err, os.ErrDeadlineExceeded):
		return errSlowBody
	default:
		return errBrokenBody
	}
}

func (b *bulk) serve(handler http.Handler, reply *heldReply, r *http.Request, body *spool) error {
	own := &turn{bulk: b, end: func() {}}
	defer func() { own.end() }()
	if err := own.fit(r.Context(), body.size()); err != nil {
		return err
	}
	received := r.WithContext(context.WithValue(r.Context(), turnKey{}, own))
	received.Body = io.NopCloser(body.reader())
	handler.ServeHTTP(reply, received)
	return reply.content.err
}

type turnKey struct{}

// A turn is one request's share of the memory.
type turn struct {
	bulk  *bulk
	queue *turns.Queue // that it came from; nil while there is none
	end   func()
}

// fit waits for a turn that is good for an input of that size, unless this one is.
func (t *turn) fit(ctx context.Context, size int64) error {
	queue := t.bulk.light
	if size > maxLight || t.queue == t.bulk.heavy {
		queue = t.bulk.heavy
	}
	if queue == t.queue {
		return nil
	}
	t.end()
	t.queue, t.end = nil, func() {}
	visitor := VisitorFrom(ctx)
	end, err := queue.Take(ctx, visitor.Key(), visitor.Network().String(), "")
	if err != nil {
		return err
	}
	t.queue, t.end = queue, end
	if queue == t.bulk.heavy && t.bulk.saveMemory != nil {
		doneSaving := t.bulk.saveMemory()
		t.end = func() {
			doneSaving()
			end()
		}
	}
	return nil
}

// MakeRoom waits until a handler under Server.InTurn may load something stored
// that has so many bytes.
func MakeRoom(ctx context.Context, size int64) error {
	return ctx.Value(turnKey{}).(*turn).fit(ctx, size)
}

// WithTurn does one step of a long reply, on an input of so many bytes, under the
// same budget as InTurn. The step must not write to the client.
func (s *Server) WithTurn(ctx context.Context, size int64, step func() error) error {
	own := &turn{bulk: s.bulk, end: func() {}}
	defer func() { own.end() }()
	if err := own.fit(ctx, size); err != nil {
		return err
	}
	return step()
}

// heldReply is an http.ResponseWriter that sends nothing until it is told to.
type heldReply struct {
	header  http.Header
	status  int
	content spool
}

func (h *heldReply) Header() http.Header { return h.header }

func (h *heldReply) WriteHeader(status int) { h.status = status }

// Write leaves a failure in the spool, since huma would panic at it.
func (h *heldReply) Write(content []byte) (int, error) {
	h.content.Write(content)
	return len(content), nil
}

func (h *heldReply) send(w http.ResponseWriter) {
	h.header.Set("Content-Length", strconv.FormatInt(h.content.size(), 10))
	w.WriteHeader(h.status)
	io.Copy(w, h.content.reader()) // fails only for a client that has gone
}

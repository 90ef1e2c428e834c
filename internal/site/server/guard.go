package server

import (
	"context"
	"io"
	"maps"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

// The keys of an operation's Metadata.
const (
	guardsKey = "guards"
	bulkyKey  = "bulky"
)

// Guard refuses a request by who makes it. Limit.ByUser is one.
type Guard func(context.Context) error

// NeedsUser is the Guard that refuses strangers.
func NeedsUser(ctx context.Context) error {
	_, err := RequireUser(ctx)
	return err
}

// NeedsMember is the Guard that refuses guests too.
func NeedsMember(ctx context.Context) error {
	_, err := RequireMember(ctx)
	return err
}

// Guarded makes an operation pass the guards, in order, before its body is read.
// So a request counts against a limit even if it is not valid.
func Guarded(operation huma.Operation, guards ...Guard) huma.Operation {
	return withMetadata(operation, guardsKey, guards)
}

// Bulky marks an operation whose reply can be large: see Server.InTurn. One that
// allows a large body is bulky anyway.
func Bulky(operation huma.Operation) huma.Operation { return withMetadata(operation, bulkyKey, true) }

func withMetadata(operation huma.Operation, key string, value any) huma.Operation {
	metadata := map[string]any{key: value}
	maps.Copy(metadata, operation.Metadata)
	operation.Metadata = metadata
	return operation
}

// admitOperation comes before huma reads a request. Its limit on the size also
// covers multipart, streamed and unwanted bodies, which huma does not read.
func (s *Server) admitOperation(ctx huma.Context, next func(huma.Context)) {
	r, w := humago.Unwrap(ctx)
	operation := ctx.Operation()
	limitBody(w, r, operation.MaxBodyBytes)
	if r.ContentLength > operation.MaxBodyBytes {
		s.WriteProblem(w, r, TooLarge(operation.MaxBodyBytes))
		return
	}
	guards, _ := operation.Metadata[guardsKey].([]Guard)
	for _, guard := range guards {
		if err := guard(r.Context()); err != nil {
			s.refuseUnread(w, r, err)
			return
		}
	}
	if operation.MaxBodyBytes <= spoolMemory && operation.Metadata[bulkyKey] == nil {
		next(ctx)
		return
	}
	s.InTurn(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		next(humago.NewContext(operation, r, w))
	})).ServeHTTP(w, r)
}

// refuseUnread answers at once, and then lets the rest of a limited body pass. A
// browser that is cut off in mid-upload reports a lost connection, not the problem.
func (s *Server) refuseUnread(w http.ResponseWriter, r *http.Request, err error) {
	if r.Header.Get("Expect") != "" {
		s.WriteProblem(w, r, err) // the client waits for leave to send
		return
	}
	control := http.NewResponseController(w)
	control.EnableFullDuplex()
	s.WriteProblem(w, r, err)
	control.Flush()
	if _, err := io.Copy(io.Discard, r.Body); err != nil {
		panic(http.ErrAbortHandler) // or the rest would be read as the next request
	}
}

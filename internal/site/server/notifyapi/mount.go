// Package notifyapi serves the socket that carries a user's events, and the one
// that follows a review.
package notifyapi

import (
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

type area struct {
	*server.Server
}

// Mount adds the sockets.
func Mount(s *server.Server) error {
	a := &area{s}
	s.Recognise(notify.ErrBadCursor, http.StatusUnprocessableEntity, "problem.bad-cursor")
	s.HandleSocket(server.SocketProtocol{
		Path: "/api/v1/events/socket",
		Sent: map[string]any{"start": StartMessage{}, "event": EventMessage{}},
	}, a.serveEvents)
	s.HandleSocket(server.SocketProtocol{
		Path: "/api/v1/reviews/{id}/socket",
		Sent: map[string]any{"progress": ReviewProgress{}},
	}, a.serveReviewProgress)
	return nil
}

// Package notifyapi serves a user's inbox, and the socket that carries their events.
package notifyapi

import (
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

type area struct {
	*server.Server
}

// Mount adds the socket, the inbox and what every page shows of it.
func Mount(s *server.Server) error {
	a := &area{s}
	s.Recognise(notify.ErrBadCursor, http.StatusUnprocessableEntity, "problem.bad-cursor")
	s.HandleSocket(server.SocketProtocol{
		Path: "/api/v1/events/socket",
		Sent: map[string]any{"start": StartMessage{}, "event": EventMessage{}},
	}, a.serveEvents)
	a.mountInbox()
	a.mountInboxPage()
	a.mountPageNews()
	return nil
}

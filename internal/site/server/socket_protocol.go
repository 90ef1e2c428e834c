package server

import (
	"net/http"
	"slices"
)

// SocketProtocol lists a socket's messages by their "type", each as the Go value
// that carries it. OpenAPI cannot describe them, so the compatibility checks and
// the scripts' types come from this.
type SocketProtocol struct {
	Path           string
	Received, Sent map[string]any
}

// HandleSocket adds the route of a socket, and describes it.
func (s *Server) HandleSocket(protocol SocketProtocol, handler http.HandlerFunc) {
	s.Handle("GET "+protocol.Path, handler)
	s.protocols = append(s.protocols, protocol)
}

// Sockets lists the sockets of all the areas that are mounted.
func (s *Server) Sockets() []SocketProtocol { return slices.Clone(s.protocols) }

package clubapi

import "github.com/chuhe-xiangqi/chuhe/internal/site/server"

// LobbyProtocol describes the lobby's socket.
func LobbyProtocol() server.SocketProtocol {
	return server.SocketProtocol{Path: "/api/v1/lobby/socket", Sent: map[string]any{"lobby": LobbyMessage{}}}
}

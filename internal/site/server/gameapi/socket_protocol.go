package gameapi

import (
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// gameProtocol describes a game's socket.
func gameProtocol() server.SocketProtocol {
	return server.SocketProtocol{
		Path:     "/api/v1/games/{id}/socket",
		Received: map[string]any{"move": clientMessage{}, "ping": struct{}{}},
		Sent: map[string]any{
			"update":   GameUpdate{},
			"presence": presenceMessage{},
			"chat":     chatMessage{},
			"problem":  problemMessage{},
			"pong":     pongMessage{},
		},
	}
}

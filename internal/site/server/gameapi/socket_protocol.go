package gameapi

import (
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// GameProtocol describes a game's socket.
func GameProtocol() server.SocketProtocol {
	return server.SocketProtocol{
		Path:     socketPath,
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

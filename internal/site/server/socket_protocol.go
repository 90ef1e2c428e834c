package server

// SocketProtocol lists a socket's messages by their "type", each as the Go value
// that carries it. OpenAPI cannot describe them, so the compatibility checks
// read this.
type SocketProtocol struct {
	Path           string
	Received, Sent map[string]any
}

// GameProtocol describes a game's socket.
func GameProtocol() SocketProtocol {
	return SocketProtocol{
		Path:     apiPrefix + "/games/{id}/socket",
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

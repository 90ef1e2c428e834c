package server

// SocketProtocol lists a socket's messages by their "type", each as the Go value
// that carries it. OpenAPI cannot describe them, so the compatibility checks
// read this.
type SocketProtocol struct {
	Path           string
	Received, Sent map[string]any
}

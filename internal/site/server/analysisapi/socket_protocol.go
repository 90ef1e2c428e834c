package analysisapi

import "github.com/chuhe-xiangqi/chuhe/internal/site/server"

// engineProtocol describes the analysis board's socket.
func engineProtocol() server.SocketProtocol {
	return server.SocketProtocol{
		Path:     "/api/v1/analysis/socket",
		Received: map[string]any{"analyse": engineRequest{}, "stop": struct{}{}},
		Sent:     map[string]any{"lines": engineReply{}, "done": engineReply{}, "problem": engineReply{}},
	}
}

// reviewProtocol describes the socket that follows a review.
func reviewProtocol() server.SocketProtocol {
	return server.SocketProtocol{
		Path: "/api/v1/reviews/{id}/socket",
		Sent: map[string]any{"progress": ReviewProgress{}},
	}
}

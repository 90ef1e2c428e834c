package server

import (
	"net/http"
	"slices"
	"time"
)

// A client that does not take replyPart bytes within replyPatience is dropped.
// That spares a long download on a slow line, as a limit on the whole would not.
const (
	replyPart     = 32 << 10
	replyPatience = 30 * time.Second
)

// response notes a reply's status, and keeps its client reading.
type response struct {
	http.ResponseWriter
	status int
}

func (w *response) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

func (w *response) Write(content []byte) (total int, err error) {
	if w.status == 0 {
		w.status = http.StatusOK
	}
	for part := range slices.Chunk(content, replyPart) {
		w.renewDeadline()
		written, err := w.ResponseWriter.Write(part)
		if total += written; err != nil {
			return total, err
		}
	}
	return total, nil
}

func (w *response) renewDeadline() {
	// A socket has taken its connection over, and keeps time by its pings.
	if w.status != http.StatusSwitchingProtocols {
		http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(replyPatience))
	}
}

// Unwrap lets http.ResponseController flush and hijack.
func (w *response) Unwrap() http.ResponseWriter { return w.ResponseWriter }

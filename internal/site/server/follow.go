package server

import (
	"context"
	"net/http"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
)

const (
	// followCheck covers lost announcements, and changes by another process.
	followCheck = 2 * time.Second

	// followPause bounds how often work that advances quickly is reported.
	followPause = 300 * time.Millisecond
)

// Follow answers with a socket that sends what read returns, at once and whenever
// it changes. It is for the progress of work that anyone may watch, whose topic
// is announced with each step.
func Follow[Message comparable](s *Server, w http.ResponseWriter, r *http.Request, topic string, read func(context.Context) (Message, error)) {
	changed := make(chan struct{}, 1)
	defer s.DB.Subscribe(topic, changed)()
	message, err := read(r.Context())
	if err != nil {
		s.WriteProblem(w, r, err)
		return
	}
	socket := s.Upgrade(w, r)
	if socket == nil {
		return
	}
	defer socket.Close()
	socket.IgnoreInput()
	ctx := socket.Context()

	for err == nil && socket.Send(message) == nil {
		for sent := message; message == sent && err == nil; message, err = read(ctx) {
			jobs.Pause(ctx, followPause)
			select {
			case <-changed:
			case <-time.After(followCheck):
			case <-ctx.Done():
				return
			}
		}
	}
}

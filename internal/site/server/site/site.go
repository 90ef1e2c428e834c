// Package site puts the server and all its areas together and runs them.
package site

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	headerTimeout = 10 * time.Second
	idleTimeout   = 2 * time.Minute
	maxHeader     = 64 << 10

	// drainTime is how long requests in progress may take at shutdown.
	drainTime = 10 * time.Second
)

// New returns the whole site, not yet started.
func New(db *store.DB, options server.Options) (*server.Server, error) {
	s := server.New(db, options)
	for _, mount := range areas {
		if err := mount(s); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Serve answers requests for a started site until ctx ends, then lets those in
// progress finish. The metrics listener may be nil.
func Serve(ctx context.Context, s *server.Server, public, metrics net.Listener) error {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return serve(ctx, s.Log, public, s) })
	if metrics != nil {
		group.Go(func() error { return serve(ctx, s.Log, metrics, s.MetricsHandler()) })
	}
	return group.Wait()
}

func serve(ctx context.Context, log *slog.Logger, listener net.Listener, handler http.Handler) error {
	web := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: headerTimeout,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeader,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
	defer cancel()
	if err := web.Shutdown(drain); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	log.Warn("closing requests that did not finish in time")
	return web.Close()
}

// Package server is the site's HTTP core: routing, visitors, limits, problems and
// sockets.
//
// Each area of the site is a package beneath it, whose Mount receives the Server
// and adds API operations (Operation), pages (Server.Handle) and sockets
// (Server.HandleSocket). Package site lists the areas. Services, hooks and workers
// belong to package app.
package server

import (
	"context"
	"net/http"
	"net/netip"

	"github.com/danielgtaylor/huma/v2"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/network"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Options configure a Server. The zero value works.
type Options struct {
	App app.Options

	// TrustedProxies may set X-Forwarded-For and X-Forwarded-Proto.
	TrustedProxies []netip.Prefix

	// Loopback says that the site listens on this computer alone. Unless a proxy
	// is trusted, it then answers to no host name but localhost.
	Loopback bool

	// Door, if set, is where the site listens. It knows the addresses for other devices.
	Door *network.Door

	// NoRateLimits lifts the limits per user and per address, for load tests.
	NoRateLimits bool

	// SaveMemory, if set, is called as work on a large input begins, and its result
	// as that ends. There is one such input at a time: see Server.InTurn.
	SaveMemory func() (done func())
}

// Server is one node of the site.
type Server struct {
	*app.App
	Metrics *prometheus.Registry

	options    Options
	mux        *http.ServeMux
	apiMux     *http.ServeMux
	api        huma.API
	origins    *http.CrossOriginProtection
	meters     meters
	bulk       *bulk
	sockets    socketCount
	recognised []recognisedError
	protocols  []SocketProtocol
	workers    workers

	cookiePrefix string // of the names of this site's own cookies

	ctx    context.Context // ends at Close
	cancel context.CancelFunc
}

// New returns a Server that knows its visitors and has no area yet. Mount those,
// then Start.
func New(db *store.DB, options Options) *Server {
	ctx, cancel := context.WithCancel(context.Background())
	s := &Server{
		App:     app.New(db, options.App),
		Metrics: prometheus.NewRegistry(),
		options: options,
		mux:     http.NewServeMux(),
		apiMux:  http.NewServeMux(),
		origins: http.NewCrossOriginProtection(),
		bulk:    newBulk(options.SaveMemory),
		ctx:     ctx,
		cancel:  cancel,

		cookiePrefix: plainCookie + "_",
	}
	s.meters = s.newMeters()
	s.api = s.newAPI()
	s.HandleStatic("GET /healthz", http.HandlerFunc(s.health))
	s.mountGuests()
	return s
}

// Start begins the background work. Call it once, before serving requests.
func (s *Server) Start(ctx context.Context) error {
	if err := s.readCookiePrefix(ctx); err != nil {
		return err
	}
	return s.App.Start(ctx)
}

// Context ends when the server closes.
func (s *Server) Context() context.Context { return s.ctx }

// Dispatch runs a socket's task at once, on one of the goroutines that sockets share.
func (s *Server) Dispatch(task func()) { s.workers.run(task) }

// Close ends the sockets and the background work, and waits for them. It leaves
// the database open.
func (s *Server) Close() {
	s.sockets.refuseNew()
	s.cancel()
	s.sockets.open.Wait()
	s.workers.stop()
	s.App.Close()
}

func (s *Server) health(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	if !s.Games.Healthy() {
		http.Error(w, "the database is unavailable", http.StatusServiceUnavailable)
		return
	}
	w.Write([]byte("ok\n"))
}

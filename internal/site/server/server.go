// Package server is the site's HTTP core, with the API and sockets for games.
//
// Each further area of the site is a function that receives the Server and adds
// its API operations (Operation), pages (Server.Handle), sockets
// (Server.Upgrade), background work (Server.Go) and hooks (Server.Games).
// Package site lists the areas.
package server

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Options configure a Server. The zero value works.
type Options struct {
	Log *slog.Logger

	// EngineThreads is how many searches may run at once; 0 means half the CPUs.
	EngineThreads int

	// TrustedProxies may set X-Forwarded-For and X-Forwarded-Proto.
	TrustedProxies []netip.Prefix

	// Loopback says that the site listens on this computer alone. Unless a proxy
	// is trusted, it then answers to no host name but localhost.
	Loopback bool

	// NoRateLimits lifts the limits per user and per address, for load tests.
	NoRateLimits bool

	// Now replaces the clock, for tests.
	Now func() time.Time
}

// Server is one node of the site.
type Server struct {
	DB      *store.DB
	Games   *play.Service
	Engines *enginepool.Pool
	Log     *slog.Logger
	Metrics *prometheus.Registry

	options    Options
	mux        *http.ServeMux
	apiMux     *http.ServeMux
	api        huma.API
	origins    *http.CrossOriginProtection
	meters     meters
	limits     gameLimits
	sockets    socketCount
	recognised []recognisedError
	workers    workers
	background []func(context.Context)

	ctx     context.Context // ends at Close
	cancel  context.CancelFunc
	running sync.WaitGroup
}

// New returns a Server with the game API mounted. Mount other areas, then Start.
func New(db *store.DB, options Options) *Server {
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	engines := enginepool.New(options.EngineThreads)
	ctx, cancel := context.WithCancel(context.Background())
	s := &Server{
		DB:      db,
		Games:   play.New(db, play.Options{Engines: engines, Log: options.Log, Now: options.Now}),
		Engines: engines,
		Log:     options.Log,
		Metrics: prometheus.NewRegistry(),
		options: options,
		mux:     http.NewServeMux(),
		apiMux:  http.NewServeMux(),
		origins: http.NewCrossOriginProtection(),
		ctx:     ctx,
		cancel:  cancel,
	}
	s.meters = s.newMeters()
	s.limits = s.newGameLimits()
	s.api = s.newAPI()
	s.HandleStatic("GET /healthz", http.HandlerFunc(s.health))
	s.mountGuests()
	s.mountGames()
	s.mountGameCommands()
	s.mountChat()
	s.mountDownloads()
	s.mountStats()
	s.Handle("GET "+apiPrefix+"/games/{id}/socket", http.HandlerFunc(s.serveGameSocket))
	return s
}

// Now returns the time by the site's clock, which tests can set.
func (s *Server) Now() time.Time { return s.Games.Now() }

// Go adds background work. It runs from Start, and must return when ctx ends.
func (s *Server) Go(work func(ctx context.Context)) { s.background = append(s.background, work) }

// Start begins the background work. Call it once, before serving requests.
func (s *Server) Start(ctx context.Context) error {
	if err := s.Games.Start(ctx); err != nil {
		return err
	}
	for _, work := range s.background {
		s.running.Go(func() { work(s.ctx) })
	}
	return nil
}

// Close ends the sockets and the background work, and waits for them. It leaves
// the database open.
func (s *Server) Close() {
	s.sockets.refuseNew()
	s.cancel()
	s.sockets.open.Wait()
	s.workers.stop()
	s.running.Wait()
	s.Games.Close()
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

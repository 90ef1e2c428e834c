package server

import (
	"net/http"
	"net/http/pprof"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/time/rate"
)

type meters struct {
	requests    *prometheus.CounterVec
	requestTime *prometheus.HistogramVec

	// outageLog keeps an outage from filling the log with one line a request.
	outageLog *rate.Sometimes
}

// SecondsBuckets returns the bounds for a histogram of how long a request takes.
func SecondsBuckets() []float64 { return prometheus.ExponentialBuckets(0.001, 2, 13) }

func (s *Server) newMeters() meters {
	s.Metrics.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(s.Metrics)
	gauge := func(name, help string, read func() int) {
		add.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 { return float64(read()) })
	}
	gauge("chuhe_sockets", "Open WebSockets.", s.sockets.count)
	gauge("chuhe_games_in_memory", "Games of which this node holds a copy.", s.Games.GamesInMemory)
	gauge("chuhe_engine_queue", "Searches that wait for an engine.", s.CPU.Waiting)
	gauge("chuhe_memory_queue", "Requests with a large body or reply that wait for their turn.", s.WaitingForMemory)
	gauge("chuhe_database_up", "1 while the database takes writes.", func() int {
		if s.Games.Healthy() {
			return 1
		}
		return 0
	})

	add.NewCounterFunc(prometheus.CounterOpts{Name: "chuhe_moves_total", Help: "Moves stored by this node."},
		func() float64 { return float64(s.Games.MovesStored()) })

	return meters{
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "chuhe_requests_total", Help: "HTTP requests by route and status.",
		}, []string{"route", "status"}),
		requestTime: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "chuhe_request_seconds", Help: "Time to answer an HTTP request.", Buckets: SecondsBuckets(),
		}, []string{"route"}),
		outageLog: &rate.Sometimes{Interval: 10 * time.Second},
	}
}

func (m *meters) countRequest(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	if status != http.StatusSwitchingProtocols {
		m.requestTime.WithLabelValues(route).Observe(took.Seconds())
	}
}

// MetricsHandler serves /metrics and Go's profiles under /debug/pprof/. It is
// meant for a private address and is never part of the site.
func (s *Server) MetricsHandler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(s.Metrics, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("GET /debug/pprof/trace", pprof.Trace)
	mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	return mux
}

// Package gameapi is the API and the socket of games: starting, playing, chatting,
// downloading and counting them.
package gameapi

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

type area struct {
	*server.Server
	limits   limits
	moveTime prometheus.Histogram
}

// limits are listed in docs/hosting.md.
type limits struct {
	games, offers, advice, chat, notes, pictures *server.Limit
}

// Mount adds the operations and the sockets.
func Mount(s *server.Server) error {
	a := &area{
		Server: s,
		limits: limits{
			games:    s.NewLimit(300, 10*time.Minute),
			offers:   s.NewLimit(120, time.Minute),
			advice:   s.NewLimit(60, time.Minute),
			chat:     s.NewLimit(20, time.Minute),
			notes:    s.NewLimit(240, time.Minute),
			pictures: s.NewLimit(60, time.Minute),
		},
		moveTime: promauto.With(s.Metrics).NewHistogram(prometheus.HistogramOpts{
			Name: "chuhe_move_seconds", Help: "Time to check and store a player's move.", Buckets: server.SecondsBuckets(),
		}),
	}
	a.mountGames()
	a.mountGameCommands()
	a.mountScoreSheet()
	a.mountChat()
	a.mountConditionals()
	a.mountNotes()
	a.mountDownloads()
	a.mountStats()
	a.mountEngines()
	a.mountLadder()
	s.HandleSocket(gameProtocol(), a.serveGameSocket)
	s.HandleSocket(boardsProtocol(), a.serveBoardsSocket)
	return nil
}

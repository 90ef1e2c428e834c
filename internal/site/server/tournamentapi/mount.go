// Package tournamentapi is the API and the pages of a club's events.
package tournamentapi

import (
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// api holds what the handlers share.
type api struct {
	*server.Server
	limits   limits
	creating sync.Mutex // so that a double tap finds the event that the first one made
}

// Mount adds the events' operations and pages.
func Mount(s *server.Server) error {
	a := &api{Server: s, limits: newLimits(s)}
	a.recogniseRefusals()
	a.mountEvents()
	a.mountEntry()
	a.mountEntrants()
	a.mountRounds()
	a.mountBoards()
	a.mountLadder()
	a.mountStandings()
	a.mountExport()
	a.mountImport()
	a.mountSheets()
	a.mountWall()
	return nil
}

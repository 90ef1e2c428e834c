// Package libraryapi serves the library, the explorer and the puzzles.
package libraryapi

import (
	"context"
	"net/http"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

type area struct {
	*server.Server
	lookups, tries *server.Limit
}

// Mount adds the operations and pages.
func Mount(s *server.Server) error {
	a := &area{
		Server:  s,
		lookups: s.NewLimit(6000, time.Minute),
		tries:   s.NewLimit(300, time.Minute),
	}
	a.mountSearch()
	a.mountPlayers()
	a.mountExport()
	a.mountImports()
	a.mountRemoval()
	a.mountExplorer()
	a.mountPuzzles()
	a.mountMining()
	a.mountPages()
	a.mountPreparation()
	a.mountPreparationPages()
	return nil
}

func (a *area) requireOrganiser(ctx context.Context) error {
	if _, err := server.RequireUser(ctx); err != nil {
		return err
	}
	return a.checkOrganiser(ctx)
}

// checkOrganiser is requireOrganiser for reading, which needs no session.
func (a *area) checkOrganiser(ctx context.Context) error {
	allowed, err := a.InCharge(ctx, role.Library{})
	if err == nil && !allowed {
		return server.Refuse(http.StatusForbidden, "library.organisers-only")
	}
	return err
}

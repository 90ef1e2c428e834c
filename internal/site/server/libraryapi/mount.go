// Package libraryapi serves the library, the explorer and the puzzles.
package libraryapi

import (
	"context"
	"net/http"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// refreshInterval is how often the index catches up unasked.
const refreshInterval = 2 * time.Second

type area struct {
	*server.Server
	library *library.Library
	puzzles *puzzle.Collection

	lookups, tries *server.Limit
}

// Mount adds the operations, pages, hooks and background work.
func Mount(s *server.Server) error {
	a := &area{
		Server:  s,
		library: library.New(s.DB),
		puzzles: puzzle.NewCollection(s.DB),
		lookups: s.NewLimit(6000, time.Minute),
		tries:   s.NewLimit(300, time.Minute),
	}
	s.Games.OnResult(library.NoteResult)
	s.DB.OnMerge(library.NoteMerge)
	s.DB.OnMerge(puzzle.MergePlayers)
	s.DB.OnErase(puzzle.ErasePlayer)
	s.Go(a.keepIndexCurrent)
	s.Go(a.mine)

	a.mountSearch()
	a.mountImports()
	a.mountRemoval()
	a.mountExplorer()
	a.mountPuzzles()
	a.mountMining()
	a.mountPages()
	return nil
}

func (a *area) keepIndexCurrent(ctx context.Context) {
	ticker := time.NewTicker(refreshInterval)
	defer ticker.Stop()
	for failing := false; ; {
		err := a.library.Refresh(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			a.Log.Warn("indexing the library", "error", err)
		}
		failing = err != nil
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

// isOrganiser reports whether the visitor may change the library. Somebody who
// runs the program for themselves should not need an account for that, so until
// a site has an admin, whoever is at its own computer may.
func (a *area) isOrganiser(ctx context.Context) (bool, error) {
	visitor := server.VisitorFrom(ctx)
	if visitor.User != nil && visitor.User.Admin {
		return true, nil
	}
	if !visitor.Local {
		return false, nil
	}
	var hasAdmin bool
	err := a.DB.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM users WHERE name <> '' AND admin)`).Scan(&hasAdmin)
	return err == nil && !hasAdmin, err
}

func (a *area) requireOrganiser(ctx context.Context) error {
	if _, err := server.RequireUser(ctx); err != nil {
		return err
	}
	return a.checkOrganiser(ctx)
}

// checkOrganiser is requireOrganiser for reading, which needs no session.
func (a *area) checkOrganiser(ctx context.Context) error {
	allowed, err := a.isOrganiser(ctx)
	if err == nil && !allowed {
		return server.Refuse(http.StatusForbidden, "library.organisers-only")
	}
	return err
}

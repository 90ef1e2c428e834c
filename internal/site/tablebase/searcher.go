package tablebase

import (
	"context"
	"errors"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// NewSearcher returns our own engine, which searches with the folder's tables.
func (f *Folder) NewSearcher() (enginepool.Searcher, error) {
	return &searcher{Engine: engine.New(engine.Options{}), folder: f, want: func(material.Class) {}}, nil
}

// NewSearcher is [Folder.NewSearcher] for an engine that also asks for the
// standard set, when it is given a position of that set.
func (s *Service) NewSearcher() (enginepool.Searcher, error) {
	return &searcher{Engine: engine.New(engine.Options{}), folder: s.Folder, want: s.await}, nil
}

type searcher struct {
	*engine.Engine
	folder *Folder
	want   func(material.Class)
	used   *engine.Tables
}

func (s *searcher) Search(ctx context.Context, game *xiangqi.Game, limits engine.Limits) (engine.Result, error) {
	if s.folder.IsOn() && (limits.Level == 0 || limits.Level >= engine.MaxLevel) {
		s.want(ClassOf(game.Position()))
		limits.Tables = s.folder.engineTables()
		if limits.Tables != s.used {
			s.used = limits.Tables
			s.Reset() // it remembers guesses at positions that are now known
		}
	}
	return s.Engine.Search(ctx, game, limits)
}

// engineTables opens the folder anew whenever its files have changed, because
// the engine would by itself notice a second later than the pages do.
func (f *Folder) engineTables() *engine.Tables {
	f.mu.Lock()
	defer f.mu.Unlock()
	if listed := f.tables.List(); !slices.Equal(listed, f.listedThen) {
		// A folder that cannot be read leaves the engine without tables.
		f.forSearches, _ = engine.OpenTables(f.tables.Dir(), f.confirmDamage)
		f.listedThen = listed
	}
	return f.forSearches
}

// confirmDamage makes the folder find, and so report, what a search has found.
func (f *Folder) confirmDamage(err error) {
	if damage, ok := errors.AsType[*endgame.DamageError](err); ok {
		_ = f.tables.Check(damage.Class)
	}
}

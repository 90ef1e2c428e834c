package sitetest

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
)

// WithTables returns the options of a node with an empty folder of its own, whose
// standard set of endgame tables is a few small classes, such as KN-KA.
func WithTables(t testing.TB, classes ...string) server.Options {
	options := quickOptions()
	options.App.Endgames.Dir = t.TempDir()
	for _, name := range classes {
		options.App.Endgames.Standard = append(options.App.Endgames.Standard, material.MustParse(name))
	}
	return options
}

// AwaitTables wants some classes of the node's standard set, and waits until they are built.
func (s *Site) AwaitTables(classes ...string) {
	s.t.Helper()
	for _, name := range classes {
		class := material.MustParse(name)
		Eventually(s.t, name+" is built", func() bool { return s.Tables.Want(class).State == tablebase.Ready })
	}
}

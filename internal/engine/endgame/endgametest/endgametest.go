// Package endgametest builds tables for tests.
package endgametest

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
)

// Build returns a temporary folder that holds some classes and those that they lead to.
func Build(t testing.TB, names ...string) *endgame.Tables {
	t.Helper()
	var classes []material.Class
	for _, name := range names {
		classes = append(classes, material.MustParse(name))
	}
	tables, err := endgame.Open(t.TempDir(), nil)
	if err == nil {
		err = tables.Build(t.Context(), tables.Plan(classes...), endgame.Crew{Threads: 2}, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return tables
}

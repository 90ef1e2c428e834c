package drill

import (
	"context"
	"fmt"
	"os"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
)

// folderVariable names a folder in which the tests build and keep the standard drills'
// tables. The drills with larger ones are tested if those are there too.
const folderVariable = "CHUHE_TEST_ENDGAMES"

// slowClasses are built only in that folder.
var slowClasses = []string{"KNP-KAAB", "KNP-KAABB", "KRC-KR"}

var tables *tablebase.Folder

func TestMain(m *testing.M) {
	if err := runWithTables(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runWithTables(m *testing.M) (err error) {
	dir := os.Getenv(folderVariable)
	var classes []material.Class
	for _, d := range All() {
		isQuick := !slices.Contains(slowClasses, d.Class.String())
		if slices.Contains(standardSet(), d.Class) && (isQuick || dir != "") {
			classes = append(classes, d.Class)
		}
	}
	if dir == "" {
		if dir, err = os.MkdirTemp("", "chuhe-drills-"); err != nil {
			return err
		}
		defer os.RemoveAll(dir)
	}
	builder, err := endgame.Open(dir, nil)
	if err != nil {
		return err
	}
	if err := builder.Build(context.Background(), builder.Plan(classes...), endgame.Crew{Threads: 2}, nil); err != nil {
		return err
	}
	if tables, err = tablebase.OpenFolder(dir, func(*endgame.DamageError) {}); err != nil {
		return err
	}
	m.Run()
	return nil
}

// eachDrill runs a test for every drill whose table has been built.
func eachDrill(t *testing.T, test func(*testing.T, Drill)) {
	for _, d := range All() {
		t.Run(d.ID, func(t *testing.T) {
			if !tables.Has(d.Class) {
				t.Skipf("%s needs a folder that has it, named by %s", d.Class, folderVariable)
			}
			test(t, d)
		})
	}
}

// must is for calls that fail only if a table is missing or a test's own data is wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

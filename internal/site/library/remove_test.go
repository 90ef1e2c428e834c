package library_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestARemovedGameIsGoneFromEveryNode(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		games, running := library.New(db), library.New(db)
		importText(t, games, fourGames)
		search(t, running, library.Query{})
		if err := games.RemoveGame(t.Context(), 2); err != nil {
			t.Fatal(err)
		}
		for name, node := range map[string]*library.Library{"running": running, "new": library.New(db)} {
			found, err := node.Continuations(t.Context(), xiangqi.Start(), library.Filter{}, 1)
			ids := search(t, node, library.Query{})
			if err != nil || found.Totals.Games != 3 || !slices.Equal(ids, []int64{3, 1, 4}) {
				t.Errorf("a %s node finds %v and counts %+v, %v", name, ids, found.Totals, err)
			}
		}
		if _, err := games.Record(t.Context(), 2); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("reading it gives %v", err)
		}
		if err := games.RemoveGame(t.Context(), 2); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("removing it again gives %v", err)
		}
		if got := importText(t, games, fourGames); got != (library.ImportReport{Added: 1, Duplicates: 3}) {
			t.Errorf("importing it again gives %+v", got)
		}
	})
}

func TestRemovingAnImportLeavesWhatWasThereBefore(t *testing.T) {
	const count = 120 // more than one transaction removes
	var mistake strings.Builder
	for i := range count {
		mistake.WriteString(pgn(fmt.Sprintf("Red=red%d;Black=black%d", i, i), "a3a4"))
	}
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		games := library.New(db)
		importText(t, games, fourGames)
		importText(t, games, fourGames+mistake.String())
		imports, err := games.Imports(t.Context(), 0, 10)
		if err != nil || len(imports) != 2 || imports[0].Games != count {
			t.Fatalf("the imports are %+v, %v", imports, err)
		}
		if removed, err := games.RemoveImport(t.Context(), imports[0].ID); removed != count || err != nil {
			t.Errorf("%d games were removed, %v", removed, err)
		}
		if left := search(t, games, library.Query{}); !slices.Equal(left, []int64{3, 2, 1, 4}) {
			t.Errorf("the games left are %v", left)
		}
		if _, err := games.RemoveImport(t.Context(), imports[1].ID); err != nil {
			t.Fatal(err)
		}
		search(t, games, library.Query{})
		if imports, err = games.Imports(t.Context(), 0, 10); len(imports) != 0 || !games.IsEmpty() {
			t.Errorf("the emptied library has the imports %+v, %v", imports, err)
		}
	})
}

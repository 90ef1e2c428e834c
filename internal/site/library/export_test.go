package library

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
)

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(content []byte) (int, error) { return f(content) }

func TestAnExportWaitsForItsReaderEmptyHanded(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		const count = gamesPerRead + 3
		var text strings.Builder
		for number := 1; number <= count; number++ {
			comment := "Short."
			if number <= 2 {
				comment = strings.Repeat("Long. ", exportPart/4) + "End."
			}
			fmt.Fprintf(&text, "[Red \"player%d\"]\n\n1. h2e2 {%s}\n\n", number, comment)
		}
		games := New(db)
		importer := games.NewImporter()
		err := importer.Import(t.Context(), File{Name: "test.pgn", Content: strings.NewReader(text.String())})
		if err = errors.Join(err, importer.Flush(t.Context())); err != nil {
			t.Fatal(err)
		}

		export, err := games.NewExport(t.Context(), Query{})
		if err != nil {
			t.Fatal(err)
		}
		inTurn := false
		export.WithTurn = func(_ context.Context, _ int64, work func() error) error {
			inTurn = true
			defer func() { inTurn = false }()
			return work()
		}
		var file strings.Builder
		reader := writerFunc(func(part []byte) (int, error) {
			if inTurn {
				t.Error("the export keeps its turn while it writes")
			}
			if file.Len() == 0 {
				// One is large and already listed, and the other is in the next batch.
				if err := errors.Join(games.RemoveGame(t.Context(), 2), games.RemoveGame(t.Context(), count)); err != nil {
					t.Error(err)
				}
			}
			return file.Write(part)
		})
		if err := export.Write(t.Context(), reader, format.WriteOptions{}); err != nil {
			t.Fatal(err)
		}
		if short, long := strings.Count(file.String(), "Short."), strings.Count(file.String(), "End."); short != count-3 || long != 1 {
			t.Errorf("the file has %d short games and %d long ones", short, long)
		}
	})
}

func TestTheLimitOfAnExport(t *testing.T) {
	games := New(storetest.Open(t, storetest.SQLite(t)))
	games.index.facts, games.index.texts = make([]facts, MaxExport+1), make([]texts, MaxExport+1)
	if _, err := games.NewExport(t.Context(), Query{}); !errors.Is(err, ErrExportTooLarge) {
		t.Errorf("one game too many gives %v", err)
	}
	games.index.facts[0].removed = true
	if _, err := games.NewExport(t.Context(), Query{}); err != nil {
		t.Error(err)
	}
}

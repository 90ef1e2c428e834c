package library_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
)

func TestEveryCopyKeepsItsNotes(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		games := library.New(db)
		copies := pgn("Red=red-player", "h2e2 {The coach's long remark.} h9g7 {Solid.} (h7e7 h0g2)") +
			pgn("Red=red-player", "h2e2! {Mine.} h9g7 {Solid. Very.} (b9c7) (h7e7 b0c2)")
		want := []string{
			"h2e2[!]The coach's long remark.\n\nMine.", "h9g7[]Solid. Very.", "h7e7[]", "h0g2[]", "b0c2[]", "b9c7[]",
		}
		for range 2 {
			importText(t, games, copies)
			game, err := games.Record(t.Context(), 1)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for node := range game.Root.Next().All() {
				got = append(got, fmt.Sprintf("%v%v%s", node.Move, node.Glyphs, node.Comment))
			}
			if !slices.Equal(got, want) {
				t.Errorf("got  %q\nwant %q", got, want)
			}
		}
	})
}

func TestACopyWhoseNotesDoNotFitIsRefused(t *testing.T) {
	games := library.New(storetest.Open(t, storetest.SQLite(t)))
	var text string
	for _, word := range []string{"one ", "two "} {
		text += pgn("Red=wordy", "h2e2 {"+strings.Repeat(word, library.MaxRecordBytes/7)+"}")
	}
	text += pgn("Red=brief", "c3c4")
	if got, want := importText(t, games, text), (library.ImportReport{Added: 2, Refused: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

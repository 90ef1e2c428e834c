package library_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
)

func TestSearchByOpening(t *testing.T) {
	games := library.New(storetest.Open(t, storetest.SQLite(t)))
	importText(t, games, pgn("Red=one", "h2e2 h9g7 h0g2 b9c7")+ // C00
		pgn("Red=two;ECCO=D50", "b2e2 b9c7 b0c2 a9b9 a0b0 h9g7 b0b6")+ // C17, mirrored and wrongly tagged
		pgn("Red=three", "g0e2 h9g7")+ // A13
		pgn("Red=four", "h0g2")+ // A40
		pgn("Red=five;FEN=rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR w", "h2e2"))
	for text, want := range map[string][]int64{
		" ":                      {5, 4, 3, 2, 1},
		"A-E":                    {4, 3, 2, 1},
		"c17":                    {2},
		"Ｃ　１７":                   {2},
		"D50":                    {2},
		"B00":                    nil,
		"A1":                     {3},
		"A13-A40":                {4, 3},
		"A14 – 40":               {4},
		"c16..a40":               {4, 1},
		"A4～C0":                  {4, 1},
		"screen horses":          {2, 1},
		"horse opening":          {4},
		"horses, cross-river":    {2},
		"Opposite-Direction":     nil, // only the code of a file's tag is searched
		"Knight Opening":         {4},
		"當頭炮":                    {2, 1},
		"飛象對進左馬":                 {3},
		"屏风马":                    {2, 1},
		"過河車":                    {2},
		"左馬跳ね":                   {3},
		"sirmratsud":             {2, 1},
		"binh phong ma":          {2, 1},
		"C17 中炮过河车对屏风马":          {2},
		"A40 Horse Opening":      {4},
		"elephant vs left horse": {3},
	} {
		if got := search(t, games, library.Query{ECCO: text}); !slices.Equal(got, want) {
			t.Errorf("%q finds %v, want %v", text, got, want)
		}
	}
	for _, text := range []string{"Z1", "C456", "C40-F10", "sicilian", "%", "\xff"} {
		_, err := games.Search(t.Context(), library.Query{ECCO: text})
		if refusal, ok := errors.AsType[*library.OpeningError](err); !ok || refusal.Text != text {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestACompletedGameGetsItsNewCodeOnEveryNode(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		importer, other := library.New(db), library.New(db)
		const tags = "Red=red-player;Black=black-player"
		for _, step := range []struct{ moves, code, formerCode string }{
			{"h2e2 h9g7", "B05", "C00"},
			{"h2e2 h9g7 h0g2 b9c7", "C00", "B05"},
		} {
			importText(t, importer, pgn(tags, step.moves))
			found, former := search(t, other, library.Query{ECCO: step.code}), search(t, other, library.Query{ECCO: step.formerCode})
			played, err := other.PlayedGames(t.Context(), library.Filter{})
			if err != nil || len(found) != 1 || len(former) != 0 || string(played[0].ECCO) != step.code {
				t.Errorf("%s is found as %v, under another code as %v, and listed as %v (%v)", step.moves, found, former, played, err)
			}
		}
	})
}

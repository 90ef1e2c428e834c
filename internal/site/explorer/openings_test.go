package explorer

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library/fold"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestBothChineseNamesAreOneName(t *testing.T) {
	for _, opening := range Openings() {
		if fold.Text(opening.Simplified) != fold.Text(opening.Traditional) {
			t.Errorf("%s is %s and %s", opening.English, opening.Simplified, opening.Traditional)
		}
	}
}

func TestOpeningOf(t *testing.T) {
	for moves, want := range map[string]string{
		"h2e2":                          "中炮",
		"b2e2":                          "中炮",
		"h2e2 h7e7":                     "顺炮",
		"b2e2 b7e7":                     "顺炮",
		"b2e2 h7e7":                     "列炮",
		"h2e2 b9c7 h0g2 h9g7":           "中炮对屏风马",
		"h2e2 h9g7 h0g2 b9c7 a3a4 a6a5": "中炮对屏风马",
		"g3g4 h7g7":                     "仙人指路对卒底炮",
		"e0e1":                          "",
	} {
		game, err := xiangqi.ParseGame(xiangqi.StartFEN+" moves "+moves, xiangqi.Rules{})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		if opening := OpeningOf(library.Line{Start: game.Start(), Moves: game.Moves()}); opening != nil {
			got = opening.Simplified
		}
		if got != want {
			t.Errorf("%s is %q, want %q", moves, got, want)
		}
	}
}

package openings

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestRecordsAreDistinctAndEndBeforeTheVerdict(t *testing.T) {
	const shuffle = `"b0c2","b9c7","c2b0","c7b9"`
	repeats := `{"fen":"` + xiangqi.StartFEN + `","moves":[` + strings.Repeat(shuffle+",", 3) + `"h2e2"],"result":"0-1"}` + "\r\n"
	const stalemate = `{"fen":"3k5/4P4/9/9/9/9/9/9/9/4K4 b","moves":[]}`
	games, err := ReadRecords(strings.NewReader("\ufeff"+repeats+repeats+stalemate), xiangqi.Rules{})
	if err != nil || len(games) != 1 || games[0].Game.Ply() != 7 || games[0].Result != xiangqi.BlackWins {
		t.Fatalf("%d games: %v", len(games), err)
	}
}

func TestBadRecordsNameTheirPlace(t *testing.T) {
	good := `{"fen":"` + xiangqi.StartFEN + `","moves":["h2e2"]}` + "\n"
	for text, want := range map[string]string{
		"":                        "no game",
		good + "h2e2":             "record 2",
		good + `{"result":"won"}`: `record 2: "won" is not a result`,
		good + strings.Replace(good, "h2e2", "a0a9", 1): "record 2: ply 1",
	} {
		if _, err := ReadRecords(strings.NewReader(text), xiangqi.Rules{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

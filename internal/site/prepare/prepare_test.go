package prepare

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// asBlack makes games from each code's outcomes for Black: w, d, l, or ? for none.
func asBlack(outcomes map[ecco.Code]string) (games []library.PlayedGame) {
	results := map[rune]xiangqi.Result{'w': xiangqi.BlackWins, 'd': xiangqi.Draw, 'l': xiangqi.RedWins, '?': xiangqi.Ongoing}
	for code, letters := range outcomes {
		for _, letter := range letters {
			games = append(games, library.PlayedGame{Side: xiangqi.Black, Result: results[letter], ECCO: code})
		}
	}
	return games
}

func TestEveryCodeHasOneNamedFamily(t *testing.T) {
	for _, code := range ecco.Codes() {
		holders := slices.DeleteFunc(slices.Clone(families), func(family Codes) bool { return !family.hold(code) })
		if len(holders) != 1 || holders[0].Name(i18n.English()) == "" {
			t.Fatalf("%s is in %v", code, holders)
		}
		for _, codes := range []Codes{holders[0], single(code)} {
			if read, ok := ParseCodes(codes.String()); !ok || read != codes {
				t.Errorf("%s is read as %s", codes, read)
			}
		}
	}
}

func TestSummarise(t *testing.T) {
	games := asBlack(map[ecco.Code]string{"B31": "w", "B54": "dl?", "A10": "w", "": "l"})
	games = append(games, library.PlayedGame{Side: xiangqi.Red, Result: xiangqi.RedWins, ECCO: "B31"})

	black := Summarise(games, xiangqi.Black)
	const want = "[{B30-B56 {4 1 1 1} [{B54 {3 0 1 1} []} {B31 {1 1 0 0} []}]} {A10-A39 {1 1 0 0} [{A10 {1 1 0 0} []}]}]"
	if got := fmt.Sprint(black.Families); got != want || black.Unclassified != 1 || black.Games != 6 || black.Score() != 0.5 {
		t.Errorf("as Black: %v", black)
	}
	if red := Summarise(games, xiangqi.Red); red.Results != (Results{Games: 1, Wins: 1}) {
		t.Errorf("as Red: %v", red)
	}
}

func TestWeakSpots(t *testing.T) {
	many := strings.Repeat
	for name, test := range map[string]struct {
		games map[ecco.Code]string
		want  []string
	}{
		"five losses":             {map[ecco.Code]string{"A10": many("wl", 10), "E40": "lllll"}, []string{"E40"}},
		"too few results":         {map[ecco.Code]string{"A10": many("w", 20), "E40": "llll??"}, nil},
		"may well be luck":        {map[ecco.Code]string{"A10": many("wwl", 10), "E40": "wwlll"}, nil},
		"sure, but slight":        {map[ecco.Code]string{"A10": many("wd", 500), "E40": many("wdd", 100)}, nil},
		"a plus can be weak":      {map[ecco.Code]string{"A10": many("w", 30), "E40": "wwddd"}, []string{"E40"}},
		"always loses":            {map[ecco.Code]string{"A10": "lllll", "E40": "lllll"}, nil},
		"only one opening":        {map[ecco.Code]string{"E40": "wllllll"}, nil},
		"spread over a family":    {map[ecco.Code]string{"A10": many("wl", 10), "E40": "lll", "E41": "lll"}, []string{"E40-E48"}},
		"one code, not its group": {map[ecco.Code]string{"A10": many("w", 20), "E40": "llllll", "E41": "ww"}, []string{"E40"}},
		"the surest first": {
			map[ecco.Code]string{"A10": many("w", 40), "D20": "lllll", "E40": many("l", 9)}, []string{"E40", "D20"},
		},
	} {
		var got []string
		for _, spot := range Summarise(asBlack(test.games), xiangqi.Black).WeakSpots {
			got = append(got, spot.Codes.String())
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

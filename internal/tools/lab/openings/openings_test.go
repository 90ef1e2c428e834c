package openings

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestRead(t *testing.T) {
	list := "\ufeff# two openings\r\nH2-E2 h9g7 # central cannon\r\n\r\n" + xiangqi.StartFEN + " moves h2e2 h9g7"
	games, err := Read(strings.NewReader(list), xiangqi.Rules{})
	if err != nil || len(games) != 2 {
		t.Fatalf("got %d games, %v", len(games), err)
	}
	if games[0].Ply() != 2 || games[0].Position() != games[1].Position() {
		t.Errorf("got %v and %v", games[0].Moves(), games[1].Moves())
	}
}

func TestReadNamesThePlace(t *testing.T) {
	tests := map[string]string{
		"":                                      "no opening",
		"h2e2\nh2e2 h2e2":                       "line 2: ply 2",
		"\n9/9 w":                               "line 2: bad FEN",
		"3k5/9/9/9/9/9/9/9/R8/4K4 w moves a1a8": "line 1: the game is over",
		strings.Repeat("x", maxListBytes+1):     "longer than 16 MiB",
		"h2e2\rh2e2\r\nx":                       "line 3",
	}
	for list, want := range tests {
		if _, err := Read(strings.NewReader(list), xiangqi.Rules{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", list, err, want)
		}
	}
}

func TestVaryTakesNothingAndHangsNothing(t *testing.T) {
	for seed := range uint64(50) {
		game := xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{})
		Vary(game, 6, rand.New(rand.NewPCG(seed, 0)))
		position := game.Position()
		game.Undo()
		side := position.Turn()
		if position.Setup().QuietPlies != 6 || hanging(position, side) > hanging(game.Position(), side) {
			t.Errorf("seed %d gave %s", seed, position.FEN())
		}
	}
}

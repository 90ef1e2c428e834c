package choice

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func gameOf(t *testing.T, moves string) *xiangqi.Game {
	t.Helper()
	game, err := xiangqi.ParseGame(xiangqi.StartFEN+" moves "+moves, xiangqi.Rules{})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestOnlyCalmMovesAreCollected(t *testing.T) {
	// Two calm moves, two captures, and two moves that each leave a horse to a cannon.
	game := gameOf(t, "h2e2 h9g7 e2e6 g7e6 a0a1 a9a8")
	var got []string
	for _, c := range Collect([]*xiangqi.Game{game}) {
		move := xiangqi.Move{From: xiangqi.Square(c.played.From()), To: xiangqi.Square(c.played.To())}
		got = append(got, move.String())
	}
	if want := []string{"h9g7", "h2e2"}; !slices.Equal(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
}

func TestAPopularMoveCountsOnlyAFewTimes(t *testing.T) {
	games := slices.Repeat([]*xiangqi.Game{gameOf(t, "h2e2")}, 3*maxRepeats)
	if got := len(Collect(games)); got != maxRepeats {
		t.Errorf("%d choices, want %d", got, maxRepeats)
	}
}

func TestThePlayedMoveComesBeforeDistinctCalmRivals(t *testing.T) {
	game := gameOf(t, "h2e2")
	positions := make([]board.Position, board.MaxMoves)
	filled := Collect([]*xiangqi.Game{game})[0].Compare(positions, rand.New(rand.NewPCG(1, 2)))

	if played := search.NewTask(game, nil).Position; positions[0].Hash() != played.Hash() {
		t.Error("the first position is not the one played")
	}
	seen := map[uint64]bool{}
	for _, p := range positions[:filled] {
		if seen[p.Hash()] || p.Occupied().Count() != 32 || search.CanWinMaterial(&p) {
			t.Error("a rival is repeated or not calm")
		}
		seen[p.Hash()] = true
	}
	if filled < 20 {
		t.Errorf("only %d of the 44 first moves are calm", filled)
	}
}

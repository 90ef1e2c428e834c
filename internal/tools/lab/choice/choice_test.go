package choice

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/search"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/openings"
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
	for _, c := range Collect([]openings.Record{{Game: game}}) {
		move := xiangqi.Move{From: xiangqi.Square(c.played.From()), To: xiangqi.Square(c.played.To())}
		got = append(got, move.String())
	}
	if want := []string{"h9g7", "h2e2"}; !slices.Equal(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
}

func TestAPopularMoveCountsOnlyAFewTimes(t *testing.T) {
	games := slices.Repeat([]openings.Record{{Game: gameOf(t, "h2e2")}}, 3*maxRepeats)
	if got := len(Collect(games)); got != maxRepeats {
		t.Errorf("%d choices, want %d", got, maxRepeats)
	}
}

func TestThePlayedMoveComesBeforeDistinctCalmRivals(t *testing.T) {
	game := gameOf(t, "h2e2")
	c := Collect([]openings.Record{{Game: game}})[0]
	position := c.Position()
	moves := c.Compare(&position, make([]board.Move, board.MaxMoves), rand.New(rand.NewPCG(1, 2)))

	if played := search.NewTask(game, nil).History.Last().Move; moves[0] != played {
		t.Error("the first move is not the one played")
	}
	for i, m := range moves {
		after := position
		if after.Make(m) != board.NoPiece || slices.Contains(moves[:i], m) || search.CanWinMaterial(&after) {
			t.Error("a rival is repeated or not calm")
		}
	}
	if len(moves) < 20 {
		t.Errorf("only %d of the 44 first moves are calm", len(moves))
	}
}

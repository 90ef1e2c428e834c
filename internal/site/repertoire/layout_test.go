package repertoire

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestALayoutIsKeptForItsSideAndMovesUntilThereIsNoRoom(t *testing.T) {
	var kept layouts
	of := func(side xiangqi.Color, line string) *layout {
		laid, err := kept.of(side, repertoireOf(t, side, line).encode())
		if err != nil {
			t.Fatal(err)
		}
		return laid
	}
	const line = "h2e2 h9g7"
	first := of(xiangqi.Red, line)
	if of(xiangqi.Black, line) == first || of(xiangqi.Red, line+" h0g2") == first {
		t.Error("another repertoire got the same layout")
	}
	if of(xiangqi.Red, line) != first {
		t.Error("the layout was made again")
	}
	kept.moves = maxKeptMoves
	of(xiangqi.Red, "c3c4")
	if len(kept.kept) != 1 || kept.moves != 1 {
		t.Errorf("past the limit, %d layouts with %d moves are kept", len(kept.kept), kept.moves)
	}
}

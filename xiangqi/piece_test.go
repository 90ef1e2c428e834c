package xiangqi_test

import (
	"encoding/json"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestEveryPieceReadsBackFromJSON(t *testing.T) {
	start := xiangqi.Start().Setup()
	text, err := json.Marshal(start)
	if err != nil {
		t.Fatal(err)
	}
	var read xiangqi.Setup
	if err := json.Unmarshal(text, &read); err != nil || read != start {
		t.Errorf("%s reads back as %s, %v", text, read.FEN(), err)
	}
}

func TestOnlyOneLetterOfFENIsAPiece(t *testing.T) {
	for _, text := range []string{"", "x", "1", "RR", "車"} {
		var piece xiangqi.Piece
		if err := piece.UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%q reads as %v", text, piece)
		}
	}
}

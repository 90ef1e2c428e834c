package xiangqi_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const startBoard = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR"

func TestFENDialects(t *testing.T) {
	for _, fen := range []string{
		startBoard,
		startBoard + " w",
		startBoard + " r - - 0 1",
		startBoard + " W 0 1",
		startBoard + "/ w - - 0 0",
		startBoard + " w - - 0 1 moves",
		"\uFEFF  " + startBoard + "\tw\u00a0-\u3000- ０ １\r\n",
		strings.NewReplacer("b", "e", "B", "E", "n", "h", "N", "H").Replace(startBoard) + " w - - 0 1",
	} {
		if got := mustPosition(t, fen); got != xiangqi.Start() {
			t.Errorf("%q reads as %v", fen, got)
		}
	}
}

func TestFENWithTrailingMoves(t *testing.T) {
	const want = "rnbakab1r/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR w - - 2 2"
	if got := mustPosition(t, startBoard+" w moves h2e2 H9-G7").FEN(); got != want {
		t.Errorf("got %s", got)
	}
}

func TestFENCountersReachTheirLimit(t *testing.T) {
	const fen = startBoard + " w - - 999999 999999"
	if got := mustPosition(t, fen).FEN(); got != fen {
		t.Errorf("got %s", got)
	}
}

func TestMoveNumberGrowsAfterBlackEvenIfBlackStarts(t *testing.T) {
	for moves, want := range map[string]int{"": 7, "h9g7": 8, "h9g7 h2e2": 8, "h9g7 h2e2 i9h9": 9} {
		if got := mustPosition(t, startBoard+" b - - 0 7 moves "+moves).MoveNumber(); got != want {
			t.Errorf("after %q the number is %d, want %d", moves, got, want)
		}
	}
}

func TestMalformedFENNamesThePlace(t *testing.T) {
	for _, c := range []struct {
		fen    string
		cause  xiangqi.FENCause
		column int
	}{
		{" ", xiangqi.FENEmpty, 1},
		{strings.Repeat("9/", 40_000), xiangqi.FENTooLong, 1},
		{"rnbqkabnr" + startBoard[9:], xiangqi.FENBadPiece, 4},
		{"rnbakabnr/8" + startBoard[11:], xiangqi.FENRankLength, 11},
		{"rnbakabnr/9p" + startBoard[11:], xiangqi.FENRankLength, 11},
		{startBoard[10:], xiangqi.FENRankCount, 1},
		{startBoard + "/9", xiangqi.FENRankCount, 1},
		{startBoard + " x", xiangqi.FENBadSide, 61},
		{startBoard + " w - - -1 1", xiangqi.FENBadCounter, 67},
		{startBoard + " w - - 0 99999999999999999999", xiangqi.FENBadCounter, 69},
		{startBoard + " w - - 1000000 1", xiangqi.FENBadCounter, 67},
		{startBoard + " w - - 0 1 h2e2", xiangqi.FENExtraText, 71},
		{startBoard + " w moves h2e10", xiangqi.FENBadMove, 69},
	} {
		_, err := xiangqi.ParseFEN(c.fen)
		if fault, ok := errors.AsType[*xiangqi.FENError](err); !ok || fault.Cause != c.cause || fault.Column != c.column {
			t.Errorf("%.80q: %v, want %s at column %d", c.fen, err, c.cause, c.column)
		}
	}
}

func TestImpossiblePositionsNameTheirCause(t *testing.T) {
	for fen, want := range map[string]string{
		"4k4/9/9/9/9/9/9/c8/9/R2B1K3 r - - 0 1": "a red elephant stands on d0, where it can never go",
		"9/9/9/9/9/9/9/9/9/9":                   "the red general is missing; the black general is missing",
		"4k4/9/9/9/9/9/9/9/9/K8":                "a red general stands on a0, where it can never go",
		"3ka4/9/9/9/9/9/9/9/9/4K4":              "a black advisor stands on e9, where it can never go",
		"3k5/9/9/9/9/9/1P7/9/9/4K4":             "a red soldier stands on b3, where it can never go",
		"3k5/9/9/9/9/9/9/9/9/RRR1K4":            "there are too many red chariots, on a0, b0 and c0",
		"3k5/9/9/p8/p8/9/9/9/9/4K4":             "the black soldiers on a6 and a5 share a file before the river",
		"3k5/9/9/9/9/8P/8P/9/9/4K4":             "the red soldiers on i3 and i4 share a file before the river",
		"4k4/9/9/9/9/9/9/9/9/4K4":               "the generals on e0 and e9 face each other on an open file",
		"R2k5/9/9/9/9/9/9/9/9/4K4 w":            "the black general is in check from a9, but Red is to move",
	} {
		_, err := xiangqi.ParseFEN(fen)
		if _, ok := errors.AsType[*xiangqi.SetupError](err); !ok || err.Error() != "impossible position: "+want {
			t.Errorf("%s: %v, want %s", fen, err, want)
		}
		if _, err := xiangqi.ParseSetup(fen); err != nil {
			t.Errorf("%s is well formed, but: %v", fen, err)
		}
	}
}

func FuzzParseFEN(f *testing.F) {
	f.Add(xiangqi.StartFEN + " moves h2e2 h9g7")
	f.Add(middlegame)
	f.Add("4k4/8R/9/9/9/9/9/9/9/3K5 r 0 1")
	f.Fuzz(func(t *testing.T, fen string) {
		game, err := xiangqi.ParseGame(fen, xiangqi.Rules{})
		if err != nil {
			if err.Error() == "" {
				t.Error("the error has no text")
			}
			return
		}
		setup := game.Start().Setup()
		if again, err := xiangqi.ParseSetup(setup.FEN()); err != nil || again != setup {
			t.Errorf("%s reads back as %s: %v", setup.FEN(), again.FEN(), err)
		}
		if over := game.Verdict().Result != xiangqi.Ongoing; over != (len(game.LegalMoves()) == 0) {
			t.Errorf("%v, but the legal moves are %v", game.Verdict(), game.LegalMoves())
		}
	})
}

func TestPositionIsItsFENInJSON(t *testing.T) {
	text, err := json.Marshal(xiangqi.Start())
	if err != nil || string(text) != `"`+xiangqi.StartFEN+`"` {
		t.Fatalf("the start is written %s, %v", text, err)
	}
	var read xiangqi.Position
	if err := json.Unmarshal(text, &read); err != nil || read != xiangqi.Start() {
		t.Errorf("it reads back as %v, %v", read, err)
	}
}

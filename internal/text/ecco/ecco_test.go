package ecco

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func play(t testing.TB, fen, moves string) *xiangqi.Game {
	t.Helper()
	game, err := xiangqi.ParseGame(fen+" moves "+moves, xiangqi.Rules{})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func mirrorImage(moves []xiangqi.Move) []xiangqi.Move {
	var image []xiangqi.Move
	for _, move := range moves {
		image = append(image, xiangqi.Move{From: mirrored(move.From), To: mirrored(move.To)})
	}
	return image
}

const chariotExchange = "h2e2 h9g7 h0g2 i9h9 i0h0 g6g5 h0h6 b9c7 c3c4 h7i7 h6g6 i7i8 b0c2 d9e8 b2a2 i8g8 g6f6 a9b9"

func TestRulesOfMatching(t *testing.T) {
	for _, test := range []struct {
		rule, moves string
		want        Code
	}{
		{"an unlisted first move", "e3e4 h7e7", "A00"},
		{"an unlisted reply keeps the first move's code", "h2e2 a6a5 h0g2 h9g7", "B00"},
		{"one of two moves", "g3g4 b7e7", "E03"},
		{"the other of two moves", "g3g4 h7e7", "E03"},
		{"any move", "h2e2 h7e7 h0g2 h9g7 a3a4 i9h9", "D02"},
		{"moves in one order", "h2d2 h7e7 h0g2 h9g7 i0h0 i9i8", "A65"},
		{"moves in the other order", "h2d2 h7e7 h0g2 i9i8 i0h0 h9g7", "A65"},
		{"moves amid those allowed", "h2e2 h9g7 g3g4 c6c5 h0g2 i9h9 i0h0 b9c7", "C00"},
		{"moves amid one that is not allowed", "h2e2 h9g7 g3g4 a6a5 h0g2 i9h9 i0h0 b9c7", "B05"},
		{"a choice among moves in any order", "h2e2 b9c7 b0c2 h9g7 h0g2 i9h9 i0h0 g6g5 h0h4", "C16"},
		{"screen horses begin with a horse", "h2e2 g6g5 h0g2 h9g7 i0h0 b9c7", "B00"},
		{"a transposition that is not listed", "h0g2 h9g7 b2e2 b9c7", "A40"},
		{"a transposition that is listed", "g3g4 b9c7 h0g2 c6c5", "E42"},
		{"a later line wins over an earlier one", "h2e2 h9g7 h0g2 i9h9 i0h0 g6g5 h0h6 b9c7 c3c4 a9a8 b2c2", "C33"},
		{"a line with no code gives none", "g0e2 a6a5", "A10"},
		{"the second way to a code", chariotExchange, "C46"},
		{"the left horse is the mirrored game's too", "g0e2 h9g7", "A13"},
	} {
		t.Run(test.rule, func(t *testing.T) {
			moves := play(t, xiangqi.StartFEN, test.moves).Moves()
			if got := Classify(xiangqi.Start(), moves); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
			if got := Classify(xiangqi.Start(), mirrorImage(moves)); got != test.want {
				t.Errorf("the mirror image is %s, want %s", got, test.want)
			}
		})
	}
}

func TestAGrowingGameHasItsCodeSoFar(t *testing.T) {
	moves := play(t, xiangqi.StartFEN, chariotExchange+" a0b0 b7b3 f6f8 g8h8 e3e4").Moves()
	var codes []string
	for ply := range len(moves) + 1 {
		codes = append(codes, string(Classify(xiangqi.Start(), moves[:ply])))
	}
	const want = " B00 B05 B05 B05 B05 B05 B05 C17 C30 C40 C40 C41 C42 C43 C45 C45 C45 C46 C46 C46 C46 C46 C46"
	if got := strings.Join(codes, " "); got != want {
		t.Errorf("got %s\nwant%s", got, want)
	}
}

func TestOnlyTheStandardStartHasOpenings(t *testing.T) {
	const army = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/"
	for _, test := range []struct {
		fen, moves string
		want       Code
	}{
		{army + "R1BAKABNR w - - 0 1", "h2e2", ""},
		{army + "RNBAKABNR b - - 0 1", "h7e7", ""},
		{army + "RNBAKABNR w - - 4 3", "h2e2", "B00"},
	} {
		game := play(t, test.fen, test.moves)
		if got := Classify(game.Start(), game.Moves()); got != test.want {
			t.Errorf("%s is %q, want %q", test.fen, got, test.want)
		}
	}
}

func TestClassifyingAllocatesNothing(t *testing.T) {
	game := play(t, xiangqi.StartFEN, chariotExchange)
	start, moves := game.Start(), game.Moves()
	if allocations := testing.AllocsPerRun(10, func() { Classify(start, moves) }); allocations != 0 {
		t.Errorf("it allocates %v times", allocations)
	}
}

func TestFaultsInACatalogueNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"A00 a\n    A01 b : f0e1":        "line 2 of the opening catalogue: it is indented too far",
		"A00 a\n\nA00 b":                 "line 3 of the opening catalogue: A00 already has another name",
		"A01 a : f0e1 ... [$unknown]":    `"$unknown" is not a move`,
		"A01 a : [f0e1 amid h2e2 h0g2x]": `"h0g2x" is not a move`,
	} {
		if _, err := parseCatalogue(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func BenchmarkClassify(b *testing.B) {
	game := play(b, xiangqi.StartFEN, "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 b0c2 b7b3 e3e4 h7h3")
	start, moves := game.Start(), game.Moves()
	for b.Loop() {
		Classify(start, moves)
	}
}

package review

import (
	"math"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func parseMoves(t testing.TB, text string) (moves []xiangqi.Move) {
	t.Helper()
	for word := range strings.FieldsSeq(text) {
		move, err := xiangqi.ParseMove(word)
		if err != nil {
			t.Fatal(err)
		}
		moves = append(moves, move)
	}
	return moves
}

func parseGame(t testing.TB, fenAndMoves string) *xiangqi.Game {
	t.Helper()
	game, err := xiangqi.ParseGame(fenAndMoves, xiangqi.Rules{})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

const afterStart = xiangqi.StartFEN + " moves "

func TestReasons(t *testing.T) {
	for _, test := range []struct {
		name, position, played, best string
		playedMate, bestMate         int
		want                         string
	}{
		{"hanging piece", afterStart + "h2e2 h9g7", "e2e6 g7e6 h0g2", "h0g2", 0, 0, "Loses the cannon."},
		{"a later exchange", "1r1k5/9/9/9/r3C4/1n7/9/2N6/9/5K3 w", "f0f1 a5e5 c2b4 b9b4 f1f0", "e5e1", 0, 0, "Loses the cannon."},
		{"even trade", xiangqi.StartFEN, "h2h9 i9h9 h0g2", "h2e2", 0, 0, ""},
		{"line cut off in a trade", xiangqi.StartFEN, "a3a4 h7h0", "h2e2", 0, 0, ""},
		{"exchange", "3k5/9/9/9/r1n6/9/9/9/9/2R1K4 w", "c0c5 a5c5 e0e1", "e0e1", 0, 0, "Loses the chariot for a horse."},
		{"free piece left", "3k5/9/9/9/2n6/9/9/9/9/2R1K4 w", "e0e1 c5e4", "c0c5 d9d8", 0, 0, "Misses the chance to win a horse."},
		{"lost either way", "3k5/9/9/9/r3N4/9/9/9/9/5K3 w", "f0f1 a5e5 f1f0", "f0e0 a5e5 e0f0", 0, 0, ""},
		{"mate allowed", xiangqi.StartFEN, "a3a4", "h2e2", -3, 0, "Allows mate in 3."},
		{"distant mate after a lost piece", afterStart + "h2e2 h9g7", "e2e6 g7e6 h0g2", "h0g2", -9, 0, "Loses the cannon."},
		{"mate missed", xiangqi.StartFEN, "a3a4", "h2e2", 0, 2, "Misses mate in 2."},
	} {
		finding := Finding{
			Played: Line{Moves: parseMoves(t, test.played), Centipawns: -2000, Mate: test.playedMate},
			Best:   Line{Moves: parseMoves(t, test.best), Mate: test.bestMate},
		}
		got := finding.Reason(parseGame(t, test.position).Position()).Text(i18n.English())
		if got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestEveryReasonHasWords(t *testing.T) {
	reasons := []Reason{{Cause: AllowsMate}, {Cause: MissesMate}, {Cause: LosesByRule}}
	for _, kind := range []xiangqi.Kind{xiangqi.Horse, xiangqi.Cannon} {
		reasons = append(reasons, Reason{Cause: LosesExchange, Piece: kind})
	}
	for kind := range worth {
		reasons = append(reasons, Reason{Cause: LosesPiece, Piece: kind}, Reason{Cause: MissesPiece, Piece: kind})
	}
	for _, reason := range reasons {
		if text := reason.Text(i18n.English()); strings.HasPrefix(text, "review.") {
			t.Errorf("the catalogue lacks %s", text)
		}
	}
}

func TestGradesFollowChancesNotMaterial(t *testing.T) {
	for name, test := range map[string]struct {
		finding Finding
		want    Grade
	}{
		"a chariot in a level game":  {Finding{Played: Line{Centipawns: -900}}, Blunder},
		"a chariot in a won game":    {Finding{Best: Line{Centipawns: 3000}, Played: Line{Centipawns: 2100}}, ""},
		"a trifle":                   {Finding{Played: Line{Centipawns: -10}}, ""},
		"a slower mate":              {Finding{Best: Line{Mate: 1}, Played: Line{Mate: 6}}, ""},
		"a short mate in a won game": {Finding{Best: Line{Mate: 1}, Played: Line{Centipawns: 3000}}, Inaccuracy},
		"a long mate in a won game":  {Finding{Best: Line{Mate: 9}, Played: Line{Centipawns: 3000}}, ""},
	} {
		if got := test.finding.Grade(); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestTalliesStartWithTheFirstMover(t *testing.T) {
	thrownAway := Finding{Played: Line{Mate: -1}}
	tallies := Tallies(xiangqi.Black, []Finding{thrownAway, {}, {}, {}, {}, {}, {}})
	red, black := tallies[xiangqi.Red], tallies[xiangqi.Black]
	if red.Moves != 3 || red.Accuracy != 100 || len(red.Grades) != 0 {
		t.Errorf("Red has %+v", red)
	}
	// Half a point in one of four moves is a typical loss of a quarter.
	if black.Moves != 4 || black.Grades[Blunder] != 1 || math.Round(black.Accuracy) != 31 {
		t.Errorf("Black has %+v", black)
	}
}

package repertoire

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func movesOf(t testing.TB, line string) []xiangqi.Move {
	t.Helper()
	game, err := xiangqi.ParseGame(xiangqi.StartFEN+" moves "+line, xiangqi.Rules{})
	if err != nil {
		t.Fatal(err)
	}
	return game.Moves()
}

func addRecord(t testing.TB, r *Repertoire, game *record.Game) ([]MoveID, error) {
	t.Helper()
	steps, err := stepsOf(game)
	if err != nil {
		t.Fatal(err)
	}
	return r.add(steps)
}

func repertoireOf(t testing.TB, side xiangqi.Color, lines ...string) *Repertoire {
	t.Helper()
	r := New(side)
	for _, line := range lines {
		if _, err := addRecord(t, r, record.New(xiangqi.Start(), movesOf(t, line)...)); err != nil {
			t.Fatal(err)
		}
	}
	return r
}

func spell(moves []xiangqi.Move) string { return strings.Trim(fmt.Sprint(moves), "[]") }

// linesOf ends a line that joins another with an arrow.
func linesOf(r *Repertoire) (lines []string) {
	for _, end := range r.Tree().Ends() {
		moves, _ := end.Line()
		line := spell(moves)
		if end.Joins != nil {
			line += " →"
		}
		lines = append(lines, line)
	}
	return lines
}

func TestEachMoveCountsOnce(t *testing.T) {
	for name, c := range map[string]struct{ added, want []string }{
		"the same line twice": {[]string{"h2e2 h9g7", "h2e2 h9g7", "h2e2"}, []string{"h2e2 h9g7"}},
		"a longer line":       {[]string{"h2e2", "h2e2 h9g7 h0g2"}, []string{"h2e2 h9g7 h0g2"}},
		"a mirror image":      {[]string{"b2e2 b9c7", "h2e2 h9g7"}, []string{"b2e2 b9c7"}},
		"a reply on the other wing": {
			[]string{"h2e2 h9g7", "b2e2 b7e7", "b2e2 h7e7"},
			[]string{"h2e2 h9g7", "h2e2 h7e7", "h2e2 b7e7"},
		},
		"a mirror image after a position that is symmetrical again": {
			[]string{"e3e4 e6e5 h0g2", "e3e4 e6e5 b0c2 b9c7"},
			[]string{"e3e4 e6e5 h0g2 h9g7"},
		},
		"a transposition": {
			[]string{"h2e2 h9g7 g3g4 i9h9", "g3g4 h9g7 h2e2 i9h9 h0g2"},
			[]string{"h2e2 h9g7 g3g4 i9h9 h0g2", "g3g4 h9g7 h2e2 →"},
		},
		"a mirrored transposition": {
			[]string{"h2e2 h9g7 g3g4", "c3c4 b9c7 b2e2 a9b9"},
			[]string{"h2e2 h9g7 g3g4 i9h9", "c3c4 b9c7 b2e2 →"},
		},
		"a repetition": {
			[]string{"h0g2 h9g7 g2h0 g7h9 h0g2 h9g7 g2h0 g7h9 c3c4"},
			[]string{"h0g2 h9g7 g2h0 g7h9 →", "c3c4"},
		},
	} {
		if got := linesOf(repertoireOf(t, xiangqi.Red, c.added...)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestMovesAreAcceptedOnBothWingsOnlyWhereTheyAreAlike(t *testing.T) {
	r := repertoireOf(t, xiangqi.Red, "h2e2 h9g7 h0g2", "h2e2 h9g7 g3g4")
	for line, want := range map[string][]string{
		"":          {"b2e2", "h2e2"},
		"h2e2 h9g7": {"g3g4", "h0g2"},
		"b2e2 b9c7": {"b0c2", "c3c4"},
		"b2e2 h9g7": nil,
	} {
		position, _ := xiangqi.ParseFEN(xiangqi.StartFEN + " moves " + line)
		got := strings.Fields(spell(r.Accepted(position)))
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("after %q: got %v, want %v", line, got, want)
		}
	}
}

func TestLinesMayStartOnlyFromAPositionThatIsReached(t *testing.T) {
	r := repertoireOf(t, xiangqi.Black, "h2e2")
	for line, want := range map[string]error{"b2e2 b9c7": nil, "c3c4 b9c7": ErrUnconnected} {
		moves := movesOf(t, line)
		start, _ := xiangqi.Start().Play(moves[0])
		if _, err := addRecord(t, r, record.New(start, moves[1])); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", line, err, want)
		}
	}
	if got := linesOf(r); !slices.Equal(got, []string{"h2e2 h9g7"}) {
		t.Errorf("got %q", got)
	}
}

func TestRemovingALineKeepsWhatAnotherReaches(t *testing.T) {
	r := repertoireOf(t, xiangqi.Red, "h2e2 h9g7 g3g4 i9h9", "h2e2 h7e7", "g3g4 h9g7 h2e2")
	rest := r.without([]string{r.Tree().Ends()[0].Branch().ID.String()})
	if got, want := linesOf(rest), []string{"h2e2 h7e7", "g3g4 h9g7 h2e2 i9h9"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// randomLines moves only the horses, so that positions often come again.
func randomLines(random *rand.Rand, count, plies int) *record.Game {
	game := record.New(xiangqi.Start())
	for range count {
		node, position := &game.Root, xiangqi.Start()
		for range 1 + random.IntN(plies) {
			moves := slices.DeleteFunc(position.LegalMoves(), func(move xiangqi.Move) bool {
				return position.At(move.From).Kind() != xiangqi.Horse
			})
			if len(moves) == 0 {
				break
			}
			node = node.Add(moves[random.IntN(len(moves))])
			position, _ = position.Play(node.Move)
		}
	}
	return game
}

func TestEveryLineCanBeRemovedAloneAndPutBack(t *testing.T) {
	random := rand.New(rand.NewPCG(19, 1070))
	for range 10 {
		r := New(xiangqi.Red)
		if _, err := addRecord(t, r, randomLines(random, 15, 8)); err != nil {
			t.Fatal(err)
		}
		tree := r.Tree()
		if written := tree.recordOf(func(*Node) bool { return true }); written.Count() != r.Size() {
			t.Fatalf("the tree has %d moves of %d", written.Count(), r.Size())
		}
		for _, end := range tree.Ends() {
			line, _ := end.Line()
			rest := r.without([]string{end.Branch().ID.String()})
			if got, want := len(rest.Tree().Ends()), len(tree.Ends())-1; got != want {
				t.Fatalf("removing %v leaves %d lines, want %d", line, got, want)
			}
			if _, err := addRecord(t, rest, r.linesMissingFrom(rest)); err != nil || rest.Size() != r.Size() {
				t.Fatalf("putting %v back gives %d moves of %d, %v", line, rest.Size(), r.Size(), err)
			}
		}
	}
}

func TestAFullRepertoireRefusesOnlyWhatIsNew(t *testing.T) {
	r := repertoireOf(t, xiangqi.Red, "h2e2")
	for i := range Key(MaxMoves - 2) {
		r.insert(step{MoveID: MoveID{i, i + 1}})
	}
	for _, c := range []struct {
		line string
		want error
	}{{"h2e2 h9g7", nil}, {"b2e2 b9c7", nil}, {"c3c4", ErrFull}} {
		if _, err := addRecord(t, r, record.New(xiangqi.Start(), movesOf(t, c.line)...)); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.line, err, c.want)
		}
	}
}

func TestKeysNeverChangeBecauseTheyAreStored(t *testing.T) {
	r := repertoireOf(t, xiangqi.Red, "h2e2")
	if got, want := fmt.Sprint(r.steps[0].MoveID, r.steps[0].move), "66914eb712139aaa63a736e294f3f8b0 h2e2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDeparture(t *testing.T) {
	r := repertoireOf(t, xiangqi.Red, "h2e2 h9g7 h0g2 i9h9 i0h0", "h2e2 h9g7 g3g4", "h2e2 h7e7")
	for game, want := range map[string]string{
		"c3c4 g6g5":                          "own-move at 0, expected h2e2, then c3c4",
		"h2e2 h9g7 b0c2 i9h9":                "own-move at 2, expected h0g2 g3g4, then b0c2",
		"b2e2 b9c7 h0g2 a9b9":                "own-move at 2, expected b0c2 c3c4, then h0g2",
		"h2e2 b7e7 h0g2 b9c7":                "opponents-move at 1, expected h9g7 h7e7, then b7e7 h0g2",
		"h2e2 b7e7":                          "opponents-move at 1, expected h9g7 h7e7, then b7e7",
		"g3g4 h9g7 h2e2 b9c7 h0g2":           "line-ended at 3, expected , then b9c7 h0g2",
		"h2e2 h9g7 g3g4 c6c5 h0g2 b9c7":      "line-ended at 3, expected , then c6c5 h0g2",
		"h2e2 h7e7 h0g2 h9g7":                "line-ended at 2, expected , then h0g2",
		"h2e2 h9g7 h0g2":                     "game-ended at 3, expected i9h9, then ",
		"h2e2 h9g7 h0g2 i9h9 i0h0 g6g5 h0h6": "line-ended at 5, expected , then g6g5 h0h6",
	} {
		left, found := r.Departure(xiangqi.Start(), movesOf(t, game))
		got := fmt.Sprintf("%s at %d, expected %s, then %s", left.Cause, left.Ply, spell(left.Expected), spell(left.Sequel))
		if !found || got != want {
			t.Errorf("%s: got %q, want %q", game, got, want)
		}
	}
	handicap, _ := xiangqi.ParseFEN(strings.Replace(xiangqi.StartFEN, "RNBAK", "R1BAK", 1))
	if _, found := r.Departure(handicap, movesOf(t, "h2e2 h9g7")); found {
		t.Error("a game with a handicap was compared")
	}
	if _, found := New(xiangqi.Red).Departure(xiangqi.Start(), movesOf(t, "h2e2")); found {
		t.Error("a game was compared with an empty repertoire")
	}
}

// BenchmarkFullTree is much of the work of the first request after a change, at the limit.
func BenchmarkFullTree(b *testing.B) {
	steps, _ := stepsOf(randomLines(rand.New(rand.NewPCG(19, 1070)), 3000, 60))
	r := New(xiangqi.Red)
	for i := 0; r.Size() < MaxMoves; i++ {
		r.add(steps[i : i+1])
	}
	for b.Loop() {
		r.Tree()
	}
}

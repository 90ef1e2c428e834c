package puzzle

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func parse(t *testing.T, line string) Puzzle {
	t.Helper()
	puzzle, err := Parse(line)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return puzzle
}

// forcesMate reports whether a move mates within so many of the mover's moves,
// by trying everything.
func forcesMate(position xiangqi.Position, move xiangqi.Move, within int) bool {
	next := after(position, move)
	if within == 1 {
		return hasNoMove(next)
	}
	return !slices.ContainsFunc(next.LegalMoves(), func(reply xiangqi.Move) bool {
		answered := after(next, reply)
		return !slices.ContainsFunc(answered.LegalMoves(), func(m xiangqi.Move) bool { return forcesMate(answered, m, within-1) })
	})
}

func TestShippedPuzzles(t *testing.T) {
	puzzles, err := Shipped()
	if err != nil {
		t.Fatal(err)
	}
	ids := map[string]bool{}
	for _, p := range puzzles {
		ids[p.ID()] = true
		if p.Start.Perft(1) < 2 {
			t.Errorf("%v leaves no choice", p)
		}
		positions := p.Positions()
		for ply := 0; ply < len(p.Solution); ply += 2 {
			left := p.Steps() - ply/2
			if p.Mates() && left == 1 {
				continue
			}
			for _, move := range positions[ply].LegalMoves() {
				isSolution := move == p.Solution[ply]
				if isSolution && p.Mates() && left > 3 {
					continue // too deep to try everything
				}
				within := 2
				if isSolution && p.Mates() {
					within = left
				}
				if forcesMate(positions[ply], move, within) != (isSolution && p.Mates()) {
					t.Errorf("%v: trying everything disagrees about %v at ply %d", p, move, ply)
				}
			}
		}
		if !p.Mates() && balance(positions[len(p.Solution)], p.Start.Turn())-balance(p.Start, p.Start.Turn()) < minGain {
			t.Errorf("%v wins too little", p)
		}
	}
	if len(ids) < 2000 || len(ids) != len(puzzles) {
		t.Errorf("%d puzzles have %d positions", len(puzzles), len(ids))
	}
}

func TestEveryThemeHasShippedPuzzles(t *testing.T) {
	entries, err := shippedEntries()
	if err != nil {
		t.Fatal(err)
	}
	counts := map[Theme]int{}
	for _, entry := range entries {
		for theme := range strings.FieldsSeq(entry.themes) {
			counts[Theme(theme)]++
		}
	}
	for _, theme := range AllThemes() {
		if counts[theme] < 10 {
			t.Errorf("%s has %d puzzles", theme, counts[theme])
		}
	}
}

func TestThemes(t *testing.T) {
	for line, want := range map[string]string{
		"3aka3/9/9/9/4C4/9/9/9/1C7/3K5 w; e8e9; b1e1":             "[mate-in-1 double-cannons endgame]",
		"4k4/9/4N4/9/9/9/9/9/1C7/3K5 w; e8e9; b1e1":               "[mate-in-1 horse-cannon flying-general endgame]",
		"3ak4/4a4/9/9/9/9/9/9/1C7/5K3 w; f9e8; b1b9":              "[mate-in-1 smothered flying-general endgame]",
		"3k5/9/9/9/9/9/9/9/R8/4K4 w; d8d9; a1a8":                  "[mate-in-1 flying-general stalemate endgame]",
		"4k4/9/9/9/r8/9/9/9/R8/3K5 w; b5a5; a1a5":                 "[material hanging-piece endgame]",
		"r3k4/9/9/3N5/9/9/9/9/9/5K3 w; a8a9; d6c8 e9e8 c8a9":      "[material fork endgame]",
		"4k4/9/r8/9/4N4/9/9/9/4R4/5K3 w; a8a7; e5c6 e9d9 c6a7":    "[material discovered-attack endgame]",
		"5k3/4a4/9/9/9/9/9/4N1n2/5C3/4K4 w; e9f9; e2f4 f9e9 f4g2": "[material discovered-attack cannon-screen endgame]",
		"4k2r1/1R7/9/9/9/9/9/9/9/3K5 w; e8e9; b8b9 e9e8 b9h9":     "[material skewer endgame]",
		"4k4/9/4n4/9/3P5/9/9/9/4R4/3K5 w; c6e7; d5d6 e9e8 e1e7":   "[material pin quiet-move endgame]",
		"3ak4/9/9/9/2N6/9/3np4/9/9/4KA3 w; e5d3; c5d3":            "[material hanging-piece pin endgame]",
		"n3k4/3P5/9/1P7/9/9/9/9/2R6/3K5 w; c8a9; c1a1 a9c8 d8c8":  "[material trapped-piece quiet-move endgame]",
		"4k4/R8/9/9/9/9/9/9/1R7/3K5 w; e8e9; b1b9":                "[mate-in-1 flying-general double-chariots endgame]",
		"2bak4/4a4/4b3N/9/9/9/9/9/5K3/9 w; g9e7; i7g8":            "[mate-in-1 flying-general trough-horse endgame]",
		"3aka3/R8/9/1N7/9/9/9/9/9/5K3 w; e8f9; b6d7":              "[mate-in-1 corner-horse endgame]",
		"4ka3/9/2N6/9/9/9/9/9/9/3R1K3 w; e8f9; d0d9":              "[mate-in-1 angler-horse endgame]",
		"4ka3/4a4/4b4/4C4/9/9/9/9/3R5/3K5 w; c9e7; d1d9":          "[mate-in-1 flying-general iron-bolt endgame]",
		"9/4ak3/6RN1/9/4r4/9/2n6/3K5/9/9 b; d1d2; e5e2":           "[mate-in-1 side-tiger endgame]",
	} {
		if got := fmt.Sprint(parse(t, line).Themes()); got != want {
			t.Errorf("%s has %s, want %s", line, got, want)
		}
	}
	for _, theme := range AllThemes() {
		for _, part := range []string{".name", ".about"} {
			if id := "puzzles.themes." + string(theme) + part; !i18n.English().Has(id) {
				t.Errorf("%s is missing", id)
			}
		}
	}
}

func TestAnyMateInOneIsAccepted(t *testing.T) {
	puzzle := parse(t, "3k5/9/9/9/9/9/9/9/R8/4K4 w; d8d9; a1d1")
	for text, want := range map[string]bool{"a1d1": true, "a1a8": true, "a1a9": false, "a1b2": false} {
		if move, _ := xiangqi.ParseMove(text); puzzle.Accepts(0, move) != want {
			t.Errorf("%s: accepted = %v", text, !want)
		}
	}
}

// The positions are so lopsided that any sound evaluation agrees.
func TestMining(t *testing.T) {
	miner := Miner{Lend: Own(engine.New(engine.Options{HashMB: 1}))}
	for name, test := range map[string]struct{ game, want string }{
		"a mate that saves a lost game": {"3ak4/4a4/9/9/9/9/r8/8r/1C7/5K3 b moves a3a4", "[b1b9]"},
		"a chariot for nothing":         {"1nbakabn1/9/9/r1p1p1p2/9/9/2P1P1P2/9/1R7/1NBAKABN1 b moves a6b6", "[b1b6]"},
		"two ways to take it":           {"1nbakabn1/9/9/r1p1p1p2/9/2N6/2P1P1P2/9/1R7/2BAKABN1 b moves a6b6", ""},
		"the only legal move":           {"1nbak4/9/3c4c/9/9/6R2/9/1C4N1C/2r6/3K1AB2 b moves c1d1", ""},
		"an even game":                  {xiangqi.StartFEN + " moves h2e2 h9g7 h0g2 i9h9", ""},
		"only taking back":              {"1nbakabn1/9/9/r1p1p1p2/9/9/2P1P1P2/C8/1R7/1NBAKABN1 b moves a6a2", ""},
	} {
		game, err := xiangqi.ParseGame(test.game, xiangqi.Rules{})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		found, err := miner.Mine(t.Context(), game.Start(), game.Moves())
		got := ""
		for _, puzzle := range found {
			got += fmt.Sprint(puzzle.Solution)
		}
		if err != nil || got != test.want {
			t.Errorf("%s: found %q, %v; want %q", name, got, err, test.want)
		}
	}
}

func TestASecondWayToWinOrADefenceIsNoticed(t *testing.T) {
	miner := Miner{Lend: Own(engine.New(engine.Options{HashMB: 1}))}
	for line, want := range map[string]bool{
		"3ak4/4a4/9/9/9/r8/9/8r/1C7/5K3 w; a3a4; b1b9":                      true,
		"1nbakabn1/9/9/1rp1p1p2/9/2N6/2P1P1P2/9/1R7/2BAKABN1 w; a6b6; b1b6": false,
		"3ak4/4a4/9/9/9/r8/9/8r/R8/5K3 w; a3a4; a1a2":                       false,
	} {
		if got, err := miner.Confirms(t.Context(), parse(t, line)); err != nil || got != want {
			t.Errorf("%s: confirmed = %v, %v", line, got, err)
		}
	}
}

func TestComposingGivesNewPuzzlesOfATheme(t *testing.T) {
	model := parse(t, "4k4/R8/9/9/9/9/r8/8r/1R7/3K5 w; e8e9; b1b9")
	order := Order{Count: 1, Seed: 1, Known: []Puzzle{model}}
	var found Puzzle
	err := Compose(t.Context(), order, "mate-in-1", func(p Puzzle) error {
		found = parse(t, p.String())
		return nil
	})
	if err != nil || !found.Mates() || found.Steps() != 1 || keyPoints(found) == keyPoints(model) {
		t.Errorf("found %v, %v", found, err)
	}
	if err := Compose(t.Context(), order, "fork", nil); err == nil {
		t.Error("a theme with no example was accepted")
	}
}

func TestQuotasTurnDownWhatASetHasEnoughOf(t *testing.T) {
	const mate, sameKind = "4k4/R8/9/9/9/9/9/9/1R7/3K5 w; e8e9; b1b9", "4k4/R8/9/9/9/9/9/9/2R6/3K5 w; e8e9; c1c9"
	q := newQuotas([]Puzzle{parse(t, mate)})
	for line, want := range map[string]bool{
		mate:     false,
		sameKind: false,
		"3ak4/4a4/9/9/9/9/9/9/1C7/5K3 w; f9e8; b1b9": true, // by its theme
		"4k4/9/9/9/r8/9/9/9/R8/3K5 w; b5a5; a1a5":    true,
	} {
		if q.want(parse(t, line)) != want {
			t.Errorf("%s: wanted = %v", line, !want)
		}
	}
}

func TestSelfPlayGivesPuzzles(t *testing.T) {
	var found []Puzzle
	err := FromSelfPlay(t.Context(), Order{Count: 1, Seed: 1}, func(p Puzzle) error {
		found = append(found, parse(t, p.String()))
		return nil
	})
	if err != nil || len(found) != 1 {
		t.Errorf("found %v, %v", found, err)
	}
}

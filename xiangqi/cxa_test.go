package xiangqi_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var redLosesByAttack = ending{xiangqi.BlackWins, xiangqi.PerpetualAttack}

// beginsWith checks the Chinese class of the lap's first move, under every symmetry.
func (r repetition) beginsWith(t *testing.T, class xiangqi.MoveClass, proof string) {
	for _, view := range symmetries {
		game := playedGame(t, xiangqi.CXA, view.fen(t, fenOfDiagram(r.diagram)), view.moves(t, r.lap))
		first := game.Warning().Cycle[0]
		// Of two equal proofs, a mirror may find the other first.
		if first.Class != class || view == symmetries[0] && !slices.Equal(first.Proof, mustMoves(t, proof)) {
			t.Errorf("%s: %v, want %s by %q", view.name, first, class, proof)
		}
	}
}

// endsUnderCXA checks the warning after one lap and the verdict after two.
func (r repetition) endsUnderCXA(t *testing.T, want ending) {
	for _, view := range symmetries {
		game := playedGame(t, xiangqi.CXA, view.fen(t, fenOfDiagram(r.diagram)), view.moves(t, r.lap))
		warning := game.Warning()
		for _, verdict := range []xiangqi.Verdict{warning, mustPlay(t, game, view.moves(t, r.lap)).Verdict()} {
			if verdict.Result != view.result(want.result) || verdict.Reason != want.reason {
				t.Errorf("%s: %v, want %v by %v", view.name, verdict, view.result(want.result), want.reason)
			}
		}
	}
}

func TestSharedChineseRepetitions(t *testing.T) {
	type sharedCase struct {
		ID, FEN, Moves, Verdict string
		Labels                  []xiangqi.MoveClass
	}
	cases := readShared[sharedCase](t, "rules/cxa.jsonl")
	for _, view := range symmetries {
		labels, agreed := 0, 0
		for _, c := range cases {
			verdict := playedGame(t, xiangqi.CXA, view.fen(t, c.FEN), view.moves(t, c.Moves)).Verdict()
			if want := view.result(sharedResults[c.Verdict]); verdict.Result != want {
				t.Errorf("%s, %s: %v, want %v", c.ID, view.name, verdict, want)
			}
			for _, move := range verdict.Cycle {
				if move.Ply > len(c.Labels) {
					break
				}
				if labels++; move.Class == c.Labels[move.Ply-1] {
					agreed++
				}
			}
		}
		if t.Logf("%s: %d of %d labels agree", view.name, agreed, labels); agreed*100 < labels*96 {
			t.Error("that is less than 96%")
		}
	}
}

const (
	mixedStart = "3k5/9/9/9/9/9/8R/9/4K4/9 w"
	mixedLap   = "i3i9 d9d8 i9i3 d8d9 "
)

func TestMixedAttacksAreWarnedOfAndExplained(t *testing.T) {
	game := playedGame(t, xiangqi.CXA, mixedStart, mixedLap+"i3i9 d9d8")
	if losing := game.LosingMoves(); !slices.Equal(losing, mustMoves(t, "i9i3")) {
		t.Errorf("the losing moves are %v", losing)
	}
	const want = "Red loses by perpetual attack: the red chariot on i3 checked, " +
		"threatened mate or chased with every move from ply 1 to ply 8."
	if got := mustPlay(t, game, "i9i3 d8d9").Verdict().String(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if verdict := playedGame(t, xiangqi.WXF, mixedStart, mixedLap+mixedLap).Verdict(); verdict.Result != xiangqi.Draw {
		t.Errorf("under the world rules: %v", verdict)
	}
}

func TestAChaseNamesItsVictimOnlyIfThereIsOne(t *testing.T) {
	for _, c := range []struct{ fen, lap, want string }{
		{chaseStart, chaseLap, "the red chariot on b0 chased the black cannon on a6 with"},
		{"3ak4/4a4/9/c7r/9/1N7/9/9/4A4/1R1AK4 w", "b0a0 a6c6 a0c0 c6a6 c0a0", "the red chariot on a0 and red horse on b4 chased the black cannon on a6 with"},
		{"9/5k3/9/c4n3/5R3/9/9/3K5/9/9 w", "f5a5 a6a9 a5f5 a9a6", "the red chariot on f5 chased one piece or another with"},
	} {
		if got := playedGame(t, xiangqi.CXA, c.fen, c.lap).Warning().String(); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q in it", got, c.want)
		}
	}
}

// checkProof plays a move's proof from the position after the move.
func checkProof(t *testing.T, after xiangqi.Position, move xiangqi.ClassedMove) {
	t.Helper()
	if (move.Class == xiangqi.CheckMove) != after.InCheck() || (move.Class == xiangqi.IdleMove) != (move.Proof == nil) {
		t.Fatalf("%v: %v", after, move)
	}
	if move.Class != xiangqi.MateThreat && move.Class != xiangqi.ChaseMove {
		return
	}
	passed := after.Setup()
	passed.Turn = passed.Turn.Other()
	game := playedGame(t, xiangqi.WXF, passed.FEN(), "")
	victim, taken := move.Victim.Square, false
	for _, m := range move.Proof {
		if err := game.Replay(m); err != nil {
			t.Fatalf("%v: %v: %v", after, move, err)
		}
		if taken = taken || m.To == victim; m.From == victim {
			victim = m.To
		}
	}
	if move.Class == xiangqi.MateThreat && game.Verdict().Reason != xiangqi.Checkmate {
		t.Errorf("%v: %v does not end in mate", after, move)
	}
	if move.Class == xiangqi.ChaseMove && (!taken || after.At(move.Victim.Square) != move.Victim.Piece) {
		t.Errorf("%v: %v does not take the victim", after, move)
	}
}

func TestRandomLapsHaveSoundProofsAndSymmetricClasses(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	seen := map[xiangqi.MoveClass]int{}
	position := xiangqi.Start()
	for range 600 {
		legal := position.LegalMoves()
		if len(legal) == 0 || position.MoveNumber() > 60 {
			position = xiangqi.Start()
			continue
		}
		position, _ = position.Play(legal[random.IntN(len(legal))])
		line, moves := randomLap(random, position)
		if line == nil {
			continue
		}
		lap, view := joinMoves(moves), symmetries[1+random.IntN(3)]
		for _, set := range []xiangqi.RuleSet{xiangqi.WXF, xiangqi.CXA} {
			twin := playedGame(t, set, view.fen(t, position.FEN()), view.moves(t, lap)).Warning().Cycle
			for i, move := range playedGame(t, set, position.FEN(), lap).Warning().Cycle {
				seen[move.Class]++
				checkProof(t, line[i+1], move)
				if move.Class != twin[i].Class || move.Joint != twin[i].Joint {
					t.Errorf("%v: %v, but %s %v", position, move, view.name, twin[i])
				}
			}
		}
	}
	if len(seen) != 4 {
		t.Errorf("the laps did not cover every class: %v", seen)
	}
}

func joinMoves(moves []xiangqi.Move) string {
	var text strings.Builder
	for _, move := range moves {
		text.WriteString(move.String() + " ")
	}
	return text.String()
}

package xiangqi_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type sharedRepetition struct {
	ID, FEN, Moves string
	Verdict        string
	// ByRules is the verdict of a disputed case under our reading of the rules.
	ByRules string `json:"by_rules_md"`
}

var sharedResults = map[string]xiangqi.Result{"red-wins": xiangqi.RedWins, "black-wins": xiangqi.BlackWins, "draw": xiangqi.Draw}

func TestSharedRepetitions(t *testing.T) {
	cases := readShared[sharedRepetition](t, "rules/repetition.jsonl")
	for _, c := range append(cases, readShared[sharedRepetition](t, "rules/disputed.jsonl")...) {
		for _, view := range symmetries {
			t.Run(c.ID+"/"+view.name, func(t *testing.T) {
				verdict := playedGame(t, xiangqi.WXF, view.fen(t, c.FEN), view.moves(t, c.Moves)).Verdict()
				if want := view.result(sharedResults[c.Verdict+c.ByRules]); verdict.Result != want {
					t.Errorf("%v, want %v", verdict, want)
				}
			})
		}
	}
}

const (
	checkStart = "4k4/8R/9/9/9/9/9/9/9/3K5 w"
	checkLap   = "i8i9 e9e8 i9i8 e8e9 "
	chaseStart = "4k4/9/9/c8/9/9/9/9/9/1R1K5 w"
	chaseLap   = "b0a0 a6b6 a0b0 b6a6 "
	idleLap    = "h0g2 h9g7 g2h0 g7h9 "
)

func TestVerdictNamesTheOffenderAndThePieces(t *testing.T) {
	for moves, want := range map[string]string{
		strings.Repeat(chaseLap, 2): "Red loses by perpetual chase: the red chariot on b0 " +
			"chased the black cannon on a6 with every move from ply 1 to ply 8.",
		"d0d1 e9e8 " + strings.Repeat(chaseLap, 2): "Red loses by perpetual chase: the red chariot on b0 " +
			"chased the black cannon on a6 with every move from ply 3 to ply 10.",
	} {
		if got := playedGame(t, xiangqi.WXF, chaseStart, moves).Verdict().String(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestWarningComesBeforeTheLoss(t *testing.T) {
	game := playedGame(t, xiangqi.WXF, checkStart, "")
	for ply, move := range strings.Fields(checkLap + checkLap) {
		warned := game.Warning().Reason == xiangqi.PerpetualCheck && game.Warning().Offender == xiangqi.Red
		if warned != (ply >= 4) {
			t.Errorf("after ply %d the warning is %v", ply, game.Warning())
		}
		want := "[]"
		if ply == 6 {
			want = "[i9i8]"
		}
		if got := fmt.Sprint(game.LosingMoves()); got != want {
			t.Errorf("after ply %d the losing moves are %s, want %s", ply, got, want)
		}
		mustPlay(t, game, move)
	}
	if verdict := game.Verdict(); verdict.Result != xiangqi.BlackWins || len(game.LegalMoves()) > 0 {
		t.Errorf("after two laps: %v", verdict)
	}
}

func TestOffenderCanLoseByItsOwnMove(t *testing.T) {
	game := playedGame(t, xiangqi.WXF, "4k3R/9/9/9/9/9/9/9/9/3K5 b", "e9e8 i9i8 e8e9 i8i9 e9e8 i9i8 e8e9")
	if got := fmt.Sprint(game.LosingMoves()); got != "[i8i9]" {
		t.Errorf("the losing moves are %s", got)
	}
}

func TestRuleSetsRefuseTheirOwnOffences(t *testing.T) {
	const neverRefused = 0
	for _, c := range []struct {
		name     string
		set      xiangqi.RuleSet
		fen, lap string
		ply      int
		cause    xiangqi.Refusal
	}{
		{"third check", xiangqi.ChecksOnly, checkStart, checkLap, 9, xiangqi.RefusedPerpetualCheck},
		{"fourth check", xiangqi.Casual, checkStart, checkLap, 13, xiangqi.RefusedPerpetualCheck},
		{"fourth chase", xiangqi.Casual, chaseStart, chaseLap, 13, xiangqi.RefusedPerpetualChase},
		{"no chase rule", xiangqi.ChecksOnly, chaseStart, chaseLap, neverRefused, ""},
		{"idle under casual", xiangqi.Casual, xiangqi.StartFEN, idleLap, neverRefused, ""},
		{"idle under checks-only", xiangqi.ChecksOnly, xiangqi.StartFEN, idleLap, neverRefused, ""},
		{"a soldier is not exempt", xiangqi.Casual, "4k4/9/9/c8/1P7/9/9/9/9/3K5 w", "b5a5 a6b6 a5b5 b6a6 ", 13, xiangqi.RefusedPerpetualChase},
		{"nor is an exchange offer", xiangqi.Casual, "4k4/9/9/r8/9/9/9/9/9/1R1K5 w", chaseLap, 13, xiangqi.RefusedPerpetualChase},
		{"a protected victim", xiangqi.Casual, "4k4/9/9/c7r/9/9/9/9/9/1R1K5 w", chaseLap, neverRefused, ""},
		{"a chaser that visits three points", xiangqi.Casual, "4k4/9/9/c8/9/9/9/9/9/2RK5 w", "c0a0 a6b6 a0b0 b6c6 b0c0 c6a6 ", neverRefused, ""},
		{"a check in the starting position is not of the run", xiangqi.ChecksOnly, "4k3R/9/9/9/9/9/9/9/9/3K5 b", "e9e8 i9i8 e8e9 i8i9 ", 10, xiangqi.RefusedPerpetualCheck},
		{"the run starts with a capture", xiangqi.ChecksOnly, "4k3c/8R/9/9/9/9/9/9/9/3K5 w", checkLap, 9, xiangqi.RefusedPerpetualCheck},
	} {
		for _, view := range symmetries {
			game := playedGame(t, c.set, view.fen(t, c.fen), "")
			refusedPly, cause := neverRefused, xiangqi.Refusal("")
			for i, move := range mustMoves(t, view.moves(t, strings.Repeat(c.lap, 6))) {
				listed := slices.Contains(game.LegalMoves(), move)
				refusal, refused := errors.AsType[*xiangqi.MoveError](game.Play(move))
				if listed == refused {
					t.Errorf("%s: LegalMoves and Play disagree on ply %d", c.name, i+1)
				}
				if refused {
					refusedPly, cause = i+1, refusal.Cause
					break
				}
			}
			if refusedPly != c.ply || cause != c.cause {
				t.Errorf("%s (%s): ply %d refused as %q, want ply %d as %q", c.name, view.name, refusedPly, cause, c.ply, c.cause)
			}
		}
	}
}

func TestASideWhoseOnlyMoveIsRefusedLoses(t *testing.T) {
	fen := fenOfDiagram(`
		9  . . . . . k . . .
		8  . . . . . . . . .
		7  . . . . . . . . .
		6  . . . . . . . . .
		5  . . . . . . . . .
		   ~~~~~~~~~~~~~~~~~
		4  . . . . . . . . .
		3  . . . . . . . . .
		2  . . . . . . . . .
		1  . . . . c . . . c
		0  . . . K . . . . .
		   a b c d e f g h i`)
	game := playedGame(t, xiangqi.Casual, fen, strings.Repeat("d0e0 e1d1 e0d0 d1e1 ", 3))
	if verdict := game.Verdict(); verdict.Result != xiangqi.BlackWins || verdict.Reason != xiangqi.PerpetualChase {
		t.Errorf("%v, want a loss by perpetual chase", verdict)
	}
}

func TestAQuietMoveBreaksTheRunOfChecks(t *testing.T) {
	game := playedGame(t, xiangqi.ChecksOnly, checkStart, checkLap+checkLap+"d0d1 e9f9 d1d0 f9e9 "+checkLap+checkLap)
	if game.Validate(mustMoves(t, "i8i9")[0]) == nil {
		t.Error("the third check of the second run was allowed")
	}
}

func TestReplayGoesOnPastAVerdict(t *testing.T) {
	game := playedGame(t, xiangqi.WXF, xiangqi.StartFEN, idleLap+idleLap)
	move := mustMoves(t, "h2e2")[0]
	if refusal, _ := errors.AsType[*xiangqi.MoveError](game.Play(move)); refusal == nil || refusal.Cause != xiangqi.RefusedGameOver {
		t.Fatalf("Play after a draw: %v", refusal)
	}
	if err := game.Replay(move); err != nil || game.Ply() != 9 {
		t.Errorf("Replay after a draw: %v at ply %d", err, game.Ply())
	}
}

func TestThreatsCountOnlyLegalCaptures(t *testing.T) {
	for _, c := range []struct{ name, fen, want string }{
		{"a pinned horse", "4k4/9/9/9/9/9/9/4c1N2/9/3K4r w moves g2f0", "[]"},
		{"protection is judged after the capture", "4k4/9/9/c1c6/9/9/9/9/9/1R1K5 w moves b0b6", "[{b6 a6 false} {b6 c6 false}]"},
		{"a real protector", "4k4/9/9/c7r/9/9/9/9/9/R2K5 w", "[{a0 a6 true}]"},
	} {
		if got := fmt.Sprint(mustPosition(t, c.fen).Threats(xiangqi.Red)); got != c.want {
			t.Errorf("%s: threats %s, want %s", c.name, got, c.want)
		}
	}
}

package engine_test

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func gameAt(t *testing.T, set xiangqi.RuleSet, fen string) *xiangqi.Game {
	t.Helper()
	game, err := xiangqi.ParseGame(fen, xiangqi.Rules{Set: set})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// search also checks that every line is legal.
func search(t *testing.T, e *engine.Engine, game *xiangqi.Game, limits engine.Limits) engine.Result {
	t.Helper()
	result, err := e.Search(t.Context(), game, limits)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range result.Lines {
		trial := game.Clone()
		for _, move := range line.Moves {
			if err := trial.Replay(move); err != nil {
				t.Fatalf("line %v: %v", line.Moves, err)
			}
		}
	}
	return result
}

func newEngine() *engine.Engine { return engine.New(engine.Options{HashMB: 1}) }

func TestFindsMates(t *testing.T) {
	for fen, moves := range map[string]int{
		"4k4/R8/8R/9/9/9/9/9/9/3K5 w":                             1,
		"3k5/9/9/9/9/9/9/9/R8/4K4 b":                              -1,
		"2baka3/3P3N1/bN7/7nc/9/4C1P2/P5n1P/B3R3B/4Apr2/2RAK3c w": 7,
	} {
		result := search(t, newEngine(), gameAt(t, xiangqi.WXF, fen), engine.Limits{Nodes: 200_000})
		if got := result.Lines[0].Score.Mate; got != moves {
			t.Errorf("%s: mate in %d, want %d", fen, got, moves)
		}
	}
}

func TestNeverLosesByRepetitionThatItCanAvoid(t *testing.T) {
	// Red is far behind, so a draw by repetition would be welcome.
	const checks = "4k4/8R/9/9/9/9/rnn6/r8/9/3K5 w moves i8i9 e9e8 i9i8 e8e9 i8i9 e9e8"
	const chases = "4k4/9/9/c8/9/9/6nn1/8r/4A4/1R1K5 w moves b0a0 a6b6 a0b0 b6a6 b0a0 a6b6"
	// Only the Chinese rules forbid a check and a threat of mate in turn.
	const mixture = "3k5/9/9/9/9/pp7/8R/9/4K4/nn7 w moves i3i9 d9d8 i9i3 d8d9 i3i9 d9d8"
	e := newEngine()
	for _, c := range []struct {
		set         xiangqi.RuleSet
		fen, losing string
	}{
		{xiangqi.WXF, checks, "i9i8"},
		{xiangqi.WXF, chases, "a0b0"},
		{xiangqi.CXA, checks, "i9i8"},
		{xiangqi.CXA, mixture, "i9i3"},
	} {
		game, fen, losing := gameAt(t, c.set, c.fen), c.fen, c.losing
		for level := range engine.MaxLevel + 1 {
			if move := search(t, e, game, engine.Limits{Level: level, Nodes: 3000}).Move; move.String() == losing {
				t.Errorf("level %d plays %v in %s", level, move, fen)
			}
		}
		// One ply does not reach the reply that ends the game.
		for _, line := range search(t, e, game, engine.Limits{Depth: 1, Lines: len(game.LegalMoves()) - 1}).Lines {
			if line.Moves[0].String() == losing {
				t.Errorf("line %d begins with %v in %s", line.Rank, losing, fen)
			}
		}
		move, _ := xiangqi.ParseMove(losing)
		forced := search(t, e, game, engine.Limits{Depth: 3, Only: []xiangqi.Move{move}})
		if score := forced.Lines[0].Score; score.Centipawns > -29_000 || score.Mate != 0 {
			t.Errorf("%v scores %+v, want a loss that is no mate", move, score)
		}
	}
}

func TestClaimsTheOpponentsPerpetualCheck(t *testing.T) {
	game := gameAt(t, xiangqi.WXF, "4k4/8R/9/9/9/9/9/9/9/3K5 w moves i8i9 e9e8 i9i8 e8e9 i8i9 e9e8 i9i8")
	if move := search(t, newEngine(), game, engine.Limits{Depth: 2}).Move; move.String() != "e8e9" {
		t.Errorf("it plays %v", move)
	}
}

func TestPlaysWholeGamesUnderEveryRuleSet(t *testing.T) {
	e := newEngine()
	for i, set := range xiangqi.RuleSets() {
		game := gameAt(t, set, xiangqi.StartFEN)
		for game.Verdict().Result == xiangqi.Ongoing {
			level := [2]int{6, 1}[game.Position().Turn()]
			if err := game.Play(search(t, e, game, engine.Limits{Level: level, Seed: uint64(i)}).Move); err != nil {
				t.Fatal(err)
			}
		}
		if verdict := game.Verdict(); verdict.Result != xiangqi.RedWins {
			t.Errorf("%s: level 6 against level 1: %v", set, verdict)
		}
	}
}

func TestSearchRepeatsAfterReset(t *testing.T) {
	e, game := newEngine(), gameAt(t, xiangqi.WXF, xiangqi.StartFEN)
	first := search(t, e, game, engine.Limits{Depth: 9})
	e.Reset()
	second := search(t, e, game, engine.Limits{Depth: 9})
	if first.Nodes != second.Nodes || !reflect.DeepEqual(first.Lines[0].Moves, second.Lines[0].Moves) {
		t.Errorf("%+v, then %+v", first, second)
	}
}

func TestOpeningsVaryWithTheSeed(t *testing.T) {
	e, game, seen := newEngine(), gameAt(t, xiangqi.WXF, xiangqi.StartFEN), map[xiangqi.Move]bool{}
	for seed := range uint64(10) {
		seen[search(t, e, game, engine.Limits{Level: engine.MaxLevel, Nodes: 3000, Seed: seed}).Move] = true
	}
	if len(seen) < 2 {
		t.Errorf("ten seeds gave %v", seen)
	}
}

func TestAnEndingSentAsMoveOneGetsNoOpeningNoise(t *testing.T) {
	const ending = "3akab2/9/4b4/p3n4/9/9/P3C4/4B4/4A4/2B1KA3 w - - 0 "
	limits := engine.Limits{Level: engine.MaxLevel, Depth: 5}
	early := search(t, newEngine(), gameAt(t, xiangqi.WXF, ending+"1"), limits)
	late := search(t, newEngine(), gameAt(t, xiangqi.WXF, ending+"40"), limits)
	if early.Nodes != late.Nodes || early.Lines[0].Score != late.Lines[0].Score {
		t.Errorf("the move number changed the search: %+v and %+v", early, late)
	}
}

func TestLookingForAMateEndsWhereThereIsNone(t *testing.T) {
	result := search(t, newEngine(), gameAt(t, xiangqi.WXF, xiangqi.StartFEN), engine.Limits{Mate: 1})
	if best := result.Lines[0]; best.Depth != 12 || best.Score.Mate != 0 {
		t.Errorf("it ended at depth %d with the score %+v", best.Depth, best.Score)
	}
}

func TestSeveralLinesOnSeveralThreads(t *testing.T) {
	game := gameAt(t, xiangqi.WXF, xiangqi.StartFEN)
	banned := game.LegalMoves()[:40]
	e := engine.New(engine.Options{Threads: 3, HashMB: 1})
	lines := search(t, e, game, engine.Limits{Depth: 7, Lines: 9, Exclude: banned}).Lines
	if len(lines) != 4 {
		t.Fatalf("%d lines, want one for each of the 4 allowed moves", len(lines))
	}
	for i, line := range lines {
		if line.Rank != i+1 || slices.Contains(banned, line.Moves[0]) || i > 0 && line.Score.Centipawns > lines[i-1].Score.Centipawns {
			t.Errorf("line %d is %+v", i+1, line)
		}
		banned = append(banned, line.Moves[0])
	}
}

func TestEndedContextStillGivesAMove(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	game := gameAt(t, xiangqi.WXF, xiangqi.StartFEN)
	if result, err := newEngine().Search(ctx, game, engine.Limits{}); err != nil || game.Validate(result.Move) != nil {
		t.Errorf("%+v, %v", result, err)
	}
}

func TestPonderingHoldsTheClock(t *testing.T) {
	hit, deepest := make(chan struct{}), 0
	limits := engine.Limits{MoveTime: time.Nanosecond, PonderHit: hit}
	limits.Report = func(line engine.Line) {
		if line.Depth == 6 && deepest < 6 {
			close(hit)
		}
		deepest = line.Depth
	}
	_, err := newEngine().Search(t.Context(), gameAt(t, xiangqi.WXF, xiangqi.StartFEN), limits)
	if err != nil || deepest < 6 {
		t.Errorf("it stopped at depth %d: %v", deepest, err)
	}
}

func TestRefusesWhatItCannotSearch(t *testing.T) {
	stalemate := gameAt(t, xiangqi.WXF, "3k5/4P4/9/9/9/9/9/9/9/4K4 b")
	if _, err := newEngine().Search(t.Context(), stalemate, engine.Limits{}); !errors.Is(err, engine.ErrNoMove) {
		t.Errorf("with no move: %v", err)
	}
	for _, limits := range []engine.Limits{{Level: 11}, {Depth: -1}} {
		if _, err := newEngine().Search(t.Context(), gameAt(t, xiangqi.WXF, xiangqi.StartFEN), limits); err == nil {
			t.Errorf("%+v was accepted", limits)
		}
	}
}

func TestRefusesASearchThatCannotEnd(t *testing.T) {
	flagged := engine.Limits{Clock: engine.Clock{Remaining: -time.Second}}
	for _, limits := range []engine.Limits{{}, flagged} {
		if _, err := newEngine().Search(context.Background(), gameAt(t, xiangqi.WXF, xiangqi.StartFEN), limits); err == nil {
			t.Errorf("%+v was accepted", limits)
		}
	}
}

package external_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/enginetest"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external/externaltest"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

const (
	opening   = xiangqi.StartFEN + " moves h0g2 h9g7 i0h0"
	horseOdds = "r1bakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"
	mateInOne = "3k5/9/9/9/9/9/9/9/R8/4K4 w" // by a1d1

	// One more check, a9a8, lets Black complete the repetition.
	almostPerpetual = "3k5/R8/9/9/9/9/9/9/7rr/4K4 w moves a8a9 d9d8 a9a8 d8d9 a8a9 d9d8"
)

var (
	forPlay   = engine.Limits{MoveTime: time.Minute}
	forReview = engine.Limits{Nodes: 2000}
)

func gameOf(t *testing.T, text string) *xiangqi.Game {
	t.Helper()
	game, err := xiangqi.ParseGame(text, xiangqi.Rules{})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func moveOf(text string) xiangqi.Move {
	move, _ := xiangqi.ParseMove(text)
	return move
}

func searcherOf(t *testing.T, habit enginetest.Habit) *external.Searcher {
	return externaltest.Programs(t, habit)[0].NewSearcher()
}

func search(t *testing.T, searcher *external.Searcher, game string, limits engine.Limits) engine.Result {
	t.Helper()
	result, err := searcher.Search(t.Context(), gameOf(t, game), limits)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func faultOf(err error) external.Fault {
	if failure, failed := errors.AsType[*external.Failure](err); failed {
		return failure.Fault
	}
	return ""
}

func TestDialectsAreFoundOut(t *testing.T) {
	want := gameOf(t, opening).Position().LegalMoves()[0]
	for _, habit := range []enginetest.Habit{enginetest.Plain, enginetest.RanksFrom1, enginetest.OnlyUCCI, enginetest.StrictUCCI} {
		if got := search(t, searcherOf(t, habit), opening, forPlay).Move; got != want {
			t.Errorf("%s played %v, want %v", habit, got, want)
		}
	}
}

func TestEachFaultIsNamedAndFollowedByARestart(t *testing.T) {
	for habit, want := range map[enginetest.Habit]external.Fault{
		enginetest.Crashes: external.Crashed,
		enginetest.Cheats:  external.IllegalMove,
		enginetest.Resigns: external.NoMove,
		enginetest.Floods:  external.Flooded,
	} {
		config, reported := externaltest.Config(t, habit), 0
		config.OnFailure = func(*external.Failure) { reported++ }
		searcher := externaltest.Open(t, config).NewSearcher()
		if _, err := searcher.Search(t.Context(), gameOf(t, opening), forPlay); faultOf(err) != want || reported != 1 {
			t.Errorf("%s gave %v, reported %d times; want %s", habit, err, reported, want)
		}
		search(t, searcher, xiangqi.StartFEN, forPlay)
	}
}

func TestAnIllegalFirstMoveIsNamedAsOne(t *testing.T) {
	_, err := searcherOf(t, enginetest.PlaysChess).Search(t.Context(), gameOf(t, opening), forPlay)
	if faultOf(err) != external.IllegalMove {
		t.Errorf("got %v", err)
	}
}

func TestAnEngineThatIgnoresDepthStillStarts(t *testing.T) {
	t.Parallel() // it only waits
	search(t, searcherOf(t, enginetest.Dawdles), opening, engine.Limits{MoveTime: time.Millisecond})
}

func TestAnEngineThatThinksTheGameOverIsGivenOnlyThePosition(t *testing.T) {
	want := gameOf(t, opening).Position().LegalMoves()[0]
	if got := search(t, searcherOf(t, enginetest.Babbles), opening, forPlay).Move; got != want {
		t.Errorf("played %v, want %v", got, want)
	}
}

func TestALineIsCutAtAnIllegalMove(t *testing.T) {
	if line := search(t, searcherOf(t, enginetest.Rambles), opening, forReview).Lines[0]; len(line.Moves) != 1 {
		t.Errorf("the line is %v", line.Moves)
	}
	// If that leaves nothing it is a fault, except in play, which needs no line.
	searcher := searcherOf(t, enginetest.CheatsInLine)
	search(t, searcher, opening, forPlay)
	if _, err := searcher.Search(t.Context(), gameOf(t, opening), forReview); faultOf(err) != external.IllegalMove {
		t.Errorf("got %v", err)
	}
}

func TestAnEngineThatIgnoresStopOrIsreadyHasHung(t *testing.T) {
	for habit, limits := range map[enginetest.Habit]engine.Limits{
		enginetest.Stalls:  {MoveTime: time.Millisecond},
		enginetest.Freezes: {MoveTime: time.Hour},
	} {
		config := externaltest.Config(t, habit)
		config.Timing.Answer = 50 * time.Millisecond
		_, err := externaltest.Open(t, config).NewSearcher().Search(t.Context(), gameOf(t, opening), limits)
		if faultOf(err) != external.Hung {
			t.Errorf("%s gave %v", habit, err)
		}
	}
}

func TestAnEngineWithNoScoresCanOnlyPlay(t *testing.T) {
	searcher := searcherOf(t, enginetest.Silent)
	search(t, searcher, opening, forPlay)
	if _, err := searcher.Search(t.Context(), gameOf(t, opening), forReview); faultOf(err) != external.NoScore {
		t.Errorf("got %v", err)
	}
}

func TestASearchEndsWithItsContextOrItsTime(t *testing.T) {
	searcher := searcherOf(t, enginetest.Thinks)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var reported engine.Line
	result, err := searcher.Search(ctx, gameOf(t, opening), engine.Limits{Report: func(line engine.Line) {
		reported = line
		stop()
	}})
	if err != nil || reported.Rank != 1 || result.Move != reported.Moves[0] {
		t.Errorf("got %+v, %v after the line %+v", result, err, reported)
	}
	search(t, searcher, opening, engine.Limits{MoveTime: time.Millisecond})
}

func TestScoresComeOnOurScale(t *testing.T) {
	ours, err := engine.New(engine.Options{}).Search(t.Context(), gameOf(t, horseOdds), forReview)
	if err != nil {
		t.Fatal(err)
	}
	want := ours.Lines[0].Score.Centipawns
	got := search(t, searcherOf(t, enginetest.Counts), horseOdds, forReview).Lines[0].Score.Centipawns
	if got < want/3 || got > want*3 {
		t.Errorf("20 points for a horse became %d, where we give %d", got, want)
	}
}

func TestOneMoveIsValuedByWhatFollowsIt(t *testing.T) {
	searcher := searcherOf(t, enginetest.Counts)
	only := func(game, move string) engine.Line {
		return search(t, searcher, game, engine.Limits{Nodes: 2000, Only: []xiangqi.Move{moveOf(move)}}).Lines[0]
	}
	if line := only(xiangqi.StartFEN, "h2h9"); line.Score.Centipawns <= 0 || len(line.Moves) != 2 || line.Moves[0] != moveOf("h2h9") {
		t.Errorf("taking a horse gave %+v", line)
	}
	if line := only(mateInOne, "a1d1"); line.Score.Mate != 1 {
		t.Errorf("a mate gave %+v", line)
	}
	if line := only(almostPerpetual, "a9a8"); line.Score.Kind() != engine.RuleScore || line.Score.Centipawns > 0 {
		t.Errorf("perpetual check gave %+v", line)
	}
}

func TestAnEngineIsKeptFromLosingByOurRules(t *testing.T) {
	game := gameOf(t, almostPerpetual)
	losing := game.LosingMoves()
	if len(losing) == 0 {
		t.Fatal("no move loses")
	}
	// The stand-in plays the first move that it is left, and this is the last.
	safe := game.LegalMoves()[len(game.LegalMoves())-1]
	limits := engine.Limits{MoveTime: time.Minute, Only: append(slices.Clone(losing), safe)}
	if got := search(t, searcherOf(t, enginetest.Plain), almostPerpetual, limits).Move; got != safe {
		t.Errorf("played %v, where %v lose", got, losing)
	}
}

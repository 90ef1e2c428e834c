package client

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/enginetest"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// searchAfterOpening uses both back ranks, which show the way of counting.
func searchAfterOpening(ctx context.Context, t *testing.T, habit enginetest.Habit) (*xiangqi.Game, Reply, error) {
	t.Helper()
	engine, err := Start(t.Context(), Config{Command: enginetest.Command(habit), Options: []Option{{"move overhead", "1"}}})
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	game, err := xiangqi.ParseGame(xiangqi.StartFEN+" moves h0g2 h9g7 i0h0", xiangqi.Rules{})
	if err != nil {
		t.Fatal(err)
	}
	reply, err := engine.Search(ctx, game, Limits{Depth: 1})
	return game, reply, err
}

func TestRanksAreDetected(t *testing.T) {
	for _, habit := range []enginetest.Habit{enginetest.Plain, enginetest.RanksFrom1} {
		game, reply, err := searchAfterOpening(t.Context(), t, habit)
		if want := game.Position().LegalMoves()[0]; err != nil || reply.Garbled != nil || reply.Move != want {
			t.Errorf("%s: got %+v, %v; want the move %v", habit, reply, err, want)
		}
		if isICCS := reply.MoveText == reply.Move.String(); isICCS != (habit == enginetest.Plain) {
			t.Errorf("%s wrote %v as %s", habit, reply.Move, reply.MoveText)
		}
	}
}

func TestFailuresAreToldApart(t *testing.T) {
	if _, _, err := searchAfterOpening(t.Context(), t, enginetest.Crashes); !errors.Is(err, ErrExited) {
		t.Errorf("a crash gave %v", err)
	}
	expired, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	if _, _, err := searchAfterOpening(expired, t, enginetest.Stalls); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("silence gave %v", err)
	}
	if _, reply, err := searchAfterOpening(t.Context(), t, enginetest.Babbles); err != nil || reply.Garbled == nil {
		t.Errorf("no move gave %+v, %v", reply, err)
	}
}

func TestUndeclaredOptionIsRefused(t *testing.T) {
	_, err := Start(t.Context(), Config{Command: enginetest.Command(enginetest.Plain), Options: []Option{{"Hsah", "1"}}})
	if err == nil || !strings.Contains(err.Error(), `Stand-in plain has no option "Hsah"`) {
		t.Errorf("got %v", err)
	}
}

func TestGoCommand(t *testing.T) {
	uci, inSeconds := &Engine{}, &Engine{ucci: true}
	inMilliseconds := &Engine{ucci: true, declared: map[string]declaration{"usemillisec": {}}}
	clocks := Limits{Clock: Clock{5 * time.Second, time.Second}, OpponentClock: Clock{Remaining: 7 * time.Second}}
	tests := []struct {
		engine *Engine
		limits Limits
		turn   xiangqi.Color
		want   string
	}{
		{uci, Limits{Depth: 3, Nodes: 9, MoveTime: time.Microsecond}, xiangqi.Red, "go depth 3 nodes 9 movetime 1"},
		{uci, clocks, xiangqi.Red, "go wtime 5000 winc 1000 btime 7000 binc 0"},
		{uci, clocks, xiangqi.Black, "go wtime 7000 winc 0 btime 5000 binc 1000"},
		{inSeconds, clocks, xiangqi.Black, "go time 5 increment 1 opptime 7 oppincrement 0"},
		{inMilliseconds, Limits{MoveTime: time.Second}, xiangqi.Red, "go time 1000 movestogo 1"},
	}
	for _, test := range tests {
		if got := test.engine.goCommand(test.limits, test.turn); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestReadInfo(t *testing.T) {
	tests := map[string]Reply{
		"depth 7 score cp -12 nodes 90 time 3 pv h2e2":       {Scored: true, Depth: 7, Centipawns: -12, Nodes: 90, NodesTime: 3 * time.Millisecond},
		"depth 2 score cp 5; depth 3 score mate -2":          {Scored: true, Depth: 3, Mate: -2},
		"depth 2 score mate 2; depth 3 score 41":             {Scored: true, Depth: 3, Centipawns: 41},
		"depth 2 score cp 5; depth 2 multipv 2 score cp -90": {Scored: true, Depth: 2, Centipawns: 5},
		"depth 9 score mate 4 upperbound":                    {},
		"string score mate 1 nodes 5; depth 1 score cp":      {},
	}
	for lines, want := range tests {
		var got Reply
		for line := range strings.SplitSeq(lines, ";") {
			got.readInfo(strings.Fields(line))
		}
		if got != want {
			t.Errorf("%s: got %+v, want %+v", lines, got, want)
		}
	}
}

func TestMovesOffTheBoardAreGarbled(t *testing.T) {
	for text, ranks := range map[string]Ranks{"a0a1": RanksFrom1, "a9a10": RanksFrom0, "j1a1": RanksFrom0, "": RanksFrom0} {
		if move, err := ranks.parse(text); err == nil {
			t.Errorf("%q was read as %v", text, move)
		}
	}
}

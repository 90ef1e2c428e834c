package uci

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestLimitsOfARequest(t *testing.T) {
	const ms, second = time.Millisecond, time.Second
	clock := func(remaining, increment time.Duration, movesToGo int) engine.Limits {
		return engine.Limits{Clock: engine.Clock{Remaining: remaining, Increment: increment, MovesToGo: movesToGo}}
	}
	tests := []struct {
		words       string
		turn        xiangqi.Color
		usemillisec bool
		want        engine.Limits
	}{
		{"wtime 900 btime 800 winc 9 binc 8", xiangqi.Red, false, clock(900*ms, 9*ms, 0)},
		{"wtime 900 btime 800 winc 9 binc 8 movestogo 7", xiangqi.Black, false, clock(800*ms, 8*ms, 7)},
		{"time 60 increment 0", xiangqi.Red, false, clock(60*second, 0, 0)},
		{"time 60 increment 2", xiangqi.Red, true, clock(60*ms, 2*ms, 0)},
		{"time 1.5 movestogo 4 opptime 99 oppmovestogo 3", xiangqi.Black, false, clock(1500*ms, 0, 4)},
		{"wtime -40 winc -1 movestogo 0", xiangqi.Red, false, clock(ms, 0, 0)},
		{"wtime 900", xiangqi.Black, false, clock(ms, 0, 0)},
		{"wtime 99999999999999999999", xiangqi.Red, false, clock(365*24*time.Hour, 0, 0)},
		{"movetime 250", xiangqi.Red, false, engine.Limits{MoveTime: 250 * ms}},
		{"novel depth 5 searchmoves h2e2 nodes 70 mate 2", xiangqi.Red, false, engine.Limits{Depth: 5, Nodes: 70, Mate: 2}},
		{"infinite wtime 900", xiangqi.Red, false, engine.Limits{}},
		{"depth infinite", xiangqi.Red, false, engine.Limits{}},
	}
	for _, test := range tests {
		r, err := parseRequest(strings.Fields(test.words))
		got := r.limits(test.turn, settings{ucci: true, milliseconds: test.usemillisec})
		if err != nil || !reflect.DeepEqual(got, test.want) {
			t.Errorf("go %s: got %+v, %v; want %+v", test.words, got, err, test.want)
		}
	}
}

func TestUCCIScore(t *testing.T) {
	for score, want := range map[engine.Score]int{{Centipawns: -400}: -100, {Mate: 2}: 9997, {Mate: -2}: -9996} {
		if got := ucciScore(score); got != want {
			t.Errorf("%+v: got %d, want %d", score, got, want)
		}
	}
}

package exercise

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func parseMoves(t *testing.T, list string) (moves []xiangqi.Move) {
	t.Helper()
	for text := range strings.FieldsSeq(list) {
		move, err := xiangqi.ParseMove(text)
		if err != nil {
			t.Fatal(err)
		}
		moves = append(moves, move)
	}
	return moves
}

// replying lets every move pass, and answers with its moves in turn.
type replying []xiangqi.Move

func (r replying) Respond(_ context.Context, state State, _ xiangqi.Move) (Response, error) {
	return Response{Status: Playing, Reply: r[len(state.Line)/2%len(r)]}, nil
}

func (replying) Best(context.Context, State) (xiangqi.Move, error) { return none, nil }

func TestTheRulesDecideAGameThatEnds(t *testing.T) {
	const chariot = "3k5/9/9/9/9/R8/9/9/9/4K4 w"
	const shuffle, checks = "a4a3 a3a4 a4a3 a3a4", "a4a9 a9a8 a8a9 a9a8 a8a9"
	tests := []struct {
		name         string
		kind         Kind
		own, replies string
		want         Status
	}{
		{"a mate wins", Win, "a4d4", "", Solved},
		{"a mate also holds", Hold, "a4d4", "", Solved},
		{"a repetition lets a win go", Win, shuffle, "d9d8 d8d9", Slipped},
		{"a repetition holds", Hold, shuffle, "d9d8 d8d9", Solved},
		{"perpetual check does not hold", Hold, checks, "d9d8 d8d9", Slipped},
		{"a search for moves knows no repetition", Find, shuffle, "d9d8 d8d9", Playing},
	}
	start, err := xiangqi.ParseFEN(chariot)
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range tests {
		item := Item{Kind: test.kind, Start: start, Judge: replying(parseMoves(t, test.replies))}
		state, err := item.Begin()
		response := Response{Status: Playing}
		for _, move := range parseMoves(t, test.own) {
			if err != nil || response.Status != Playing {
				t.Fatalf("%s: before %v, got %q, %v", test.name, move, response.Status, err)
			}
			response, state, err = item.Try(t.Context(), state, move)
		}
		if err != nil || response.Status != test.want {
			t.Errorf("%s: got %q, %v; want %q", test.name, response.Status, err, test.want)
		}
	}
}

func TestAJudgesIllegalReplyIsNotBlamedOnTheLearner(t *testing.T) {
	item := Item{Kind: Find, Start: xiangqi.Start(), Judge: replying(parseMoves(t, "a9a0"))}
	state, _ := item.Begin()
	_, _, err := item.Try(t.Context(), state, parseMoves(t, "h2e2")[0])
	if _, isRefusal := errors.AsType[*xiangqi.MoveError](err); err == nil || isRefusal {
		t.Errorf("got %#v", err)
	}
}

func TestIntervalsGrowToAYear(t *testing.T) {
	var schedule Schedule
	var days []int
	for now := time.Unix(0, 0); len(days) < 9; now = schedule.Due {
		schedule = schedule.recalled(now)
		days = append(days, int(schedule.Interval/day))
		if early := schedule.recalled(now.Add(time.Hour)); early != schedule {
			t.Errorf("an early solve changed %v to %v", schedule, early)
		}
	}
	if want := []int{1, 3, 8, 20, 50, 125, 313, 365, 365}; !slices.Equal(days, want) {
		t.Errorf("got %v, want %v", days, want)
	}
}

func TestWrongMovesAreKeptOnceAndUpToALimit(t *testing.T) {
	var progress Progress
	start := xiangqi.Start()
	legal := start.LegalMoves()
	for _, move := range legal {
		progress.addWrong(WrongMove{start, move})
		progress.addWrong(WrongMove{start, legal[0]})
	}
	if len(progress.Wrong) != maxWrongMoves || progress.Wrong[1].Move != legal[1] {
		t.Errorf("got %v", progress.Wrong)
	}
}

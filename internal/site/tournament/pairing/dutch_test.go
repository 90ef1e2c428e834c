package pairing

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/trf"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// boardsText writes a round as in "1-3 4-2 5-0", where 5 has the bye.
func boardsText(r Round) string {
	var boards []string
	for _, board := range r.Boards {
		boards = append(boards, fmt.Sprintf("%d-%d", board.Red, board.Black))
	}
	if r.Bye != 0 {
		boards = append(boards, fmt.Sprintf("%d-0", r.Bye))
	}
	return strings.Join(boards, " ")
}

func TestEachCriterionDecidesARound(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/criteria.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, event := range archive.Files {
		criterion, want, _ := strings.Cut(event.Name, ": ")
		file, err := trf.Read(bytes.NewReader(event.Data))
		if err != nil {
			t.Fatalf("%s: %v", criterion, err)
		}
		got, err := Dutch(t.Context(), &file.Table, file.NextRound())
		if err != nil || boardsText(got) != want {
			t.Errorf("%s: got %s, %v; want %s", criterion, boardsText(got), err, want)
		}
	}
}

func newEvent(players, rounds int) *crosstable.Table {
	return &crosstable.Table{Players: make([]crosstable.Player, players), Rounds: rounds, Points: crosstable.XiangqiPoints()}
}

// addRound adds a round in which all games have the same outcome for both players.
func addRound(t *crosstable.Table, outcome crosstable.Outcome, bye int, boards ...Pair) {
	add := func(number int, entry crosstable.Entry) {
		t.Players[number-1].Rounds = append(t.Players[number-1].Rounds, entry)
	}
	for _, board := range boards {
		add(board.Red, crosstable.Entry{Opponent: board.Black, Side: xiangqi.Red, Outcome: outcome})
		add(board.Black, crosstable.Entry{Opponent: board.Red, Side: xiangqi.Black, Outcome: outcome})
	}
	if bye != 0 {
		add(bye, crosstable.Entry{Outcome: crosstable.PairingBye})
	}
}

func wantDutch(t *testing.T, event *crosstable.Table, round int, want string) {
	t.Helper()
	if got, err := Dutch(t.Context(), event, round); err != nil || boardsText(got) != want {
		t.Errorf("got %s, %v; want %s", boardsText(got), err, want)
	}
}

func TestTheFirstRound(t *testing.T) {
	wantDutch(t, newEvent(0, 5), 1, "")
	wantDutch(t, newEvent(1, 5), 1, "1-0")
	event := newEvent(7, 5)
	wantDutch(t, event, 1, "1-4 5-2 3-6 7-0")
	event.FirstSide = xiangqi.Black
	wantDutch(t, event, 1, "4-1 2-5 6-3 7-0")
	event.Avoid = [][2]int{{4, 1}, {3, 99}}
	wantDutch(t, event, 1, "5-1 2-4 6-3 7-0")
	// The colours still alternate when somebody is missing.
	event.Players[1].Rounds = []crosstable.Entry{{Outcome: crosstable.HalfBye}}
	wantDutch(t, event, 1, "5-1 3-6 7-4")
}

// allowOnly keeps all pairs apart but the given ones, each with its lower number first.
func allowOnly(event *crosstable.Table, allowed ...[2]int) {
	for b := 1; b <= len(event.Players); b++ {
		for a := 1; a < b; a++ {
			if pair := [2]int{a, b}; !slices.Contains(allowed, pair) {
				event.Avoid = append(event.Avoid, pair)
			}
		}
	}
}

func TestTheMoversToPairAreChosenBeforeTheirOpponents(t *testing.T) {
	event := newEvent(6, 5)
	full, half := crosstable.FullBye, crosstable.HalfBye
	for i, bye := range []crosstable.Outcome{full, full, full, half, half, crosstable.Absent} {
		event.Players[i].Rounds = []crosstable.Entry{{Outcome: bye}}
	}
	// If number 1 took the best opponent, number 2 would be left for the next bracket.
	allowOnly(event, [][2]int{{1, 4}, {1, 5}, {2, 4}, {3, 5}, {2, 6}, {3, 6}}...)
	wantDutch(t, event, 2, "1-5 4-2 3-6")
}

func TestTheExchangeThatBringsInTheBestRankComesFirst(t *testing.T) {
	event := newEvent(12, 5)
	// Numbers 5 and 6 must leave the top half, for either 7 and 10 or 8 and 9.
	allowOnly(event, [][2]int{{1, 5}, {2, 6}, {4, 12}, {3, 9}, {7, 8}, {10, 11}, {3, 7}, {8, 10}, {9, 11}}...)
	wantDutch(t, event, 1, "1-5 6-2 3-9 12-4 7-8 11-10")
}

func TestAForfeitIsNoMeetingButAnUnfinishedGameIs(t *testing.T) {
	event := newEvent(4, 5)
	addRound(event, crosstable.ForfeitLoss, 0, Pair{1, 3}, Pair{4, 2})
	wantDutch(t, event, 2, "1-3 4-2")

	event = newEvent(4, 5)
	addRound(event, crosstable.Pending, 0, Pair{1, 3}, Pair{4, 2})
	wantDutch(t, event, 2, "2-1 3-4")
}

func TestNearestGivesUpColoursThenByesThenMeetings(t *testing.T) {
	colours := newEvent(4, 5)
	addRound(colours, crosstable.Draw, 0, Pair{1, 3}, Pair{2, 4})
	addRound(colours, crosstable.Draw, 0, Pair{1, 4}, Pair{2, 3})

	bye := newEvent(3, 5)
	addRound(bye, crosstable.Draw, 3, Pair{1, 2})
	addRound(bye, crosstable.ForfeitLoss, 2, Pair{3, 1})
	bye.Avoid = [][2]int{{2, 3}}

	meeting := newEvent(2, 5)
	addRound(meeting, crosstable.Draw, 0, Pair{1, 2})
	addRound(meeting, crosstable.Draw, 0, Pair{2, 1})
	meeting.Avoid = [][2]int{{2, 1}}

	cases := []struct {
		event    *crosstable.Table
		boards   string
		breaches []Breach
	}{
		{colours, "2-1 3-4", []Breach{{Colours, []int{2}}, {Colours, []int{4}}}},
		{bye, "3-1 2-0", []Breach{{SecondBye, []int{2}}}},
		{meeting, "1-2", []Breach{{Rematch, []int{1, 2}}, {Avoided, []int{1, 2}}}},
	}
	for _, c := range cases {
		if _, err := Dutch(t.Context(), c.event, 3); !errors.Is(err, ErrNoPairing) {
			t.Errorf("Dutch gives %v where only %s is left", err, c.boards)
		}
		got, breaches, err := Nearest(t.Context(), c.event, 3)
		if err != nil || boardsText(got) != c.boards || !reflect.DeepEqual(breaches, c.breaches) {
			t.Errorf("got %s, %v, %v; want %s, %v", boardsText(got), breaches, err, c.boards, c.breaches)
		}
	}
}

func TestPairingStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Dutch(ctx, newEvent(20, 5), 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

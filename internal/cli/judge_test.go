package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestJudgeAndPerft(t *testing.T) {
	const perpetual = "--fen=4k4/8R/9/9/9/9/9/9/9/3K5 w"
	const mixed = "--fen=3k5/9/9/9/9/9/8R/9/4K4/9 w moves i3i9 d9d8 i9i3 d8d9"
	const twoLaps = "i8i9 e9e8 i9i8 e8e9 i8i9 e9e8 i9i8 e8e9"
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"perft", "3"}, exitSuccess, "79666\n"},
		{[]string{"perft", "--divide", "2"}, exitSuccess, "i3i4: 44\n1920\n"},
		{[]string{"perft", "13"}, exitBadUsage, "from 0 to 12"},
		{[]string{"perft", "--fen", "foobar", "1"}, exitBadInput, "column 1"},
		{[]string{"judge", "H2-E2,", "ｈ９ｇ７"}, exitSuccess, "The game goes on."},
		{[]string{"judge", "--json", perpetual, twoLaps}, exitSuccess, `"legal":[],"result":"0-1","reason":"perpetual-check"`},
		{[]string{"judge", "--json", perpetual + " moves " + twoLaps}, exitSuccess, `"reason":"perpetual-check"`},
		{[]string{"judge", perpetual, twoLaps, "i8i7"}, exitBadInput, "ply 9: i8i7 is illegal: the game is over. Red loses"},
		{[]string{"judge", "--rules=checks-only", perpetual, twoLaps, "i8i9"}, exitBadInput, "ply 9: i8i9 is illegal: it would continue a perpetual check"},
		{[]string{"judge", "--rules=cxa", mixed}, exitSuccess, "Ply 3:    i9i3 threatens mate by i3d3\nPly 4:"},
		{[]string{"judge", "--rules=cxa", "--json", mixed}, exitSuccess, `{"ply":3,"move":"i9i3","class":"mate-threat","proof":["i3d3"]`},
		{[]string{"judge", "--rules=cxa", mixed, "i3i9 d9d8 i9i3 d8d9"}, exitSuccess, "0-1 perpetual-attack"},
		{[]string{"judge", perpetual, twoLaps}, exitSuccess, "0-1 perpetual-check\nRed loses"},
		{[]string{"judge", "h2e2", "b9d8"}, exitBadInput, "ply 2: b9d8 is illegal: the horse's leg is blocked on c9"},
		{[]string{"judge", "h2e2", "h10g8"}, exitBadInput, `ply 2: "h10g8" is not a move`},
		{strings.Fields("judge Pháo 2 bình 5 M8.7 P5.4"), exitSuccess, "rnbakab1r/9/1c4nc1/p1p1C1p1p/9/9/P1P1P1P1P/1C7/9/RNBAKABNR b"},
		{strings.Fields("judge C2=5 H8+7 P5.4"), exitBadInput, "ply 3: P5.4 (e3f3) is illegal"},
		{[]string{"judge", "--rules=nonsense"}, exitBadUsage, "use " + listed(xiangqi.RuleSets(), "or")},
	} {
		var stdout, stderr strings.Builder
		status := run(t.Context(), c.args, &console{out: &stdout, err: &stderr})
		shown, silent := &stdout, &stderr
		if c.status != exitSuccess {
			shown, silent = silent, shown
		}
		if status != c.status || !strings.Contains(shown.String(), c.want) || silent.Len() > 0 {
			t.Errorf("%q: status %d, output %q, errors %q", c.args, status, &stdout, &stderr)
		}
	}
}

func TestJudgeTakesTheMoveLimitFromTheRuleSetUnlessGiven(t *testing.T) {
	for _, set := range xiangqi.RuleSets() {
		own := xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{Set: set}).Rules().MoveLimit
		for _, c := range []struct {
			flags      []string
			quietPlies int
			drawn      bool
		}{
			{nil, own - 1, false},
			{nil, own, true},
			{[]string{"--move-limit=100"}, 99, false},
			{[]string{"--move-limit=100"}, 100, true},
			{[]string{"--move-limit", "7"}, 7, true},
			{[]string{"--move-limit=0"}, own, false},
		} {
			fen := fmt.Sprintf("--fen=4k4/9/9/9/9/9/9/9/8R/3K5 w - - %d 200", c.quietPlies)
			args := append([]string{"judge", "--rules", string(set), fen}, c.flags...)
			if output := outputOf(t, args...); strings.Contains(output, "move-limit") != c.drawn {
				t.Errorf("%q: want drawn %v, got %s", args, c.drawn, output)
			}
		}
	}
}

package xiangqi_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestEveryNamedRuleSetIsListed(t *testing.T) {
	want := []xiangqi.RuleSet{xiangqi.WXF, xiangqi.Casual, xiangqi.ChecksOnly, xiangqi.CXA}
	if got := xiangqi.RuleSets(); !slices.Equal(got, want) {
		t.Errorf("the rule sets are %v, want %v", got, want)
	}
}

func TestRuleSetsAreReadByName(t *testing.T) {
	_, err := xiangqi.ParseRuleSet("odd")
	if err == nil {
		t.Fatal("an unknown name was read")
	}
	for _, set := range xiangqi.RuleSets() {
		if got, err := xiangqi.ParseRuleSet(strings.ToUpper(string(set))); got != set || err != nil {
			t.Errorf("%s is read as %q: %v", set, got, err)
		}
		if !strings.Contains(err.Error(), string(set)) {
			t.Errorf("%s is not offered: %v", set, err)
		}
	}
}

func TestRulesFillInTheirDefaults(t *testing.T) {
	for given, want := range map[xiangqi.Rules]xiangqi.Rules{
		{}:                                   {Set: xiangqi.WXF, MoveLimit: 100},
		{Set: "odd", MoveLimit: -1}:          {Set: xiangqi.WXF, MoveLimit: -1},
		{Set: xiangqi.Casual}:                {Set: xiangqi.Casual, MoveLimit: 100},
		{Set: xiangqi.Casual, MoveLimit: 60}: {Set: xiangqi.Casual, MoveLimit: 60},
		{Set: xiangqi.ChecksOnly}:            {Set: xiangqi.ChecksOnly, MoveLimit: 100},
		{Set: xiangqi.CXA}:                   {Set: xiangqi.CXA, MoveLimit: 120},
	} {
		if got := xiangqi.NewGame(xiangqi.Start(), given).Rules(); got != want {
			t.Errorf("%+v became %+v, want %+v", given, got, want)
		}
	}
}

func TestEveryRuleSetStopsAPerpetualCheck(t *testing.T) {
	for _, set := range xiangqi.RuleSets() {
		game := playedGame(t, set, checkStart, "")
		isRefused := func(move xiangqi.Move) bool { return game.Play(move) != nil }
		if !slices.ContainsFunc(mustMoves(t, strings.Repeat(checkLap, 4)), isRefused) {
			t.Errorf("%s lets the checks go on", set)
		}
	}
}

func TestEveryRuleSetWarnsOfTheVerdictThatItGives(t *testing.T) {
	for _, set := range xiangqi.RuleSets() {
		for fen, lap := range map[string]string{checkStart: checkLap, chaseStart: chaseLap, xiangqi.StartFEN: idleLap} {
			game := playedGame(t, set, fen, lap)
			warning := game.Warning()
			if verdict := mustPlay(t, game, lap).Verdict(); warning.Result != verdict.Result || warning.Reason != verdict.Reason {
				t.Errorf("%s warns %q, then rules %q", set, warning, verdict)
			}
		}
	}
}

package xiangqi_test

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type sharedRepetition struct {
	ID, FEN, Moves string
	Verdict        string
	// ByRules is the verdict of a disputed case under our reading of the rules.
	ByRules string `json:"by_rules_md"`
}

func TestSharedRepetitions(t *testing.T) {
	results := map[string]xiangqi.Result{"red-wins": xiangqi.RedWins, "black-wins": xiangqi.BlackWins, "draw": xiangqi.Draw}
	cases := readShared[sharedRepetition](t, "rules/repetition.jsonl")
	for _, c := range append(cases, readShared[sharedRepetition](t, "rules/disputed.jsonl")...) {
		for _, view := range symmetries {
			t.Run(c.ID+"/"+view.name, func(t *testing.T) {
				verdict := playedGame(t, xiangqi.WXF, view.fen(t, c.FEN), view.moves(t, c.Moves)).Verdict()
				if want := view.result(results[c.Verdict+c.ByRules]); verdict.Result != want {
					t.Errorf("%v, want %v", verdict, want)
				}
			})
		}
	}
}

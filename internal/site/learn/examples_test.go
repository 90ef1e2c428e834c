package learn

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// The captions on the rules page describe these outcomes in words.
func TestExamplesShowWhatTheirCaptionsSay(t *testing.T) {
	tests := []struct{ example, from, destinations, refusals string }{
		{"general", "e2", "e1 d2 f2", "e3:outside-palace"},
		{"advisor", "d2", "e1", "c1:outside-palace c3:outside-palace e3:outside-palace"},
		{"elephant", "c4", "a2 e2", "a6:across-river e6:across-river"},
		{"elephant-eye", "e2", "c0 g0 c4", "g4:elephant-eye"},
		{"horse", "e4", "d2 f2 c3 g3 c5 g5", "d6:horse-leg f6:horse-leg"},
		{"horse", "e5", "e4", "d5:soldier-sideways f5:soldier-sideways e6:soldier-backward"},
		{"chariot", "c2", "c0 c1 a2 b2 d2 e2 f2 c3 c4", "i2:blocked"},
		{"cannon", "e2", "e0 e1 c2 d2 e3 e6", "b2:no-screen i2:many-screens"},
		{"soldier", "c3", "c4", "c2:soldier-backward b3:soldier-sideways d3:soldier-sideways"},
		{"soldier", "e6", "d6 f6 e7", "e5:soldier-backward"},
		{"soldier", "h9", "g9 i9", "h8:soldier-backward"},
		{"check", "e0", "d0 f0", "e1:still-in-check"},
		{"facing", "e1", "", "d0:facing-generals f0:facing-generals d2:facing-generals f2:facing-generals"},
	}
	for _, test := range tests {
		sight := Look(Examples()[test.example].Position, squares(test.from)[0])
		var refusals []string
		for _, refusal := range sight.Refusals {
			refusals = append(refusals, fmt.Sprintf("%v:%s", refusal.Move.To, string(refusal.Cause)))
		}
		if !slices.Equal(sight.Destinations, squares(test.destinations)) || strings.Join(refusals, " ") != test.refusals {
			t.Errorf("%s, %s: goes to %v and is refused %v", test.example, test.from, sight.Destinations, refusals)
		}
	}
}

func TestAdvisorHasFivePointsAndElephantSeven(t *testing.T) {
	for name, want := range map[string]string{"advisor": "d0 f0 e1 d2 f2", "elephant": "c0 g0 a2 e2 i2 c4 g4"} {
		example := Examples()[name]
		if got := Reach(example.Position, example.Focus[0]); !slices.Equal(got, squares(want)) {
			t.Errorf("the %s reaches %v, want %s", name, got, want)
		}
	}
}

func TestExamplesEndAsTheirNamesSay(t *testing.T) {
	for name, want := range map[string]xiangqi.Result{
		"checkmate":       xiangqi.RedWins,
		"stalemate":       xiangqi.RedWins,
		"perpetual-check": xiangqi.BlackWins,
		"perpetual-chase": xiangqi.BlackWins,
		"repetition":      xiangqi.Draw,
	} {
		example := Examples()[name]
		game := xiangqi.NewGame(example.Position, xiangqi.Rules{})
		for _, move := range example.Replay {
			if err := game.Play(move); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
		}
		if verdict := game.Verdict(); verdict.Result != want || string(verdict.Reason) != name {
			t.Errorf("%s ends with %v", name, verdict)
		}
	}
}

func TestTheRulebooksDifferAsTheCaptionsSay(t *testing.T) {
	// The threats are those of Red's two moves. All of Black's are idle.
	tests := []struct {
		example      string
		reason       xiangqi.Reason
		world, china string
	}{
		{"check-and-mate-threat", xiangqi.PerpetualAttack, "check f6f9, idle", "check f6f9, mate-threat h6h9"},
		{"two-victims", xiangqi.PerpetualChase, "chase b4b6, chase h4h6", "chase b4b6, chase h4h6"},
		{"outnumbered", xiangqi.PerpetualChase, "idle, idle", "chase b4b7, chase h4h7"},
	}
	for _, test := range tests {
		example := Examples()[test.example]
		judge := func(set xiangqi.RuleSet) (verdict xiangqi.Verdict, threats string) {
			game := xiangqi.NewGame(example.Position, xiangqi.Rules{Set: set})
			for _, move := range example.Replay {
				if err := game.Play(move); err != nil {
					t.Fatalf("%s: %v", test.example, err)
				}
			}
			verdict = game.Verdict()
			var red []string
			for _, move := range verdict.Cycle[:4] {
				threat := string(move.Class)
				if len(move.Proof) > 0 {
					threat += " " + move.Proof[0].String()
				}
				if move.Ply%2 == 1 {
					red = append(red, threat)
				} else if move.Class != xiangqi.IdleMove {
					t.Errorf("%s under %s: Black's %v", test.example, set, move)
				}
			}
			return verdict, strings.Join(red, ", ")
		}
		if verdict, threats := judge(xiangqi.WXF); !example.Disputed || verdict.Result != xiangqi.Draw || threats != test.world {
			t.Errorf("%s under wxf: %s. %v", test.example, threats, verdict)
		}
		if verdict, threats := judge(xiangqi.CXA); verdict.Result != xiangqi.BlackWins || verdict.Reason != test.reason || threats != test.china {
			t.Errorf("%s under cxa: %s. %v", test.example, threats, verdict)
		}
	}
}

func TestCroppingHidesNoMoveOfThePiecesInFocus(t *testing.T) {
	for name, example := range Examples() {
		var shown []xiangqi.Square
		for _, from := range example.Focus {
			sight := Look(example.Position, from)
			shown = append(shown, sight.Destinations...)
			for _, refusal := range sight.Refusals {
				shown = append(shown, refusal.Move.To)
			}
		}
		for _, move := range example.Replay {
			shown = append(shown, move.From, move.To)
		}
		for _, square := range shown {
			if square.Rank() < example.LowRank || square.Rank() > example.HighRank {
				t.Errorf("%s hides %v", name, square)
			}
		}
	}
}

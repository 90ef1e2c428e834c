package xiangqi_test

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestEndsOfTheGame(t *testing.T) {
	for _, c := range []struct {
		name, fen, moves string
		result           xiangqi.Result
		reason           xiangqi.Reason
	}{
		{"checkmate", "4k4/R8/8R/9/9/9/9/9/9/3K5 w", "i7i9", xiangqi.RedWins, xiangqi.Checkmate},
		{"stalemate loses", "3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1a8", xiangqi.RedWins, xiangqi.Stalemate},
		{"move limit", "4k4/9/9/9/9/9/9/9/R8/3K5 w - - 99 80", "a1a2", xiangqi.Draw, xiangqi.MoveLimit},
		{"one ply before the limit", "4k4/9/9/9/9/9/9/9/R8/3K5 w - - 98 80", "a1a2", xiangqi.Ongoing, ""},
		{"a soldier does not reset the count", "4k4/9/9/9/9/9/P8/9/9/3K5 w - - 99 80", "a3a4", xiangqi.Draw, xiangqi.MoveLimit},
		{"a capture resets the count", "4k4/9/9/p8/9/9/9/9/R8/3K5 w - - 99 80", "a1a6", xiangqi.Ongoing, ""},
		{"mate comes before the limit", "4k4/R8/8R/9/9/9/9/9/9/3K5 w - - 99 80", "i7i9", xiangqi.RedWins, xiangqi.Checkmate},

		{"no attackers", "2bak4/9/9/9/9/9/9/9/9/3K1AB2 w", "", xiangqi.Draw, xiangqi.DeadPosition},
		{"a cannon and no advisors", "2b1k4/9/9/9/9/9/9/C8/9/3K2B2 w", "", xiangqi.Draw, xiangqi.DeadPosition},
		{"a lone cannon against one advisor", "2b1ka3/9/9/9/9/9/9/C8/9/3K5 w", "", xiangqi.Draw, xiangqi.DeadPosition},
		{"a cannon each", "4k4/c8/9/9/9/9/9/1C7/9/3K5 w", "", xiangqi.Draw, xiangqi.DeadPosition},
		{"a last-rank soldier", "P3k4/9/9/9/9/9/9/9/9/3K5 w", "", xiangqi.Draw, xiangqi.DeadPosition},
		{"a soldier reaches the last rank", "4k4/P8/9/9/9/9/9/9/9/3K5 w", "a8a9", xiangqi.Draw, xiangqi.DeadPosition},
		{"a last-rank soldier against an advisor", "P3ka3/9/9/9/9/9/9/9/9/3K5 w", "", xiangqi.Ongoing, ""},
		{"a lone horse", "3k5/9/9/9/9/9/4N4/9/9/4K4 w", "", xiangqi.Ongoing, ""},
		{"a lone soldier", "4k4/P8/9/9/9/9/9/9/9/3K5 w", "", xiangqi.Ongoing, ""},
		{"cannon and advisor", "4k4/9/9/9/9/9/9/C8/9/3K1A3 w", "", xiangqi.Ongoing, ""},
		{"a cannon against two advisors", "3aka3/9/9/9/9/9/9/C8/9/3K5 w", "", xiangqi.Ongoing, ""},
		{"cannon and elephant against an advisor", "4ka3/9/9/9/9/9/9/C8/9/3K2B2 w", "", xiangqi.Ongoing, ""},
		{"a cannon against cannon and elephant", "2b1k4/c8/9/9/9/9/9/1C7/9/3K5 w", "", xiangqi.Ongoing, ""},
		{"two cannons", "4k4/9/9/9/9/9/9/CC7/9/3K5 w", "", xiangqi.Ongoing, ""},
	} {
		for _, set := range xiangqi.RuleSets() {
			for _, view := range symmetries {
				game := xiangqi.NewGame(mustPosition(t, view.fen(t, c.fen)), xiangqi.Rules{Set: set, MoveLimit: 100})
				verdict := mustPlay(t, game, view.moves(t, c.moves)).Verdict()
				if verdict.Result != view.result(c.result) || verdict.Reason != c.reason {
					t.Errorf("%s (%s, %s): %v", c.name, set, view.name, verdict)
				}
			}
		}
	}
}

func TestChecksBeyondTenDoNotCountTowardsTheLimit(t *testing.T) {
	// Twelve checks and their replies, with no position standing three times.
	const checks = "i8i9 e9e8 i9i8 e8e7 i8i7 e7e8 i7i8 e8e9 i8h8 e9f9 " +
		"h8h9 f9f8 h9h8 f8f7 h8h7 f7f8 h7h8 f8f9 h8g8 f9e9 " +
		"g8g9 e9e8 g9g8 e8e7 g8g7 e7e8 g7g8 e8e9"
	game := xiangqi.NewGame(mustPosition(t, checkStart), xiangqi.Rules{MoveLimit: 26})
	mustPlay(t, game, checks+" d0d1")
	if verdict := game.Verdict(); verdict.Result != xiangqi.Ongoing {
		t.Fatalf("after 29 plies, of which 4 do not count: %v", verdict)
	}
	if verdict := mustPlay(t, game, "e9f9").Verdict(); verdict.Reason != xiangqi.MoveLimit {
		t.Errorf("after 26 counted plies: %v", verdict)
	}
}

func TestMoveLimitNamesThePliesSinceTheCapture(t *testing.T) {
	game := xiangqi.NewGame(mustPosition(t, chaseStart), xiangqi.Rules{MoveLimit: 3})
	verdict := mustPlay(t, game, "b0a0 e9e8 a0a6 e8e9 a6a5 e9f9").Verdict()
	if verdict.Reason != xiangqi.MoveLimit || verdict.FirstPly != 4 || verdict.LastPly != 6 {
		t.Errorf("%+v, want the move limit from ply 4 to ply 6", verdict)
	}
}

func TestMoveLimitCanBeLifted(t *testing.T) {
	game := xiangqi.NewGame(mustPosition(t, checkStart+" - - 500 300"), xiangqi.Rules{MoveLimit: -1})
	if verdict := game.Verdict(); verdict.Result != xiangqi.Ongoing {
		t.Error(verdict)
	}
}

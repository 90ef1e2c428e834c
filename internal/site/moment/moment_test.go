package moment

import (
	"sort"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/review"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// lineWorth returns a line that gives its mover so many percent of winning chances.
func lineWorth(percent int) review.Line {
	const reach = 5000
	found := sort.Search(2*reach, func(i int) bool {
		return review.Line{Centipawns: i - reach}.Chance() >= float64(percent)/100
	})
	return review.Line{Centipawns: found - reach}
}

func TestFind(t *testing.T) {
	tests := []struct {
		name    string
		loser   xiangqi.Color
		reason  xiangqi.Reason
		chances []int // the loser's, at the start and after each ply
		want    Moment
	}{
		{"one blunder", xiangqi.Red, xiangqi.Checkmate, []int{50, 50, 50, 5, 5}, Moment{Decided, 2}},
		{"Black's blunder", xiangqi.Black, game.ByResignation, []int{50, 50, 5}, Moment{Decided, 1}},
		{"a greater blunder went unpunished", xiangqi.Red, xiangqi.Checkmate, []int{55, 2, 45, 20, 20, 10, 10}, Moment{Decided, 2}},
		{"a win was thrown away first", xiangqi.Red, xiangqi.Checkmate, []int{99, 45, 45, 10, 10}, Moment{Decided, 2}},
		{"a later slip in a bad position", xiangqi.Red, xiangqi.Checkmate, []int{50, 20, 20, 1, 1}, Moment{Decided, 0}},
		{"small steps", xiangqi.Red, xiangqi.Checkmate, []int{50, 41, 41, 29, 29, 20, 20}, Moment{Gradual, 2}},
		{"lost from the start", xiangqi.Red, xiangqi.Checkmate, []int{5, 3, 3, 1, 1}, Moment{Gradual, NoPly}},
		{"on time in a level position", xiangqi.Red, game.ByTimeout, []int{50, 48, 48}, Moment{OnTime, NoPly}},
		{"on time after a missed win", xiangqi.Red, game.ByTimeout, []int{90, 50, 50}, Moment{OnTime, 0}},
		{"on time in a lost position", xiangqi.Red, game.ByTimeout, []int{50, 5, 5}, Moment{Decided, 0}},
		{"resigned when ahead", xiangqi.Red, game.ByResignation, []int{50, 50, 90, 90}, Moment{Early, NoPly}},
		{"resigned without a move", xiangqi.Black, game.ByResignation, []int{50, 50}, Moment{Early, NoPly}},
	}
	for _, test := range tests {
		played := &game.State{Terms: game.Standard(), Reason: test.reason}
		var findings []review.Finding
		for ply, after := range test.chances[1:] {
			before := test.chances[ply]
			if played.Turn() != test.loser {
				before, after = 100-before, 100-after
			}
			findings = append(findings, review.Finding{Best: lineWorth(before), Played: lineWorth(after)})
			played.Moves = append(played.Moves, xiangqi.Move{})
		}
		if got := Find(played, test.loser, findings); got != test.want {
			t.Errorf("%s: got %+v, want %+v", test.name, got, test.want)
		}
	}
}

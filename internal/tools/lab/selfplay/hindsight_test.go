package selfplay

import (
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestHindsightLeansTowardsWhatFollowed(t *testing.T) {
	level := make([]int, 30)
	if drawn := withHindsight(level, xiangqi.Draw); !slices.Equal(drawn, level) {
		t.Errorf("a level draw: %v", drawn)
	}
	won, lost := withHindsight(level, xiangqi.RedWins), withHindsight(level, xiangqi.BlackWins)
	// The last ply expects 0.5 + 0.5 × 0.9 × 0.5 = 0.725, which is 291 centipawns.
	if !slices.IsSorted(won) || won[0] <= 0 || won[29] != 291 || lost[29] != -291 {
		t.Errorf("a win: %v\na loss: %v", won, lost)
	}
	if mate := withHindsight([]int{30_000}, xiangqi.RedWins); mate[0] != maxSampleScore {
		t.Errorf("a mate: %v", mate)
	}
}

package glicko

import (
	"math"
	"math/rand/v2"
	"testing"
)

// The figures are those of Glickman's worked example. He rounds at each step,
// which moves the rating by a hundredth.
func TestGlickmansExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.Update(
		Outcome{Rating{Value: 1400, Deviation: 30}, 1},
		Outcome{Rating{Value: 1550, Deviation: 100}, 0},
		Outcome{Rating{Value: 1700, Deviation: 300}, 0},
	)
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.005 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v, want 1464.06, 151.52 and 0.05999", got)
	}
}

func TestIdlenessAddsOnlyDoubt(t *testing.T) {
	settled := Rating{1800, 50, 0.06}
	got := settled.Update()
	if got.Value != 1800 || got.Volatility != 0.06 || math.Abs(got.Deviation-51.075) > 0.001 {
		t.Errorf("after one idle period: %+v", got)
	}
	if got := settled.Idle(1e6).Deviation; got != startDeviation {
		t.Errorf("the deviation grew to %v, not to a newcomer's", got)
	}
	if got := settled.Idle(-1); got != settled {
		t.Errorf("a clock that was set back changed the rating to %+v", got)
	}
}

func TestAnyGameMovesTheRatingItsWay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anyone := func() Rating {
		return Rating{random.Float64() * 3500, 30 + random.Float64()*320, 0.02 + random.Float64()*0.08}
	}
	for range 5000 {
		player, opponent := anyone(), anyone()
		won, drawn, lost := player.Update(Outcome{opponent, 1}), player.Update(Outcome{opponent, 0.5}), player.Update(Outcome{opponent, 0})
		ordered := lost.Value < player.Value && player.Value < won.Value && lost.Value < drawn.Value && drawn.Value < won.Value
		if !ordered || !(won.Deviation > 0 && won.Deviation <= startDeviation) || !(lost.Volatility <= maxVolatility) {
			t.Fatalf("%+v against %+v: won %+v, drawn %+v, lost %+v", player, opponent, won, drawn, lost)
		}
	}
}

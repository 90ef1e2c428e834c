package match

import (
	"math"
	"math/rand/v2"
	"testing"
)

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }

func TestElo(t *testing.T) {
	// The mean is 3/4 and the variance 1/32, so the score is 0.75 ± 0.03465.
	estimate, low, high := pentanomial{0, 0, 25, 50, 25}.elo()
	if !near(estimate, 190.85, 0.01) || !near(low, 160.1, 0.1) || !near(high, 224.6, 0.1) {
		t.Errorf("got %.2f from %.2f to %.2f", estimate, low, high)
	}
	if estimate, _, _ := (pentanomial{0, 0, 0, 0, 9}).elo(); !math.IsInf(estimate, 1) {
		t.Errorf("a clean sweep is worth %v", estimate)
	}
}

func TestLLRAgreesWithTheNormalApproximationOnManyPairs(t *testing.T) {
	p := pentanomial{200, 2300, 5000, 2500, 230}
	mean, standardError := p.score()
	s0, s1 := scoreOfElo(0), scoreOfElo(5)
	want := (s1 - s0) * (2*mean - s0 - s1) / (2 * standardError * standardError)
	if got := (SPRT{0, 5}).llr(p); !near(got, want, 0.02) {
		t.Errorf("got %.3f, want %.3f", got, want)
	}
}

func TestSPRTWaitsThroughAFewIdenticalPairs(t *testing.T) {
	for _, p := range []pentanomial{{}, {0, 0, 0, 0, 5}, {0, 0, 5, 0, 0}, {5, 0, 0, 0, 0}} {
		if got := (SPRT{0, 10}).decision(p); got != "" {
			t.Errorf("%v decided for %s", p, got)
		}
	}
}

func TestSPRTErrsAboutOnceInTwenty(t *testing.T) {
	const runs = 100
	test := SPRT{0, 100}
	random := rand.New(rand.NewPCG(1, 2))
	for truth, elo := range map[string]float64{"H0": test.Elo0, "H1": test.Elo1} {
		wrong := 0
		for range runs {
			var p pentanomial
			for test.decision(p) == "" {
				halfPoints := 0
				for range 4 {
					if random.Float64() < scoreOfElo(elo) {
						halfPoints++
					}
				}
				p[halfPoints]++
			}
			if test.decision(p) != truth {
				wrong++
			}
		}
		if wrong > runs/10 {
			t.Errorf("%s was rejected in %d of %d runs", truth, wrong, runs)
		}
	}
}

func TestSPRTBounds(t *testing.T) {
	var s SPRT
	if err := s.UnmarshalText([]byte("-5, 2.5")); err != nil || s != (SPRT{-5, 2.5}) {
		t.Errorf("got %v, %v", s, err)
	}
	for _, text := range []string{"", "5", "5,5", "10,0", "0,NaN", "0,1e9"} {
		if s.UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

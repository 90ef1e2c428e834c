package search

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/one"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func taskAt(t *testing.T, fen string) Task {
	t.Helper()
	game, err := xiangqi.ParseGame(fen, xiangqi.Rules{})
	if err != nil {
		t.Fatal(err)
	}
	return NewTask(game, game.LegalMoves())
}

func TestExchangeValues(t *testing.T) {
	horse, chariot, soldier := kindValues[board.Horse], kindValues[board.Chariot], kindValues[board.Soldier]
	for _, c := range []struct {
		name, fen string
		want      int
	}{
		{"a loose horse", "4k4/9/9/n8/9/9/9/R8/9/3K5 w", horse},
		{"a protected horse", "r3k4/9/9/n8/9/9/9/R8/9/3K5 w", horse - chariot},
		{"a cannon with no screen protects nothing", "c3k4/9/9/n8/9/9/9/R8/9/3K5 w", horse},
		{"a cannon with a screen protects", "c3k4/9/b8/n8/9/9/9/R8/9/3K5 w", horse - chariot},
		{"the capturer was the cannon's screen", "4k4/9/9/n8/9/9/9/R8/c8/3K5 w", horse},
		{"the capturer was the second screen", "4k4/9/9/n8/9/9/9/R8/N8/c2K5 w", horse - chariot},
		{"a chariot backs up another", "r3k4/9/9/p8/9/9/9/R8/R8/3K5 w", soldier},
	} {
		p := taskAt(t, c.fen).Position
		capture := board.NewMove(board.NewSquare(0, 2), board.NewSquare(0, 6))
		if !seeAtLeast(&p, capture, c.want) || seeAtLeast(&p, capture, c.want+1) {
			t.Errorf("%s: the exchange is not worth exactly %d", c.name, c.want)
		}
	}
}

func TestSkippingQuietMovesKeepsTheListedChecks(t *testing.T) {
	w := workerAt(t, "4k4/9/9/9/9/9/9/R8/9/3K5 w")
	var mp picker
	mp.start(board.NoMove, board.NoMove, false)
	checks := one.If(w.position.GivesCheck(mp.next(w, 0)))
	mp.skipQuiets = true
	for m := mp.next(w, 0); m != board.NoMove; m = mp.next(w, 0) {
		if checks++; !w.position.GivesCheck(m) {
			t.Errorf("%v does not check", m)
		}
	}
	if checks != 2 {
		t.Errorf("%d checks, want the chariot's two", checks)
	}
}

func TestTableKeepsWhatItIsGiven(t *testing.T) {
	const key = 0x123456789abcdef1
	table, move := newTable(1), board.NewMove(89, 80)
	table.store(key, move, -Mate+3, MaxDepth, lowerBound, true)
	e := table.probe(key)
	if e.move() != move || e.score() != -Mate+3 || e.depth() != MaxDepth || e.bound() != lowerBound || !e.wasPV() {
		t.Errorf("the entry is %#x", e)
	}
	if other := table.probe(key + 1); other != 0 {
		t.Errorf("another key finds %#x", other)
	}
}

func TestBudgetNeverSpendsTheWholeClock(t *testing.T) {
	const overhead = 10 * time.Millisecond
	for _, remaining := range []time.Duration{time.Millisecond, 50 * time.Millisecond, time.Second, time.Hour} {
		for _, increment := range []time.Duration{0, time.Minute} {
			for _, movesToGo := range []int{0, 1, 40} {
				soft, hard := Budget(remaining, increment, overhead, movesToGo)
				if soft <= 0 || soft > hard || hard > remaining*3/5 {
					t.Errorf("%v + %v with %d to go: soft %v, hard %v", remaining, increment, movesToGo, soft, hard)
				}
			}
		}
	}
}

func TestTheOutlookMissesNoCheck(t *testing.T) {
	random, checks := rand.New(rand.NewPCG(1, 2)), 0
	for range 40 {
		p := taskAt(t, xiangqi.StartFEN).Position
		for range 200 {
			var sets board.MoveSets
			var o outlook
			p.Generate(&sets)
			o.survey(&p)
			moves := sets.Append(nil)
			for _, m := range moves {
				checks += one.If(p.GivesCheck(m))
				if p.GivesCheck(m) && !o.mayCheck(&p, m) {
					t.Fatalf("it misses %#x", m)
				}
			}
			if len(moves) == 0 {
				break
			}
			p.Make(moves[random.IntN(len(moves))])
		}
	}
	if checks < 1000 {
		t.Errorf("only %d checks came up", checks)
	}
}

func TestEveryConstantHasAValue(t *testing.T) {
	for name, value := range Constants() {
		if *value <= 0 {
			t.Errorf("%s is %d", name, *value)
		}
	}
}

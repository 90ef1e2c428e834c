package pairing

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
)

// past is a player's earlier rounds, worked out apart from the code under test.
type past struct {
	score   float64
	colours string // as in "rrb"
	met     map[int]int
	hadBye  bool
}

// judge applies the absolute criteria to a round's pairings.
type judge struct {
	table *crosstable.Table
	round int
	pasts map[int]past
}

func newJudge(t *crosstable.Table, round int) judge {
	j := judge{t, round, map[int]past{}}
	for i, player := range t.Players {
		p := past{met: map[int]int{}}
		for _, entry := range player.Rounds[:round-1] {
			p.score += t.Points.For(entry.Outcome)
			switch entry.Outcome {
			case crosstable.Win, crosstable.Draw, crosstable.Loss:
				p.colours += entry.Side.String()[:1]
				p.met[entry.Opponent]++
			case crosstable.PairingBye, crosstable.FullBye, crosstable.ForfeitWin:
				p.hadBye = true
			}
		}
		j.pasts[i+1] = p
	}
	return j
}

// mustNotHave reports whether a player has had one colour too often to have it again.
func (p past) mustNotHave(colour string) bool {
	excess := 2*strings.Count(p.colours, colour) - len(p.colours)
	return excess >= 2 || excess > -2 && strings.HasSuffix(p.colours, colour+colour)
}

// harm is what a pairing breaks, worst first: meetings, second byes and colours.
type harm [3]int

func (j judge) board(red, black int) (h harm) {
	r, b := j.pasts[red], j.pasts[black]
	h[0] = r.met[black]
	if slices.Contains(j.table.Avoid, [2]int{red, black}) || slices.Contains(j.table.Avoid, [2]int{black, red}) {
		h[0]++
	}
	leaders := j.round == j.table.Rounds && max(r.score, b.score) > float64(j.round-1)*j.table.Points.Win/2
	if !leaders {
		h[2] = count(r.mustNotHave("r")) + count(b.mustNotHave("b"))
	}
	return h
}

func (h harm) plus(other harm) harm { return harm{h[0] + other[0], h[1] + other[1], h[2] + other[2]} }

func (j judge) harm(r Round) harm {
	h := harm{1: count(j.pasts[r.Bye].hadBye)}
	for _, board := range r.Boards {
		h = h.plus(j.board(board.Red, board.Black))
	}
	return h
}

func lesser(a, b harm) harm {
	if slices.Compare(a[:], b[:]) < 0 {
		return a
	}
	return b
}

// least tries every pairing of an even number of players, where 0 is the bye.
func (j judge) least(players []int) harm {
	if len(players) == 0 {
		return harm{}
	}
	best := harm{1 << 20}
	first := players[0]
	for i, second := range players[1:] {
		own := lesser(j.board(first, second), j.board(second, first))
		if second == 0 {
			own = j.harm(Round{Bye: first})
		}
		best = lesser(best, own.plus(j.least(slices.Concat(players[1:i+1], players[i+2:]))))
	}
	return best
}

// seated returns everybody in a round, in order of their numbers.
func seated(r Round) []int {
	var numbers []int
	for _, board := range r.Boards {
		numbers = append(numbers, board.Red, board.Black)
	}
	if r.Bye != 0 {
		numbers = append(numbers, r.Bye)
	}
	slices.Sort(numbers)
	return numbers
}

// checkRound compares Dutch and Nearest with the judge, and returns their pairing.
func checkRound(t *testing.T, seed uint64, j judge, present []int) (paired Round, legal bool) {
	t.Helper()
	paired, breaches, err := Nearest(t.Context(), j.table, j.round)
	if err != nil || !slices.Equal(seated(paired), present) {
		t.Fatalf("seed %d, round %d: got %v, %v for the players %v", seed, j.round, paired, err, present)
	}
	got := j.harm(paired)
	legal = got == harm{}
	if legal != (len(breaches) == 0) {
		t.Fatalf("seed %d, round %d: the harm is %v, but the breaches are %v", seed, j.round, got, breaches)
	}
	if len(present) <= 8 {
		if want := j.least(append(present, make([]int, len(present)%2)...)); got != want {
			t.Fatalf("seed %d, round %d: the harm is %v, but %v is possible", seed, j.round, got, want)
		}
	}

	strict, err := Dutch(t.Context(), j.table, j.round)
	if legal && !reflect.DeepEqual(strict, paired) || legal == errors.Is(err, ErrNoPairing) {
		t.Fatalf("seed %d, round %d: Dutch gives %v, %v, and Nearest %v", seed, j.round, strict, err, paired)
	}
	return paired, legal
}

func TestRandomEventsKeepTheAbsoluteCriteriaWheneverTheyCan(t *testing.T) {
	verdicts := map[bool]int{}
	for seed := range uint64(300) {
		size := rand.New(rand.NewPCG(seed, 4))
		players := 2 + size.IntN(7)
		if seed%5 == 0 {
			players = 9 + size.IntN(30)
		}
		e := newRandomEvent(seed, players, 3+size.IntN(7))
		for round := 1; round <= e.Rounds; round++ {
			present := e.open()
			j := newJudge(&e.Table, round)
			paired, legal := checkRound(t, seed, j, present)
			verdicts[legal]++

			if seed%2 == 0 && e.IntN(2) == 0 {
				paired = e.pairByLot(present)
				if breaches := Check(&e.Table, round, paired); (len(breaches) == 0) != (j.harm(paired) == harm{}) {
					t.Fatalf("seed %d, round %d: Check finds %v, but the harm is %v", seed, round, breaches, j.harm(paired))
				}
			}
			e.play(round, paired)
		}
	}
	if verdicts[true] < 500 || verdicts[false] < 100 {
		t.Errorf("the events are too one-sided to show much: %v", verdicts)
	}
}

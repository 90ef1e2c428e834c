package pairing

import (
	"fmt"
	"strings"
	"testing"
)

func TestBergerTables(t *testing.T) {
	cases := map[int][]string{
		6: {
			"{[{1 6} {2 5} {3 4}] 0}", "{[{6 4} {5 3} {1 2}] 0}", "{[{2 6} {3 1} {4 5}] 0}",
			"{[{6 5} {1 4} {2 3}] 0}", "{[{3 6} {4 2} {5 1}] 0}", "{[] 0}",
		},
		3: {"{[{2 3}] 1}", "{[{1 2}] 3}", "{[{3 1}] 2}"},
		2: {"{[{1 2}] 0}"},
		1: {"{[] 0}"},
	}
	for players, rounds := range cases {
		for i, want := range rounds {
			if got := fmt.Sprint(Berger(players, i+1, false)); got != want {
				t.Errorf("%d players, round %d: got %s, want %s", players, i+1, got, want)
			}
		}
	}
}

func TestARoundRobinHasEveryGameOnceAndFairColours(t *testing.T) {
	for players := 2; players <= 31; players++ {
		for cycles := 1; cycles <= 2; cycles++ {
			double := cycles == 2
			games, colours := map[Pair]bool{}, make([]string, players+1)
			for round := 1; round <= BergerRounds(players, double); round++ {
				table := Berger(players, round, double)
				for i, number := range seated(table) {
					if number != i+1 || len(seated(table)) != players {
						t.Fatalf("%d players, round %d: got %v", players, round, table)
					}
				}
				for _, board := range table.Boards {
					if games[board] || !double && games[board.reversed()] {
						t.Errorf("%d players meet again in %v", players, board)
					}
					games[board] = true
					colours[board.Red] += "r"
					colours[board.Black] += "b"
				}
			}

			for number, had := range colours[1:] {
				thrice := strings.Contains(had, "rrr") || strings.Contains(had, "bbb")
				if len(had) != cycles*(players-1) || thrice || abs(2*strings.Count(had, "r")-len(had)) > 1 {
					t.Errorf("%d players, %d cycles: number %d has the colours %s", players, cycles, number+1, had)
				}
			}
		}
	}
}

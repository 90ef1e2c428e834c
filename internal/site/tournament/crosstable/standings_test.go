package crosstable

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// tableOf reads one line for each player, with a word for each round: "3r1" is a win
// as Red against number 3, "3b?" is unfinished, "H" is a bye, and "." is no entry.
func tableOf(rounds int, lines ...string) *Table {
	outcomes := map[byte]Outcome{
		'1': Win, '=': Draw, '0': Loss, '+': ForfeitWin, '-': ForfeitLoss, '?': Pending,
		'U': PairingBye, 'F': FullBye, 'H': HalfBye, 'Z': Absent,
	}
	t := &Table{Rounds: rounds, Points: XiangqiPoints()}
	for _, line := range lines {
		var player Player
		for word := range strings.FieldsSeq(line) {
			entry := Entry{Outcome: outcomes[word[len(word)-1]]}
			if len(word) > 1 {
				entry.Opponent = int(word[0] - '0')
			}
			if strings.Contains(word, "b") {
				entry.Side = xiangqi.Black
			}
			player.Rounds = append(player.Rounds, entry)
		}
		t.Players = append(t.Players, player)
	}
	return t
}

// untidy has every kind of unplayed round. The points are 5, 3, 3, 4, 2 and 2.
func untidy(rule Unplayed) *Table {
	t := tableOf(5,
		"4r1 2b= 3r1",
		"5b1 1r= 4b-",
		"U   H   1b0 F",
		"1b0 5r1 2r+",
		"2r0 4b0 F",
		".   U   Z",
	)
	t.Unplayed = rule
	return t
}

func wantStandings(t *testing.T, table *Table, order []TieBreak, want string) {
	t.Helper()
	var lines []string
	for _, s := range table.Standings(order) {
		lines = append(lines, fmt.Sprintf("%d. #%d %v %v", s.Rank, s.Number, s.Points, s.TieBreaks))
	}
	if got := strings.Join(lines, ", "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func wantParts(t *testing.T, table *Table, number int, tieBreak TieBreak, want ...Part) {
	t.Helper()
	if got := table.Explain(number, []TieBreak{tieBreak})[0].Parts; !slices.Equal(got, want) {
		t.Errorf("%s of %d: got %v, want %v", tieBreak, number, got, want)
	}
}

func TestEveryTieBreak(t *testing.T) {
	cases := []struct {
		rule     Unplayed
		tieBreak TieBreak
		want     []float64 // by starting number
	}{
		{XiangqiUnplayed, Buchholz, []float64{10, 11, 9, 10, 9, 2}},
		{XiangqiUnplayed, BuchholzCut1, []float64{7, 9, 7, 8, 7, 2}},
		{XiangqiUnplayed, SonnebornBerger, []float64{17, 9, 6, 10, 4, 4}},
		{FIDEUnplayed, Buchholz, []float64{10, 10, 11, 10, 9, 6}},
		{FIDEUnplayed, BuchholzCut1, []float64{7, 7, 8, 8, 7, 4}},
		{FIDEUnplayed, SonnebornBerger, []float64{17, 9, 9, 10, 4, 4}},
		{"", Progressive, []float64{10, 8, 8, 6, 2, 4}},
		{"", Wins, []float64{2, 1, 1, 2, 1, 1}},
		{"", GamesWon, []float64{2, 1, 0, 1, 0, 0}},
		{"", BlackWins, []float64{0, 1, 0, 0, 0, 0}},
		{"", BlackGames, []float64{1, 1, 1, 1, 1, 0}},
	}
	for _, c := range cases {
		got := make([]float64, 6)
		for _, s := range untidy(c.rule).Standings([]TieBreak{c.tieBreak}) {
			got[s.Number-1] = s.TieBreaks[0]
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s under %q: got %v, want %v", c.tieBreak, c.rule, got, c.want)
		}
	}
}

func TestThePartsSayWhyTheyDiffer(t *testing.T) {
	wantParts(t, untidy(XiangqiUnplayed), 6, Buchholz,
		Part{Round: 1, Note: NoteAbsent}, Part{Round: 2, Value: 2, Note: NoteLowest}, Part{Round: 3, Note: NoteAbsent})
	wantParts(t, untidy(XiangqiUnplayed), 2, BuchholzCut1,
		Part{1, 5, 2, true, ""}, Part{2, 1, 5, false, ""}, Part{3, 4, 4, false, NoteForfeit})
	// A round that the player chose to miss is cut, though it is not the lowest.
	wantParts(t, untidy(FIDEUnplayed), 2, BuchholzCut1,
		Part{1, 5, 2, false, ""}, Part{2, 1, 5, false, ""}, Part{3, 4, 3, true, NoteOwnScore})

	withdrawal := tableOf(3, "2r1 U 3r+", "1b0 Z Z", "U H 1b-")
	withdrawal.Unplayed = FIDEUnplayed
	wantParts(t, withdrawal, 1, Buchholz,
		Part{1, 2, 2, false, NoteAdjusted}, Part{2, 0, 3, false, NoteCapped}, Part{3, 3, 3, false, NoteCapped})
}

func TestStandingsInTheMiddleOfARound(t *testing.T) {
	table := tableOf(5, "3r1 2b?", "4b1 1r?", "1b0 4r1 H", "2r0 3b0 . F")
	wantStandings(t, table, []TieBreak{Buchholz}, "1. #1 2 [4], 2. #2 2 [2], 2. #3 2 [2], 4. #4 0 [4]")
	wantParts(t, table, 1, Buchholz, Part{1, 3, 2, false, ""}, Part{2, 2, 2, false, NotePending})

	wantStandings(t, tableOf(5, "F", ""), []TieBreak{BuchholzCut1, DirectEncounter}, "1. #1 0 [0 0], 1. #2 0 [0 0]")
	wantStandings(t, tableOf(5), TieBreaks(), "")
}

func TestDirectEncounter(t *testing.T) {
	order := []TieBreak{DirectEncounter}
	t.Run("the winner goes first, but a forfeit decides nothing", func(t *testing.T) {
		wantStandings(t, tableOf(2, "2r0 U", "1b1 Z"), order, "1. #2 2 [2], 2. #1 2 [0]")
		wantStandings(t, tableOf(2, "2r- U", "1b+ Z"), order, "1. #1 2 [0], 1. #2 2 [0]")
	})
	t.Run("it is applied again to those still tied", func(t *testing.T) {
		table := tableOf(4, "2r0 3r1 4r1 Z", "1b1 4r0 3r1 Z", "4r1 1b0 2b0 U", "3b0 2b1 1b0 U")
		wantStandings(t, table, order, "1. #2 4 [4], 2. #1 4 [4], 3. #3 4 [2], 4. #4 4 [2]")
		wantParts(t, table, 2, DirectEncounter,
			Part{1, 1, 2, false, ""}, Part{2, 4, 0, false, ""}, Part{3, 3, 2, false, ""}, Part{1, 1, 2, true, NoteReapplied})
	})
	t.Run("without all the games it promotes only a player out of reach", func(t *testing.T) {
		wantStandings(t, tableOf(3, "3r0 F U", "F 3r0 U", "1b1 2b1 Z"), order, "1. #3 4 [4], 2. #1 4 [0], 2. #2 4 [0]")
		within := tableOf(2, "3r0 U", "F Z", "1b1 Z")
		wantStandings(t, within, order, "1. #1 2 [0], 1. #2 2 [0], 1. #3 2 [0]")
		wantParts(t, within, 3, DirectEncounter, Part{1, 1, 2, true, NoteNotAllMet})
	})
	t.Run("it looks only at those whom earlier tie-breaks left tied", func(t *testing.T) {
		table := tableOf(2, "2r0 U", "1b1 Z", "H H")
		wantStandings(t, table, []TieBreak{Wins, DirectEncounter}, "1. #2 2 [1 2], 2. #1 2 [1 0], 3. #3 2 [0 0]")
	})
}

func TestRoundRobin(t *testing.T) {
	table := tableOf(3, "4r0 2r1 3b=", "3r+ 1b0 4r+", "2b- 4r+ 1r=", "1b1 3b- 2b-")
	table.RoundRobin = true
	order := []TieBreak{SonnebornBerger, GamesWon}
	// Number 4 forfeited most of their games, so none of them counts. Other forfeits are games.
	wantStandings(t, table, order, "1. #1 3 [5 1], 2. #2 2 [2 1], 3. #3 1 [3 0], 0. #4 2 [0 0]")
	wantParts(t, table, 2, GamesWon, Part{1, 3, 1, false, ""}, Part{3, 4, 1, true, NoteLeft})

	table = tableOf(3, "Z 2r1 3b?", "3r= 1b0 Z", "2b= Z 1r?")
	table.RoundRobin, table.Players[2].Withdrawn = true, true
	wantStandings(t, table, order, "1. #1 2 [2 1], 2. #2 1 [1 0], 2. #3 1 [1 0]")
	table.Rounds = 6 // one game is now less than half
	wantStandings(t, table, order, "1. #1 2 [0 1], 2. #2 0 [0 0], 0. #3 1 [0 0]")
}

func randomTable(random *rand.Rand, players, rounds int) *Table {
	results := [][2]Outcome{{Win, Loss}, {Win, Loss}, {Loss, Win}, {Draw, Draw}, {ForfeitWin, ForfeitLoss}, {Pending, Pending}}
	byes := []Outcome{PairingBye, FullBye, HalfBye, Absent, ""}
	t := &Table{Players: make([]Player, players), Rounds: rounds, Points: XiangqiPoints()}
	for range rounds {
		for pair := range slices.Chunk(random.Perm(players), 2) {
			result, plays := results[random.IntN(len(results))], len(pair) == 2 && random.IntN(8) > 0
			for side, i := range pair {
				entry := Entry{Outcome: byes[random.IntN(len(byes))]}
				if plays {
					entry = Entry{Opponent: pair[1-side] + 1, Side: xiangqi.Color(side), Outcome: result[side]}
				}
				t.Players[i].Rounds = append(t.Players[i].Rounds, entry)
			}
		}
	}
	return t
}

func TestTheStandingsAgreeWithTheirFiguresAndWorkings(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		table := randomTable(random, 1+random.IntN(9), random.IntN(7))
		table.RoundRobin, table.Unplayed = seed%3 == 0, []Unplayed{XiangqiUnplayed, FIDEUnplayed}[seed%2]
		order := TieBreaks()
		random.Shuffle(len(order), reflect.Swapper(order))

		var above []float64
		for _, s := range table.Standings(order) {
			figures := append([]float64{s.Points}, s.TieBreaks...)
			reapplied := false
			for i, working := range table.Explain(s.Number, order) {
				if working.TieBreak != order[i] || working.Total != s.TieBreaks[i] || total(working.Parts) != working.Total {
					t.Fatalf("seed %d: %v does not explain %v", seed, working, s)
				}
				reapplied = reapplied || slices.ContainsFunc(working.Parts, func(p Part) bool { return p.Note == NoteReapplied })
			}
			if above != nil && s.Rank != 0 && !reapplied && slices.Compare(above, figures) < 0 {
				t.Fatalf("seed %d: %v stands above %v", seed, above, figures)
			}
			above = figures
		}
	}
}

func BenchmarkStandings(b *testing.B) {
	table := randomTable(rand.New(rand.NewPCG(1, 1)), 2000, 11)
	for b.Loop() {
		table.Standings(DefaultTieBreaks(false))
	}
}

package tournament

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/pairing"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/trf"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// report is a tournament report file that fits the limits of an event.
type report struct {
	*trf.File
	places   trf.Places
	settings Settings
	paired   int             // the last round with games
	boards   [][]reportBoard // by round, from the first table
	avoids   map[[2]int]bool
}

type reportBoard struct {
	pairing.Pair
	result Result
}

func readReport(source io.Reader) (*report, error) {
	file, places, err := trf.ReadWithPlaces(source)
	if err != nil {
		return nil, err
	}
	r := &report{File: file, places: places, avoids: map[[2]int]bool{}}
	if limit := Swiss.MaxEntrants(); len(r.Table.Players) > limit {
		return nil, places.AtPlayer(limit+1, fault.TRFPlayers.Errorf("there are more than %d players", limit))
	}
	if !validPoints(r.Table.Points) {
		return nil, places.AtPoints(fault.TRFPointSystem.Errorf(
			"a win must score more than a loss, no less than a draw or a bye, and at most %d", MaxPoints))
	}
	for _, step := range []func() error{r.readBoards, r.chooseSettings, r.readAvoids} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *report) readBoards() error {
	scores := make([]float64, len(r.Table.Players)+1)
	for round := range r.Table.PairedRounds() {
		boards, err := r.readRound(round + 1)
		if err != nil {
			return err
		}
		if len(boards) > 0 {
			r.paired = round + 1
		}
		sortBoards(boards, scores)
		r.boards = append(r.boards, boards)
		for i, player := range r.Table.Players {
			scores[i+1] += r.Table.Points.For(player.Entry(round + 1).Outcome)
		}
	}
	return nil
}

func (r *report) readRound(round int) (boards []reportBoard, err error) {
	results := append(Results(), Pending)
	for i, player := range r.Table.Players {
		red := player.Entry(round)
		if red.Opponent == 0 || red.Side != xiangqi.Red {
			continue
		}
		black := r.Table.Players[red.Opponent-1].Entry(round)
		found := slices.IndexFunc(results, func(result Result) bool {
			return result.For(xiangqi.Red) == red.Outcome && result.For(xiangqi.Black) == black.Outcome
		})
		if found < 0 {
			return nil, r.places.AtRound(i+1, round, fault.TRFPenalty.Errorf(
				"in round %d, the game between players %d and %d is neither won nor drawn", round, r.Number(i+1), r.Number(red.Opponent)))
		}
		boards = append(boards, reportBoard{pairing.Pair{Red: i + 1, Black: red.Opponent}, results[found]})
	}
	return boards, nil
}

// sortBoards puts the leaders first, since a file does not number its boards.
func sortBoards(boards []reportBoard, scores []float64) {
	slices.SortFunc(boards, func(a, b reportBoard) int {
		return cmp.Or(
			cmp.Compare(max(scores[b.Red], scores[b.Black]), max(scores[a.Red], scores[a.Black])),
			cmp.Compare(scores[b.Red]+scores[b.Black], scores[a.Red]+scores[a.Black]),
			cmp.Compare(min(a.Red, a.Black), min(b.Red, b.Black)),
		)
	})
}

func (r *report) chooseSettings() (err error) {
	switch {
	case r.followsBerger(false):
		r.settings = DefaultSettings(RoundRobin)
	case r.followsBerger(true):
		r.settings = DefaultSettings(RoundRobin)
		r.settings.Double = true
	default:
		r.settings = DefaultSettings(Swiss)
		r.settings.Rounds, err = r.swissRounds()
	}
	r.settings.Name = fitName(r.Name)
	r.settings.Points = r.Table.Points
	r.settings.Rated, r.settings.OpenEntry = false, false
	return err
}

// followsBerger reports whether the file is a round robin that the site could have
// paired. The colours are not compared, because an arbiter may turn a board round.
func (r *report) followsBerger(double bool) bool {
	players := r.Table.Players
	rounds := pairing.BergerRounds(len(players), double)
	if !r.Table.RoundRobin || len(players) > RoundRobin.MaxEntrants() || rounds < max(r.Table.Rounds, 1) {
		return false
	}
	for round := 1; round <= r.paired; round++ {
		opponents := map[int]int{}
		for _, pair := range pairing.Berger(len(players), round, double).Boards {
			opponents[pair.Red], opponents[pair.Black] = pair.Black, pair.Red
		}
		for i, player := range players {
			if entry := player.Entry(round); entry.Outcome != crosstable.Absent && (entry.Opponent == 0 || entry.Opponent != opponents[i+1]) {
				return false
			}
		}
	}
	return true
}

func (r *report) swissRounds() (int, error) {
	tooMany := fault.TRFRounds.Errorf("there are more than %d rounds", MaxRounds)
	switch {
	case r.paired > MaxRounds:
		return 0, r.places.AtRound(r.boards[r.paired-1][0].Red, r.paired, tooMany)
	case r.OpenEnded:
		// As in chuhe pair, the next round is not taken for the last.
		return min(max(r.paired+2, DefaultSettings(Swiss).Rounds), MaxRounds), nil
	case r.Table.Rounds > MaxRounds:
		return 0, r.places.AtRounds(tooMany)
	default:
		return r.Table.Rounds, nil
	}
}

func (r *report) readAvoids() error {
	for _, pair := range r.Table.Avoid {
		if r.settings.Format == Swiss && pair[0] != pair[1] {
			r.avoids[[2]int{min(pair[0], pair[1]), max(pair[0], pair[1])}] = true
		}
	}
	if len(r.avoids) > MaxAvoids {
		return r.places.AtAvoided(fault.TRFAvoided.Errorf("there are more than %d pairs to avoid", MaxAvoids))
	}
	return nil
}

// entrant describes the player with a starting number in the table.
func (r *report) entrant(number int) *Entrant {
	player := &r.Table.Players[number-1]
	entrant := &Entrant{
		Name:         cmp.Or(fitName(player.Name), fmt.Sprint("#", r.Number(number))),
		Rating:       player.Rating,
		CheckedIn:    true,
		storedNumber: number,
	}
	if r.hasLeft(player) {
		entrant.Withdrawal = ByArbiter
	}
	return entrant
}

// hasLeft reports whether a player is absent from all the coming rounds, which is
// how a file shows a withdrawal. One such round is only a bye.
func (r *report) hasLeft(player *crosstable.Player) bool {
	rounds := r.settings.Rounds
	if r.settings.Format == RoundRobin {
		rounds = pairing.BergerRounds(len(r.Table.Players), r.settings.Double)
	}
	for round := r.paired + 1; round <= rounds; round++ {
		if player.Entry(round).Outcome != crosstable.Absent {
			return false
		}
	}
	return r.paired > 0 && rounds-r.paired > 1
}

// fitName drops from a file's name what an event does not allow. It returns "" if
// that leaves nothing to show.
func fitName(text string) string {
	kept := slices.DeleteFunc([]rune(text), func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) })
	name, _ := tidyName(string(kept))
	if runes := []rune(name); len(runes) > MaxNameLength {
		name = strings.TrimSpace(string(runes[:MaxNameLength-1])) + "…"
	}
	if _, ok := tidyName(name); !ok {
		return ""
	}
	return name
}

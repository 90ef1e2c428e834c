package tournament_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	. "github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var untidyEvents = flag.Int("untidy-events", 4, "how many random events to run")

// Whatever an arbiter does, in whatever order, the event stays whole.
func TestUntidyEventsStayWhole(t *testing.T) {
	for seed := range *untidyEvents {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			r := sqliteRoom(t, []Format{Swiss, RoundRobin}[seed%2], func(s *Settings) {
				s.Venue, s.Time = Venues()[seed%3], blitz
				s.CheckIn, s.HalfByes = random.IntN(4) == 0, random.IntN(3)
			})
			r.join("a b c d e")
			for step := range 80 {
				err := r.doSomething(random, step)
				if _, refused := errors.AsType[Refusal](err); err != nil && !refused {
					t.Fatalf("step %d: %v", step, err)
				}
				r.checkWhole()
			}
		})
	}
}

func (r *room) doSomething(random *rand.Rand, step int) error {
	event, by := r.load(), r.organiser
	if len(event.Entrants) < 2 || random.IntN(20) == 0 {
		_, err := r.events.Join(r.ctx, r.user(fmt.Sprint("p", step)), r.id, "")
		return err
	}
	anyone := func() int64 { return event.Entrants[random.IntN(len(event.Entrants))].ID }
	anyResult := func() Result { return append(Results(), Pending)[random.IntN(8)] }
	sometimes := func() *bool { return new(random.IntN(3) == 0) }
	switch choice := random.IntN(20); {
	case choice < 4:
		method := []Method{ByRules, ByRules, Nearest, ByHand}[random.IntN(4)]
		return r.events.PairRound(r.ctx, by, r.id, event.Round+1, method, random.IntN(2) == 0)
	case choice < 6:
		return r.events.StartRound(r.ctx, by, r.id, event.Round)
	case choice < 9 && !event.Draft:
		r.favouritesWin()
		return nil
	case choice < 11 && len(event.Boards) > 0:
		return r.events.SetResult(r.ctx, by, r.id, event.Boards[random.IntN(len(event.Boards))].ID, anyResult())
	case choice < 14:
		return r.events.Seat(r.ctx, by, r.id, Seating{Round: event.Round - random.IntN(4)/3, Red: anyone(), Black: anyone()})
	case choice < 16:
		outcome := []crosstable.Outcome{"", crosstable.HalfBye, crosstable.Absent, crosstable.PairingBye}[random.IntN(4)]
		return r.events.SetBye(r.ctx, by, r.id, anyone(), event.Round+random.IntN(3)-1, outcome)
	case choice < 18:
		change := EntrantChange{Withdrawn: sometimes(), ByPhone: sometimes(), CheckedIn: new(!*sometimes()), Rating: new(random.IntN(2000))}
		return r.events.ChangeEntrant(r.ctx, by, r.id, anyone(), change)
	case choice < 19:
		return r.events.UndoRound(r.ctx, by, r.id, event.Round, true)
	default:
		return r.events.RemoveEntrant(r.ctx, by, r.id, anyone())
	}
}

func (r *room) checkWhole() {
	event := r.load()
	fresh, err := New(r.DB, r.Games).Load(r.ctx, r.id)
	r.ok(err)
	if !reflect.DeepEqual(event.Boards, fresh.Boards) {
		r.Fatal("the boards that the node keeps differ from those stored")
	}

	type place struct {
		entrant int64
		round   int
	}
	placed, recount, left := map[place]bool{}, map[int64]float64{}, map[int64]bool{}
	for _, standing := range event.Standings() {
		left[standing.Entrant.ID] = standing.Rank == 0
	}
	count := func(entrant, opponent int64, round int, outcome crosstable.Outcome) {
		if placed[place{entrant, round}] {
			r.Fatalf("entrant %d has two places in round %d", entrant, round)
		}
		placed[place{entrant, round}] = true
		if round <= event.StartedRounds() && !left[opponent] {
			recount[entrant] += event.Points.For(outcome)
		}
	}
	for _, bye := range event.Byes {
		count(bye.Entrant, 0, bye.Round, bye.Outcome)
	}
	met, counting := map[[2]int64]bool{}, 0
	for _, board := range event.Boards {
		red, black := board.Players[xiangqi.Red], board.Players[xiangqi.Black]
		count(red, black, board.Round, board.Result.For(xiangqi.Red))
		count(black, red, board.Round, board.Result.For(xiangqi.Black))
		pair := [2]int64{min(red, black), max(red, black)}
		if met[pair] && event.Format == RoundRobin || event.Entrant(red).Number == 0 || event.Entrant(black).Number == 0 {
			r.Fatalf("board %+v is a rematch or has a player outside the table", board)
		}
		met[pair] = true
		if board.Game != "" {
			state := r.game(board)
			r.expect("the board's game", state.Result, board.Result.OfGame())
			if state.Counts() || !state.Over() {
				counting++
			}
		}
	}
	for _, standing := range event.Standings() {
		r.expect("the points of "+standing.Entrant.Name, standing.Points, recount[standing.Entrant.ID])
	}
	games, err := store.All(r.ctx, r.DB, store.Column[string], `SELECT id FROM games WHERE reason <> 'voided'`)
	r.ok(err)
	r.expect("games that count", len(games), counting)
}

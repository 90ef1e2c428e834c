package tournament_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	. "github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var untidyEvents = flag.Int("untidy-events", 4, "how many random events to run")

// Whatever an arbiter and the players do, in whatever order, the event stays whole.
func TestUntidyEventsStayWhole(t *testing.T) {
	for seed := range *untidyEvents {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			r := sqliteRoom(t, Formats()[seed%4], func(s *Settings) {
				s.Venue, s.Time, s.RematchDays = Venues()[seed%3], blitz, 0
				s.CheckIn, s.HalfByes = random.IntN(4) == 0, random.IntN(3)
			})
			r.join("a b c guest")
			r.add("pasted listed")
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

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (r *room) doSomething(random *rand.Rand, step int) error {
	event := r.load()
	switch choice := random.IntN(20); {
	case len(event.Entrants) < 2 || choice < 1:
		name := fmt.Sprint(pick(random, "member", "guest"), step)
		_, err := r.events.Join(r.ctx, r.user(name), r.id, name)
		return err
	case choice < 2:
		return r.changeAnAccount(random, pick(random, event.Entrants...))
	case choice < 5 && len(event.Boards) > 0:
		return r.endAGame(random, pick(random, event.Boards[max(len(event.Boards)-4, 0):]...))
	case choice < 11 && !event.Format.InRounds():
		return r.pairFreely(random, event)
	case choice < 11:
		return r.runARound(random, event)
	default:
		return r.intervene(random, event)
	}
}

func (r *room) changeAnAccount(random *rand.Rand, entrant *Entrant) error {
	member := pick(random, "a", "b", "new", "newer")
	if stored, err := store.FindUser(r.ctx, r.DB, r.user(member).ID); err != nil || stored.Departed {
		return err
	}
	switch {
	case entrant.StandIn:
		return r.events.Tie(r.ctx, r.organiser, r.id, entrant.ID, r.user(member).ID)
	case entrant.Member == "" && !entrant.Gone:
		r.signIn(entrant.Name, member)
	case entrant.Member != "" && random.IntN(3) == 0:
		r.erase(entrant.Member)
	case entrant.Member != "":
		r.ban(entrant.Member, !entrant.Gone)
	}
	return nil
}

func (r *room) endAGame(random *rand.Rand, board *Board) (err error) {
	switch {
	case board.Game == "":
	case r.game(board).Over():
		_, err = r.Games.Adjudicate(r.ctx, board.Game, pick(random, xiangqi.RedWins, xiangqi.Draw, xiangqi.Ongoing))
	default:
		if random.IntN(2) == 0 && r.game(board).Deadline().After(r.Now()) {
			r.open(board)
		}
		r.failToShow(board)
	}
	return err
}

func (r *room) pairFreely(random *rand.Rand, event *Snapshot) error {
	if event.Status == Open {
		return r.events.Start(r.ctx, r.organiser, r.id)
	}
	r.wait(10 * time.Second)
	challenger, opponent := pick(random, event.Entrants...), pick(random, event.Entrants...)
	if err := r.events.Challenge(r.ctx, &store.User{ID: challenger.User}, r.id, opponent.ID); err != nil {
		return err
	}
	answer := pick(random, r.events.Accept, r.events.Accept, r.events.Decline)
	boards := r.load().Boards
	return answer(r.ctx, &store.User{ID: opponent.User}, r.id, boards[len(boards)-1].ID)
}

func (r *room) runARound(random *rand.Rand, event *Snapshot) error {
	switch {
	case event.Draft:
		return r.events.StartRound(r.ctx, r.organiser, r.id, event.Round)
	case len(event.PendingBoards()) > 0 && random.IntN(4) > 0:
		r.favouritesWin()
		return nil
	default:
		method := pick(random, ByRules, ByRules, Nearest, ByHand)
		return r.events.PairRound(r.ctx, r.organiser, r.id, event.Round+1, method, random.IntN(2) == 0)
	}
}

func (r *room) intervene(random *rand.Rand, event *Snapshot) error {
	by := r.organiser
	anyone := func() int64 { return pick(random, event.Entrants...).ID }
	sometimes := func() *bool { return new(random.IntN(3) == 0) }
	switch choice := random.IntN(16); {
	case choice < 3 && len(event.Boards) > 0:
		result := pick(random, slices.Concat(Results(), []Result{Pending})...)
		return r.events.SetResult(r.ctx, by, r.id, pick(random, event.Boards...).ID, result)
	case choice < 6:
		return r.events.Seat(r.ctx, by, r.id, Seating{Round: event.Round - random.IntN(4)/3, Red: anyone(), Black: anyone()})
	case choice < 8:
		outcome := pick(random, "", crosstable.HalfBye, crosstable.Absent, crosstable.PairingBye)
		return r.events.SetBye(r.ctx, by, r.id, anyone(), event.Round+random.IntN(3)-1, outcome)
	case choice < 11:
		change := EntrantChange{Withdrawn: sometimes(), ByPhone: sometimes(), CheckedIn: new(!*sometimes()), Rating: new(random.IntN(2000))}
		return r.events.ChangeEntrant(r.ctx, by, r.id, anyone(), change)
	case choice < 12:
		return r.events.UndoRound(r.ctx, by, r.id, event.Round, true)
	case choice < 13:
		return r.events.RemoveEntrant(r.ctx, by, r.id, anyone())
	case choice < 14:
		return r.update(func(s *Settings) {
			s.Venue, s.CheckIn, s.Rated = pick(random, Venues()...), *sometimes(), !*sometimes()
		})
	case choice < 15 && event.Status == Running:
		return r.events.Finish(r.ctx, by, r.id)
	default:
		return r.events.Reopen(r.ctx, by, r.id)
	}
}

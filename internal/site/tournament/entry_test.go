package tournament_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	. "github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

func TestAListIsEnteredWholeAndOnlyOnce(t *testing.T) {
	eachDatabase(t, Swiss, nil, func(r *room) {
		list := []Newcomer{{Name: " Zed  one "}, {Name: "Ánh", Rating: 1600}, {Name: "ZED ONE"}, {Name: "Ébi"}, {Name: "a\x1b"}}
		_, err := r.events.AddEntrants(r.ctx, r.organiser, r.id, list)
		if refusal, ok := errors.AsType[*NewcomerError](err); !ok || refusal.Index != 4 || len(r.load().Entrants) != 0 {
			r.Fatalf("a list with a bad name gave %v", err)
		}
		for _, want := range []string{"[2]", "[0 1 2 3]"} {
			repeated, err := r.events.AddEntrants(r.ctx, r.organiser, r.id, list[:4])
			r.ok(err)
			r.expect("repeated", repeated, want)
		}
		r.expect("seeding", r.points(), "Ánh=0 Ébi=0 Zed one=0")
		_, err = r.events.Join(r.ctx, r.user("guest"), r.id, "ébi")
		r.refused(ErrNameTaken, err)
	})
}

func TestOnlyThoseWhoCheckInArePairedOrRanked(t *testing.T) {
	r := sqliteRoom(t, Swiss, func(s *Settings) { s.CheckIn = true })
	r.join("a b c d")
	for _, name := range []string{"b", "d"} {
		r.ok(r.change(r.user(name), name, EntrantChange{CheckedIn: new(true)}))
	}
	r.ok(r.pair(1))
	r.favouritesWin()
	r.expect("points", r.points(), "b=2 d=0")
	r.ok(r.change(r.organiser, "a", EntrantChange{CheckedIn: new(true)}))
	r.expect("with a latecomer", r.points(), "a=0 b=2 d=0")
}

func TestPowersStayWithTheirOwners(t *testing.T) {
	r := sqliteRoom(t, Swiss, nil)
	r.join("a b")
	a, settings := r.user("a"), r.load().Settings
	other, err := r.events.Create(r.ctx, r.organiser, settings)
	r.ok(err)
	r.ok(r.events.SetArbiter(r.ctx, r.organiser, other, a.ID, true))

	_, err = r.events.Create(r.ctx, a, settings)
	r.refused(ErrNotInCharge, err)
	r.refused(ErrNotInCharge, r.events.PairRound(r.ctx, a, r.id, 1, ByRules, true))
	r.refused(ErrNotInCharge, r.events.Update(r.ctx, nil, r.id, settings))
	r.refused(ErrNotInCharge, r.events.SetArbiter(r.ctx, a, other, r.user("b").ID, true))
	r.refused(ErrNotInCharge, r.change(a, "b", EntrantChange{Withdrawn: new(true)}))
	r.refused(ErrNotInCharge, r.change(a, "a", EntrantChange{Rating: new(3000)}))
	r.refused(store.ErrNotFound, r.events.RemoveEntrant(r.ctx, a, other, r.entrant("b").ID))
	r.ok(r.events.Update(r.ctx, a, other, settings))

	r.ok(r.change(r.organiser, "a", EntrantChange{Withdrawn: new(true)}))
	_, err = r.events.Join(r.ctx, a, r.id, "")
	r.refused(ErrRemoved, err)
	r.refused(ErrRemoved, r.events.RemoveEntrant(r.ctx, a, r.id, r.entrant("a").ID))
}

func TestATiedEntrantBringsTheirGamesToTheMember(t *testing.T) {
	eachDatabase(t, Swiss, nil, func(r *room) {
		r.join("a")
		r.add("pasted")
		r.ok(r.pair(1))
		r.win("pasted")
		r.join("member") // who did not find themselves in the list
		tie := func(name string) error {
			return r.events.Tie(r.ctx, r.organiser, r.id, r.entrant("pasted").ID, r.user(name).ID)
		}
		r.refused(ErrAlreadyEntered, tie("a"))
		r.refused(ErrNeedsAccount, tie("guest"))
		r.ok(tie("member"))
		r.ok(tie("member"))
		r.refused(ErrHasAccount, tie("other"))

		r.expect("entrants", []any{len(r.load().Entrants), r.entrant("pasted").Member}, []any{2, "member"})
		value, err := rating.Value(r.ctx, r.DB, r.user("member").ID, game.OnRealBoard)
		if err != nil || value <= 1500 {
			r.Fatalf("the member's rating is %v (%v)", value, err)
		}
	})
}

func TestAnEntryFollowsAGuestWhoSignsIn(t *testing.T) {
	eachDatabase(t, Swiss, nil, func(r *room) {
		r.join("a b guest1 guest2")
		r.ok(r.pair(1))
		r.signIn("guest1", "new")
		r.expect("the entry's member", r.entrant("guest1").Member, "new")
		r.signIn("guest2", "a")
		r.expect("a second entry of one member", []bool{r.entrant("guest2").Active, r.entrant("a").Active}, []bool{false, true})
		r.favouritesWin()
	})
}

func TestAClosedAccountLeavesItsResultsButNotItsName(t *testing.T) {
	eachDatabase(t, Swiss, nil, func(r *room) {
		r.join("a b")
		r.ok(r.pair(1))
		r.join("unpaired")
		r.ok(r.events.SetArbiter(r.ctx, r.organiser, r.id, r.user("a").ID, true))
		board := r.board("a")
		r.erase("a")
		r.erase("unpaired")
		r.set(board, Draw)
		r.expect("points", r.points(), "=1 b=1")
		r.expect("arbiters", len(r.load().Arbiters), 0)
	})
}

func TestAnEventIsDeletedOnlyWhileItHasNoGames(t *testing.T) {
	eachDatabase(t, Swiss, nil, func(r *room) {
		r.add("a b c")
		r.ok(r.pair(1))
		r.favouritesWin()
		r.refused(ErrHasBoards, r.events.Delete(r.ctx, r.organiser, r.id))
		r.ok(r.events.UndoRound(r.ctx, r.organiser, r.id, 1, true))
		r.ok(r.events.Delete(r.ctx, r.organiser, r.id))
		_, err := r.events.Load(r.ctx, r.id)
		r.refused(store.ErrNotFound, err)
	})
}

func TestABadSettingIsNamed(t *testing.T) {
	r := sqliteRoom(t, Swiss, nil)
	for want, spoil := range map[string]func(*Settings){
		"name":        func(s *Settings) { s.Name = strings.Repeat("x", MaxNameLength+1) },
		"clock":       func(s *Settings) { s.Venue = Online },
		"arena-clock": func(s *Settings) { s.Format, s.Time.Days = Arena, 1 },
		"points":      func(s *Settings) { s.Points.Draw = 0.3 },
		"tie-breaks":  func(s *Settings) { s.TieBreaks = append(s.TieBreaks, s.TieBreaks[0]) },
		"rounds":      func(s *Settings) { s.Rounds = 0 },
		"all-at-once": func(s *Settings) { online(s); s.Format, s.AllAtOnce = RoundRobin, true },
		"break":       func(s *Settings) { s.Break = -time.Second },
	} {
		settings := DefaultSettings(Swiss)
		settings.Name = "Friday evening"
		spoil(&settings)
		_, err := r.events.Create(r.ctx, r.organiser, settings)
		if refusal, ok := errors.AsType[*SettingError](err); !ok || refusal.Setting != want {
			t.Errorf("a bad %s gave %v", want, err)
		}
	}
}

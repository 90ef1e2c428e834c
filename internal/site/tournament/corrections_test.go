package tournament_test

import (
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	. "github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestALatecomerIsPairedWhenTheMissedRoundIsUndone(t *testing.T) {
	eachDatabase(t, Swiss, func(s *Settings) { s.HalfByes = 1 }, func(r *room) {
		r.add("a b c d")
		r.ok(r.events.SetBye(r.ctx, r.organiser, r.id, r.entrant("d").ID, 1, crosstable.HalfBye))
		r.ok(r.pair(1))
		r.add("late")
		r.ok(r.events.UndoRound(r.ctx, r.organiser, r.id, 1, false))
		r.ok(r.pair(1))
		r.expect("round 1", r.round(1), "a-c b-late")
	})
}

func TestALatecomersByesCoverEveryRoundThatWasPairedWithoutThem(t *testing.T) {
	r := sqliteRoom(t, Swiss, func(s *Settings) { s.HalfByes, s.CheckIn = 2, true })
	r.join("a b c d late")
	for _, name := range []string{"a", "b", "c", "d"} {
		r.ok(r.change(r.organiser, name, EntrantChange{CheckedIn: new(true)}))
	}
	r.ok(r.events.SetBye(r.ctx, r.user("late"), r.id, r.entrant("late").ID, 1, crosstable.HalfBye))
	r.ok(r.pair(1))
	r.favouritesWin()
	r.ok(r.events.PairRound(r.ctx, r.organiser, r.id, 2, ByRules, false))
	r.ok(r.change(r.organiser, "late", EntrantChange{CheckedIn: new(true)}))
	r.ok(r.events.StartRound(r.ctx, r.organiser, r.id, 2))
	r.expect("points", r.standing("late").Points, 2)
}

func TestTakingAwayAByeLeavesABoardAlone(t *testing.T) {
	r := sqliteRoom(t, Swiss, online)
	r.join("a b c d")
	r.ok(r.pair(1))
	r.ok(r.events.SetBye(r.ctx, r.organiser, r.id, r.entrant("a").ID, 1, ""))
	r.expect("round 1", r.round(1), "a-c b-d")
}

func TestANoShowIsPairedAgainOnceTheForfeitIsTakenBack(t *testing.T) {
	for name, test := range map[string]struct {
		correct func(*room, *Board)
		active  bool
	}{
		"undone":      {func(r *room, _ *Board) { r.ok(r.events.UndoRound(r.ctx, r.organiser, r.id, 1, true)) }, true},
		"played":      {func(r *room, b *Board) { r.set(b, BlackWins) }, true},
		"both absent": {func(r *room, b *Board) { r.set(b, BothAbsent) }, false},
		"on the game's page": {func(r *room, b *Board) {
			_, err := r.Games.Adjudicate(r.ctx, b.Game, xiangqi.Draw)
			r.ok(err)
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			r := sqliteRoom(t, Swiss, online)
			r.join("a b")
			r.ok(r.pair(1))
			board := r.board("a")
			r.failToShow(board)
			r.expect("before", r.load().Entrant(board.Players[xiangqi.Red]).Withdrawal, ByNoShow)
			test.correct(r, board)
			r.expect("active", r.load().Entrant(board.Players[xiangqi.Red]).Active, test.active)
			r.checkWhole()
		})
	}
}

func TestADraftFollowsAChangeOfVenue(t *testing.T) {
	r := sqliteRoom(t, Swiss, online)
	r.join("a b")
	r.ok(r.events.PairRound(r.ctx, r.organiser, r.id, 1, ByRules, false))
	r.ok(r.update(func(s *Settings) { s.Venue, s.Time = RealBoards, game.TimeControl{} }))
	r.expect("online in the room", r.board("a").Online, false)
	r.ok(r.update(online))
	r.ok(r.events.StartRound(r.ctx, r.organiser, r.id, 1))
	r.ok(r.update(func(s *Settings) { s.Venue = RealBoards }))
	r.expect("a game under way", []any{r.board("a").Online, r.game(r.board("a")).Time.Initial}, []any{true, 3 * time.Minute})
}

func TestAskingForCheckInDuringPlayForfeitsNobody(t *testing.T) {
	r := sqliteRoom(t, RoundRobin, nil)
	r.add("a b c d")
	r.ok(r.pair(1))
	r.favouritesWin()
	r.ok(r.update(func(s *Settings) { s.CheckIn = true }))
	r.ok(r.pair(2))
	r.expect("boards to be played", len(r.load().PendingBoards()), 2)
}

func TestAnEventFollowsABanAndItsLifting(t *testing.T) {
	automatic := func(s *Settings) { s.Automatic, s.StartsAt = true, time.Date(2027, 1, 8, 19, 1, 0, 0, time.UTC) }
	eachDatabase(t, Swiss, automatic, func(r *room) {
		r.join("a b")
		r.load()
		r.ban("b", true)
		r.expect("active when banned", r.entrant("b").Active, false)
		r.wait(time.Minute)
		r.ban("b", false)
		r.wait(time.Second)
		r.expect("round 1", r.round(1), "a-b")
	})
}

func TestABannedPlayerLeavesADraft(t *testing.T) {
	r := sqliteRoom(t, Swiss, nil)
	r.join("a b c")
	r.ok(r.events.PairRound(r.ctx, r.organiser, r.id, 1, ByRules, false))
	r.ban("b", true)
	r.expect("round 1", r.round(1), "a-c")
}

func TestACheckInSurvivesTheJoiningOfTwoEntries(t *testing.T) {
	r := sqliteRoom(t, Swiss, func(s *Settings) { s.CheckIn = true })
	r.add("pasted")
	r.join("a b guest")
	for _, name := range []string{"a", "guest"} {
		r.ok(r.change(r.user(name), name, EntrantChange{CheckedIn: new(true), ByPhone: new(true)}))
	}
	r.ok(r.events.Tie(r.ctx, r.organiser, r.id, r.entrant("pasted").ID, r.user("a").ID))
	r.signIn("guest", "b")
	for _, name := range []string{"pasted", "b"} {
		r.expect(name+" is ready, by phone", []bool{r.entrant(name).Active, r.entrant(name).ByPhone}, []bool{true, true})
	}
}

func TestAGuestWhoSignsInKeepsThePairingBye(t *testing.T) {
	r := sqliteRoom(t, Swiss, nil)
	r.join("a b guest")
	r.ok(r.pair(1))
	r.join("member")
	r.signIn("guest", "member")
	r.expect("points", r.points(), "a=0 b=0 guest=2")
	r.refused(ErrHasBoards, r.events.RemoveEntrant(r.ctx, r.user("member"), r.id, r.entrant("guest").ID))
}

func TestAClosedAccountTakesItsPastedNameWithIt(t *testing.T) {
	r := sqliteRoom(t, Swiss, nil)
	r.add("a pasted")
	r.ok(r.pair(1))
	r.favouritesWin()
	r.ok(r.events.Tie(r.ctx, r.organiser, r.id, r.entrant("pasted").ID, r.user("member").ID))
	r.erase("member")
	names, err := store.All(r.ctx, r.DB, store.Column[string], `SELECT label FROM users WHERE label <> ''
		UNION SELECT name FROM tournament_entrants WHERE name <> ''`)
	r.ok(err)
	r.expect("stored names", names, "[a]")
}

func TestAnEventCannotMoveOnlineWithoutItsPlayers(t *testing.T) {
	r := sqliteRoom(t, RoundRobin, nil)
	r.join("a b")
	r.add("pasted")
	r.ok(r.pair(1))
	r.refused(ErrNeedsAccount, r.update(online))
	r.ok(r.change(r.organiser, "pasted", EntrantChange{Withdrawn: new(true)}))
	r.ok(r.update(online))
}

func TestShorteningAnArenaTakesNoPointsAway(t *testing.T) {
	r := sqliteRoom(t, Arena, online)
	r.join("a b")
	r.ok(r.events.Start(r.ctx, r.organiser, r.id))
	r.wait(10 * time.Minute)
	r.resign("b")
	r.ok(r.update(func(s *Settings) { s.Length = 5 * time.Minute }))
	r.wait(time.Second)
	r.expect("the arena", []any{r.load().Status, r.points()}, []any{Finished, "a=2 b=0"})
}

func TestAcceptingAChallengeNeverForfeitsIt(t *testing.T) {
	r := sqliteRoom(t, Ladder, online)
	r.join("a b c")
	r.ok(r.events.Start(r.ctx, r.organiser, r.id))
	r.ok(r.events.Challenge(r.ctx, r.user("c"), r.id, r.entrant("a").ID))
	r.ok(r.seat(0, "a", "b"))
	r.failToShow(r.board("b"))
	r.refused(ErrNotPlaying, r.events.Accept(r.ctx, r.user("a"), r.id, r.board("c").ID))
	r.join("a")
	r.ok(r.events.Accept(r.ctx, r.user("a"), r.id, r.board("c").ID))
	r.expect("the result", r.board("c").Result, Pending)
}

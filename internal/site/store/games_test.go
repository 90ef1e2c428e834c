package store_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func addUser(t testing.TB, db *store.DB, name string) (seat game.Seat, secret string) {
	t.Helper()
	must.Succeed(t, db.Write(ctx, func(tx *store.Tx) error {
		user, err := tx.CreateUser(ctx, epoch)
		if err != nil {
			return err
		}
		user.Name = name
		seat = game.Seat{User: user.ID, Name: name}
		if secret, err = tx.CreateToken(ctx, user.ID, store.SessionToken, "", epoch); err != nil {
			return err
		}
		return tx.UpdateUser(ctx, user)
	}))
	return seat, secret
}

func addGame(t testing.TB, db *store.DB, id string, terms game.Terms, red, black game.Seat) *game.State {
	t.Helper()
	state, err := game.New(id, terms, [2]game.Seat{red, black}, epoch)
	must.Succeed(t, err)
	must.Succeed(t, db.Write(ctx, func(tx *store.Tx) error { return tx.InsertGame(ctx, state) }))
	return state
}

func next(state *game.State, change func(*game.State)) *game.State {
	after := *state
	after.Version++
	change(&after)
	return &after
}

func finish(db *store.DB, state *game.State, result xiangqi.Result, reason xiangqi.Reason) (*game.State, error) {
	after := next(state, func(s *game.State) { s.Result, s.Reason = result, reason })
	return after, db.Write(ctx, func(tx *store.Tx) error { return tx.UpdateGame(ctx, state, after) })
}

func liveTerms() game.Terms {
	terms := game.Standard()
	terms.Time = game.TimeControl{Initial: 10 * time.Minute, Increment: 5 * time.Second, MoveLimit: time.Minute}
	return terms
}

func TestAGameIsReadAsItWasWritten(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		red, _ := addUser(t, db, "红方'; --")
		black, _ := addUser(t, db, "")
		red.Rating = 1600
		terms := liveTerms()
		terms.MakeRated()
		terms.Rules, terms.Handicap = xiangqi.Casual, "cannon"
		terms.Start, _ = terms.Handicap.Position(xiangqi.Red)
		created := addGame(t, db, "a", terms, red, black)
		moved := next(created, func(s *game.State) {
			move, _ := xiangqi.ParseMove("h2e2")
			s.Moves = []xiangqi.Move{move}
			s.Clocks[xiangqi.Red] = game.Clock{Left: 1234 * time.Millisecond, LagQuota: 56 * time.Millisecond}
			s.Offers = game.Offers{Draw: "red", Takeback: "black"}
			s.Wake = epoch.Add(time.Second)
		})
		must.Succeed(t, db.UpdatePlay(ctx, created, moved))
		wantError(t, db.UpdatePlay(ctx, created, moved), store.ErrConflict)

		read, err := store.FindGame(ctx, db, "a")
		if err != nil || !reflect.DeepEqual(read, moved) {
			t.Errorf("read %+v, %v\nwant %+v", read, err, moved)
		}
		_, err = store.FindGame(ctx, db, "b")
		wantError(t, err, store.ErrNotFound)
	})
}

func TestTotalsAndListsFollowResults(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		one, _ := addUser(t, db, "one")
		two, _ := addUser(t, db, "two")
		computer := game.Standard()
		computer.Opponent, computer.Level = game.Computer, 1
		won := addGame(t, db, "won", liveTerms(), one, two)
		corrected := addGame(t, db, "corrected", game.Standard(), two, one)
		aborted := addGame(t, db, "aborted", game.Standard(), one, two)
		machine := addGame(t, db, "machine", computer, one, game.Seat{Computer: true})
		addGame(t, db, "my turn", game.Standard(), one, two)
		addGame(t, db, "their turn", game.Standard(), two, one)

		_, err := finish(db, won, xiangqi.RedWins, xiangqi.Checkmate)
		must.Succeed(t, err)
		_, err = finish(db, won, xiangqi.BlackWins, game.ByTimeout)
		wantError(t, err, store.ErrConflict)
		corrected, err = finish(db, corrected, xiangqi.BlackWins, game.ByResignation)
		must.Succeed(t, err)
		_, err = finish(db, corrected, xiangqi.Draw, game.ByAdjudication)
		must.Succeed(t, err)
		_, err = finish(db, aborted, xiangqi.Ongoing, game.ByAbort)
		must.Succeed(t, err)
		_, err = finish(db, machine, xiangqi.BlackWins, xiangqi.Checkmate)
		must.Succeed(t, err)

		for filter, want := range map[store.TotalsFilter]store.Totals{
			{}:                          {Red: 1, Black: 1, Draw: 1},
			{Opponent: game.Friend}:     {Red: 1, Draw: 1},
			{Speed: game.Rapid}:         {Red: 1},
			{Reason: xiangqi.Checkmate}: {Red: 1, Black: 1},
			{Rated: true}:               {},
		} {
			if got, err := db.Totals(ctx, filter); err != nil || got != want {
				t.Errorf("totals of %+v: %+v, %v; want %+v", filter, got, err, want)
			}
		}
		for filter, want := range map[store.GameFilter][]string{
			{Limit: 3}:                         {"their turn", "my turn", "machine"},
			{Limit: 2, Before: machine.Number}: {"aborted", "corrected"},
			{Limit: 9, Ongoing: true}:          {"their turn", "my turn"},
			{Limit: 9, ToMove: true}:           {"my turn"},
			{Limit: 9, Finished: true}:         {"machine", "corrected", "won"},
		} {
			filter.Player = one.User
			games, err := db.Games(ctx, filter)
			var got []string
			for _, state := range games {
				got = append(got, state.ID)
			}
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("games of %+v: %q, %v; want %q", filter, got, err, want)
			}
		}
	})
}

func TestOnlyAnOutageOfAllNodesIsRefunded(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		red, _ := addUser(t, db, "")
		black, _ := addUser(t, db, "")
		addGame(t, db, "live", liveTerms(), red, black)
		for _, step := range []struct {
			node              string
			at, startedTurnAt time.Duration
		}{
			{"a", time.Second, 0},
			{"b", 3 * time.Second, 0},
			{"b", 5 * time.Second, 0},
			{"a", 7 * time.Second, 0}, // a was away, but b was up
			{"a", 67 * time.Second, time.Minute},
			{"b", 68 * time.Second, time.Minute},
		} {
			_, err := db.Heartbeat(ctx, step.node, func() time.Time { return epoch.Add(step.at) })
			must.Succeed(t, err)
			state, err := store.FindGame(ctx, db, "live")
			must.Succeed(t, err)
			if got := state.TurnStarted.Sub(epoch); got != step.startedTurnAt {
				t.Fatalf("after %+v the turn started at %v", step, got)
			}
		}
	})
}

func TestSocketsOfADeadNodeCountAsGone(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		later := epoch.Add(4 * time.Second)
		beat := func(node string, at time.Time) {
			_, err := db.Heartbeat(ctx, node, func() time.Time { return at })
			must.Succeed(t, err)
		}
		beat("dead", epoch)
		beat("alive", epoch.Add(2*time.Second))
		beat("alive", later)
		for socket, a := range []store.Attendee{
			{Node: "dead", Player: 1}, {Node: "dead", Player: 2}, {Node: "dead"},
			{Node: "alive", Player: 2}, {Node: "alive"}, {Node: "alive"},
		} {
			a.Game, a.Socket = "g", int64(socket)
			must.Succeed(t, db.Arrive(ctx, a))
		}
		want := store.Attendance{Spectators: 2, Present: map[int64]bool{2: true}, Left: map[int64]time.Time{1: epoch}}
		if got, err := db.Attendance(ctx, "g", later); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("attendance %+v, %v; want %+v", got, err, want)
		}
		later = later.Add(time.Hour)
		beat("alive", later)
		want.Left[1] = later
		if got, err := db.Attendance(ctx, "g", later); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("after an outage: %+v, %v; want %+v", got, err, want)
		}
		must.Succeed(t, db.Tidy(ctx, later))
		clear(want.Left)
		if got, err := db.Attendance(ctx, "g", later); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("after tidying: %+v, %v; want %+v", got, err, want)
		}
	})
}

func TestTokensAreRevokedOnlyByTheirOwner(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		owner, secret := addUser(t, db, "owner")
		other, _ := addUser(t, db, "other")
		user, err := db.Authenticate(ctx, secret, epoch.Add(24*time.Hour))
		if err != nil || user.ID != owner.User || user.Name != "owner" {
			t.Fatalf("authenticated %+v, %v", user, err)
		}
		if tokens, err := db.Tokens(ctx, user.ID, epoch); err != nil || len(tokens) != 1 || !tokens[0].UsedAt.After(epoch) {
			t.Errorf("tokens %+v, %v", tokens, err)
		}
		revoke := func(by int64) error {
			return db.Write(ctx, func(tx *store.Tx) error { return tx.RevokeToken(ctx, by, user.Token) })
		}
		wantError(t, revoke(other.User), store.ErrNotFound)
		must.Succeed(t, revoke(owner.User))
		_, err = db.Authenticate(ctx, secret, epoch)
		wantError(t, err, store.ErrNotFound)
	})
}

func TestOnlyAMembersIdleSessionEnds(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		const day = 24 * time.Hour
		member, idle := addUser(t, db, "idle")
		_, active := addUser(t, db, "active")
		_, guest := addUser(t, db, "")
		var program string
		must.Succeed(t, db.Write(ctx, func(tx *store.Tx) (err error) {
			program, err = tx.CreateToken(ctx, member.User, store.APIToken, "bot", epoch)
			return err
		}))
		_, err := db.Authenticate(ctx, active, epoch.Add(179*day))
		must.Succeed(t, err)

		later := epoch.Add(181 * day)
		_, err = db.Authenticate(ctx, idle, later)
		wantError(t, err, store.ErrNotFound)
		for _, secret := range []string{active, guest, program} {
			_, err = db.Authenticate(ctx, secret, later)
			must.Succeed(t, err)
		}
		if tokens, err := db.Tokens(ctx, member.User, later); err != nil || len(tokens) != 1 || tokens[0].Label != "bot" {
			t.Errorf("tokens %+v, %v", tokens, err)
		}
	})
}

func TestEachPermissionIsStoredByItself(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		red, _ := addUser(t, db, "red")
		black, _ := addUser(t, db, "black")
		for id, permissions := range map[string]game.Permissions{
			"hints":     {Hints: true, NoShow: game.NoShowAborts},
			"takebacks": {Takebacks: true, NoShow: game.NoShowAborts},
			"abort":     {Abort: true, NoShow: game.NoShowAborts},
			"engine":    {EngineHelp: true, NoShow: game.NoShowForfeits},
		} {
			terms := game.Standard()
			terms.Origin, terms.Permissions = game.FromExercise, permissions
			addGame(t, db, id, terms, red, black)
			stored, err := store.FindGame(ctx, db, id)
			must.Succeed(t, err)
			if stored.Permissions != permissions || stored.Origin != game.FromExercise {
				t.Errorf("%s was read as %+v from %q", id, stored.Permissions, stored.Origin)
			}
		}
	})
}

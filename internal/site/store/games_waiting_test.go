package store_test

import (
	"slices"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestWaitingGamesComeMostUrgentFirst(t *testing.T) {
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		me, _ := addUser(t, db, "me")
		other, _ := addUser(t, db, "other")
		days := func(days int) game.Terms {
			terms := game.Standard()
			terms.Time.Days = days
			return terms
		}
		computer, alone := days(1), days(1)
		computer.Opponent, computer.Level = game.Computer, 1
		alone.Opponent = game.Self

		addGame(t, db, "older untimed", game.Standard(), me, other)
		addGame(t, db, "three days", days(3), me, other)
		addGame(t, db, "newer untimed", game.Standard(), me, other)
		addGame(t, db, "one day", days(1), me, other)
		addGame(t, db, "live, their move", liveTerms(), other, me)
		addGame(t, db, "live, my move", liveTerms(), me, other)
		asBlack := addGame(t, db, "an hour of seven days", days(7), other, me)
		must.Succeed(t, db.UpdatePlay(ctx, asBlack, next(asBlack, func(s *game.State) {
			move, _ := xiangqi.ParseMove("h2e2")
			s.Moves, s.TurnStarted = []xiangqi.Move{move}, epoch.Add(time.Hour-7*24*time.Hour)
		})))

		addGame(t, db, "their move", days(1), other, me)
		addGame(t, db, "not joined", liveTerms(), me, game.Seat{})
		addGame(t, db, "computer", computer, me, game.Seat{Computer: true})
		addGame(t, db, "alone", alone, me, me)
		_, err := finish(db, addGame(t, db, "over", liveTerms(), me, other), xiangqi.RedWins, xiangqi.Checkmate)
		must.Succeed(t, err)

		for user, want := range map[int64][]string{
			me.User: {
				"live, their move", "live, my move",
				"an hour of seven days", "one day", "three days", "older untimed", "newer untimed",
			},
			other.User: {"live, their move", "live, my move", "their move"},
		} {
			games, err := store.WaitingGames(ctx, db, user)
			var got []string
			for _, state := range games {
				got = append(got, state.ID)
			}
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("waiting for %d: %q, %v; want %q", user, got, err, want)
			}
			if count, err := store.CountWaitingGames(ctx, db, user); err != nil || count != len(want) {
				t.Errorf("counted %d for %d, %v; want %d", count, user, err, len(want))
			}
		}
	})
}

package tournament_test

import (
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	. "github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

func TestAnEventMayForbidHolidays(t *testing.T) {
	for _, allowed := range []bool{true, false} {
		r := sqliteRoom(t, Swiss, func(s *Settings) {
			s.Venue, s.Time, s.Holidays = Online, game.TimeControl{Days: 1}, allowed
		})
		r.join("a b")
		r.ok(r.Games.TakeHoliday(r.ctx, r.user("a").ID, 2))
		r.ok(r.pair(1))
		r.ok(r.Games.TakeHoliday(r.ctx, r.user("b").ID, 2))

		state, want := r.game(r.board("a")), 24*time.Hour
		if allowed {
			want *= 3
		}
		r.expect("the setting", r.load().Holidays, allowed)
		r.expect("the time for the first move", state.Deadline().Sub(r.Now()), want)
	}
}

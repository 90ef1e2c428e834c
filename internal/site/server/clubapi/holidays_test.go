package clubapi_test

import (
	"math"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/holiday"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

const day = 24 * time.Hour

// slowSite has a clock that stands still until the test moves it, and two nodes on
// PostgreSQL. The traveller, a member, plays Red on one; a guest plays Black on the other.
type slowSite struct {
	*testing.T
	target    string
	clock     atomic.Int64
	nodes     [2]*sitetest.Site
	traveller member
	opponent  *sitetest.Client
}

func eachSlowSite(t *testing.T, test func(s *slowSite)) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		s := &slowSite{T: t, target: target}
		s.clock.Store(time.Date(2030, time.March, 1, 12, 0, 0, 0, time.UTC).UnixMilli())
		s.startNodes()
		s.traveller, s.opponent = register(s.nodes[0], "traveller"), s.nodes[1].Guest()
		test(s)
	})
}

func (s *slowSite) now() time.Time { return time.UnixMilli(s.clock.Load()) }

func (s *slowSite) startNodes() {
	options := server.Options{App: app.Options{Now: s.now}}
	first := sitetest.Start(s.T, s.target, options)
	s.nodes = [2]*sitetest.Site{first, first}
	if first.DB.Postgres() {
		s.nodes[1] = sitetest.Start(s.T, s.target, options)
	}
}

// goDown stops the site for so long.
func (s *slowSite) goDown(length time.Duration) {
	for _, node := range s.nodes {
		node.Stop()
	}
	s.clock.Add(length.Milliseconds())
	s.startNodes()
	s.traveller.Client, s.opponent = s.traveller.At(s.nodes[0].URL), s.opponent.At(s.nodes[1].URL)
	s.pass(0)
}

// pass moves the clock on, and waits until every game that was due has been seen to.
func (s *slowSite) pass(length time.Duration) {
	s.nodes[0].Advance(length) // so that it is no outage
	s.clock.Add(length.Milliseconds())
	sitetest.Eventually(s, "no game is due", func() bool {
		due, err := s.nodes[0].DB.GamesToWake(s.Context(), s.now(), 1)
		return err == nil && len(due) == 0
	})
}

// start returns the path of a game in which it is the traveller's second turn.
func (s *slowSite) start() string {
	path := sitetest.StartGame(s.traveller.Client, s.opponent, object{"clock": turnBased})
	s.play(path, "h2e2 h9g7")
	return path
}

func (s *slowSite) play(path, moves string) {
	sitetest.Play(path, s.traveller.Client, s.opponent, moves)
}

func (s *slowSite) take(days int) *sitetest.Response {
	return s.traveller.Do(http.MethodPut, "/account/holiday", object{"days": days})
}

func (s *slowSite) holidays() clubapi.Holidays {
	return sitetest.Read[clubapi.Holidays](s.traveller.Get("/account/holiday"))
}

// wantClock checks the traveller's clock as the opponent sees it.
func (s *slowSite) wantClock(path string, left, holidayLeft time.Duration) {
	s.Helper()
	view := s.opponent.Get(path).Game()
	want := gameapi.Clocks{Red: left.Milliseconds(), Black: (3 * day).Milliseconds(), Deadline: (left + holidayLeft).Milliseconds()}
	if holidayLeft == 0 {
		want.Running = "red"
	}
	if *view.Clocks != want {
		s.Errorf("the clocks are %+v, want %+v", *view.Clocks, want)
	}
	if shown := view.Holidays != nil; shown != (holidayLeft > 0) || shown && !view.Holidays.Red.Until.Equal(s.now().Add(holidayLeft)) {
		s.Errorf("the game shows the holidays %+v, want one of %v", view.Holidays, holidayLeft)
	}
}

// wantNotices checks the traveller's unread notices about the clock of a game.
func (s *slowSite) wantNotices(path string, want ...string) {
	s.Helper()
	notices, err := notify.Unread(s.Context(), s.nodes[0].DB, s.traveller.id)
	must.Succeed(s, err)
	var got []string
	for _, notice := range notices {
		if "/games/"+notice.Subject == path && (notice.Kind == notify.GameTimeLow || notice.Kind == notify.GameHoliday) {
			got = append(got, strings.TrimSpace(string(notice.Kind)+" "+notice.Detail))
		}
	}
	if !slices.Equal(got, want) {
		s.Errorf("the notices are %q, want %q", got, want)
	}
}

func TestAHolidayStopsEveryClockOfItsTaker(t *testing.T) {
	eachSlowSite(t, func(s *slowSite) {
		mine, theirs := s.start(), s.start()
		s.play(theirs, "h0g2")
		watcher := s.opponent.Dial(mine + "/socket")
		s.pass(2*day + 12*time.Hour)
		s.wantNotices(mine, "game-time-low")
		if taken := successes(atOnce(3, func(int) *sitetest.Response { return s.take(7) })); taken != 3 {
			s.Errorf("%d of three taps were accepted", taken)
		}
		sitetest.Await(watcher, "update", func(update gameapi.GameUpdate) bool { return update.State.Holidays != nil })
		if shown := sitetest.Read[clubapi.Profile](s.opponent.Get(s.traveller.path())).Holiday; shown == nil {
			s.Error("the profile shows no holiday")
		}
		s.pass(time.Hour)
		s.play(theirs, "i9h9")
		moved := s.start()
		joined := sitetest.StartGame(s.traveller.Client, s.opponent, object{"clock": turnBased})
		paired := "/games/" + sitetest.Read[clubapi.Seek](s.opponent.Post("/seeks/"+
			seek(s.traveller.Client, object{"clock": turnBased, "side": "red"}).ID+"/accept", nil)).Game
		s.pass(5*day - time.Hour)
		s.wantClock(mine, 12*time.Hour, 2*day)
		s.wantNotices(mine)
		for _, path := range []string{theirs, moved, joined, paired} {
			s.wantClock(path, 3*day, 2*day)
		}

		remove(s.traveller.Client, "/account/holiday").OK()
		remove(s.traveller.Client, "/account/holiday").OK()
		s.pass(time.Hour)
		s.wantClock(mine, 11*time.Hour, 0)
		s.wantNotices(mine)
		if got := s.holidays(); got.DaysLeft != 25 || len(got.Taken) != 1 || got.Current != nil {
			s.Errorf("the holidays are %+v", got)
		}
		s.take(26).Refused(http.StatusUnprocessableEntity, "holiday-length")
		s.opponent.Do(http.MethodPut, "/account/holiday", object{"days": 1}).Refused(http.StatusForbidden, "members-only")
	})
}

func TestAnAutomaticHolidayLastsUntilAMoveOrTheLastDay(t *testing.T) {
	eachSlowSite(t, func(s *slowSite) {
		s.traveller.Do(http.MethodPut, "/account/holiday/automatic", object{"automatic": true}).OK()
		first, second := s.start(), s.start()
		s.pass(day)
		later := s.start()
		s.pass(2 * day)
		for _, path := range []string{first, second} {
			s.wantClock(path, time.Hour, 30*day)
			s.wantNotices(path, "game-holiday automatic")
		}
		s.wantNotices(later)

		s.pass(2 * day)
		s.traveller.Post(first+"/moves", object{"ply": 2, "move": "a0a5"}).Refused(http.StatusUnprocessableEntity, "illegal-move")
		s.wantClock(later, day, 28*day)
		s.play(first, "h0g2")
		s.wantClock(second, time.Hour, 0)
		s.wantClock(later, day, 0)

		s.pass(time.Hour)
		s.wantClock(second, time.Hour, 28*day)
		s.pass(28 * day)
		s.wantClock(later, 23*time.Hour, 0)
		s.wantNotices(later, "game-holiday over")
		s.pass(time.Hour)
		if view, left := s.opponent.Get(second).Game(), s.holidays(); view.Reason != game.ByTimeout || len(left.Taken) != 2 {
			s.Errorf("the game ended by %q, after the holidays %+v", view.Reason, left.Taken)
		}
		s.take(1).Refused(http.StatusConflict, "no-holiday-left")
	})
}

func TestAnOutageIsGivenBackOnceAndRepeatsNoWarning(t *testing.T) {
	eachSlowSite(t, func(s *slowSite) {
		s.traveller.Do(http.MethodPut, "/account/holiday/automatic", object{"automatic": true}).OK()
		path := s.start()
		s.pass(2*day + 12*time.Hour)
		s.wantNotices(path, "game-time-low")
		must.Succeed(s, s.nodes[0].Events.MarkRead(s.Context(), s.traveller.id, notify.Selection{Through: math.MaxInt64}))
		s.goDown(2 * day) // past the deadline, which must cost no holiday
		s.wantClock(path, 12*time.Hour, 0)
		s.wantNotices(path)

		s.take(3).OK()
		s.goDown(day)
		s.wantClock(path, 12*time.Hour, 2*day)
		s.goDown(5 * day)
		s.wantClock(path, 12*time.Hour, 0)
		s.wantNotices(path, "game-holiday over")
	})
}

func TestAHolidayCoversAGuestsGamesAndGoesWithTheAccount(t *testing.T) {
	eachSlowSite(t, func(s *slowSite) {
		s.take(5).OK()
		onPhone := s.nodes[1].Guest()
		path := sitetest.StartGame(onPhone, s.opponent, object{"clock": turnBased})
		s.pass(day)
		enter(onPhone, "/sessions", credentials(s.traveller.name))
		s.wantClock(path, 2*day, 4*day)

		s.traveller.Do(http.MethodPut, "/account/holiday/automatic", object{"automatic": true}).OK()
		s.traveller.Post("/account/deletion", object{"password": password}).OK()
		kept, err := holiday.Load(s.Context(), s.nodes[0].DB, s.traveller.id)
		if must.Succeed(s, err); kept.Automatic || len(kept.Periods) > 0 {
			s.Errorf("the site still keeps %+v", kept)
		}
	})
}

func TestNoGameThatStartsOrMovesAsAHolidayBeginsMissesIt(t *testing.T) {
	eachSlowSite(t, func(s *slowSite) {
		var requests []func() *sitetest.Response
		var paths []string
		for range 4 {
			waiting := "/games/" + s.traveller.Post("/games", object{"opponent": "friend", "side": "red", "clock": turnBased}).Game().ID
			playing := s.start()
			s.play(playing, "h0g2")
			paths = append(paths, waiting, playing)
			requests = append(requests,
				func() *sitetest.Response { return s.opponent.Post(waiting+"/join", object{}) },
				func() *sitetest.Response { return s.opponent.Post(playing+"/moves", object{"ply": 3, "move": "i9h9"}) })
		}
		requests = slices.Insert(requests, 4, func() *sitetest.Response { return s.take(2) })
		for _, response := range atOnce(len(requests), func(i int) *sitetest.Response { return requests[i]() }) {
			response.OK()
		}
		for _, path := range paths {
			s.wantClock(path, 3*day, 2*day)
		}
	})
}

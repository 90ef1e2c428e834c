package gameapi_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/libraryapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const eventName = `Spring <Open> "A"`

func write(t *testing.T, site *sitetest.Site, work func(*store.Tx) error) {
	t.Helper()
	must.Succeed(t, site.DB.Write(t.Context(), work))
}

// newMember only names a guest, which spares the hashing of a password.
func newMember(t *testing.T, site *sitetest.Site, name string) *sitetest.Client {
	client := site.Guest()
	user := &store.User{ID: idOf(client), Name: name}
	write(t, site, func(tx *store.Tx) error { return tx.UpdateUser(t.Context(), user) })
	return client
}

// eventTerms returns the rated terms of the third round of a new event.
func eventTerms(t *testing.T, site *sitetest.Site) game.Terms {
	settings := tournament.DefaultSettings(tournament.Swiss)
	settings.Name = eventName
	id, err := site.Tournaments.Create(t.Context(), &store.User{ID: idOf(site.Guest()), Admin: true}, settings)
	must.Succeed(t, err)
	terms := game.Standard()
	terms.Origin, terms.Permissions = game.FromTournament, game.Permissions{NoShow: game.NoShowForfeits}
	terms.Event, terms.Round, terms.Time.Initial = id, 3, 5*time.Minute
	terms.MakeRated()
	return terms
}

func pair(t *testing.T, site *sitetest.Site, terms game.Terms, red, black *sitetest.Client) (id string) {
	redID, blackID := idOf(red), idOf(black)
	write(t, site, func(tx *store.Tx) (err error) {
		id, err = site.Games.Pair(t.Context(), tx, terms, redID, blackID)
		return err
	})
	return id
}

func tallyOf(t *testing.T, site *sitetest.Site, filter club.StatisticsFilter) club.Tally {
	filter.Opponent = game.Friend
	stats, err := site.Club.Statistics(t.Context(), filter)
	must.Succeed(t, err)
	return stats.Total
}

func searchLibrary(site *sitetest.Site, query string) []libraryapi.LibraryGame {
	var page struct{ Found []libraryapi.LibraryGame }
	site.Visitor().Get("/library/games?" + query).Into(&page)
	return page.Found
}

func TestAnEventsGameNamesItsEventAndRound(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		terms, red := eventTerms(t, site), newMember(t, site, "red-player")
		sitetest.StartGame(red, site.Guest(), nil)
		id := pair(t, site, terms, red, site.Guest())

		var live gameapi.GameList
		red.Get("/games?status=ongoing&live=true").Into(&live)
		want := gameapi.GameEvent{ID: terms.Event, Name: eventName, Round: 3}
		if len(live.Games) != 1 || *live.Games[0].Event != want || live.Games[0].Rated {
			t.Fatalf("the live games against a guest are %+v", live.Games)
		}
		pgn := string(red.Get("/games/" + id + "/download").OK().Body)
		if !strings.Contains(pgn, `[Event "Spring <Open> \"A\""]`) || !strings.Contains(pgn, `[Round "3"]`) {
			t.Errorf("the download is\n%s", pgn)
		}
		page := string(red.Get(site.URL + "/game/" + id).OK().Body)
		if !strings.Contains(page, `href="/events/`+terms.Event+`"`) || strings.Contains(page, "<Open>") {
			t.Errorf("the page is\n%s", page)
		}
	})
}

func TestAForfeitIsNoPlayedGame(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		terms := eventTerms(t, site)
		red, black := newMember(t, site, "red-player"), newMember(t, site, "black-player")
		unanswered := "/games/" + pair(t, site, terms, red, black)
		sitetest.Play(unanswered, red, black, "h2e2")
		socket := red.Dial(unanswered + "/socket")
		site.Advance(time.Minute + time.Second)
		socket.AwaitEnd()

		withdrawn := "/games/" + pair(t, site, terms, red, black)
		must.Succeed(t, site.Games.Withdraw(t.Context(), idOf(black)))

		for _, path := range []string{unanswered, withdrawn} {
			view := red.Get(path).Game()
			if view.Result != xiangqi.RedWins || view.Reason != game.ByNoShow || view.Rated || view.Players.Red.RatingChange != 0 {
				t.Errorf("the game ended as %+v, rated %v", view.GameProgress, view.Rated)
			}
		}
		all, own := tallyOf(t, site, club.StatisticsFilter{}), tallyOf(t, site, club.StatisticsFilter{Player: idOf(red)})
		if inLibrary := searchLibrary(site, ""); all != (club.Tally{}) || own != (club.Tally{}) || len(inLibrary) != 0 {
			t.Errorf("the site counts %+v, the player %+v, and the library has %+v", all, own, inLibrary)
		}
	})
}

func TestOverrulingReachesWatchersOnEveryNodeAfterTheCommit(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		site := nodes[0]
		red, black := newMember(t, site, "red-player"), newMember(t, site, "black-player")
		id := pair(t, site, eventTerms(t, site), red, black)
		path := "/games/" + id
		sockets := []*sitetest.Socket{red.Dial(path + "/socket"), black.At(nodes[1].URL).Dial(path + "/socket")}

		undone := errors.New("undone")
		err := site.DB.Write(t.Context(), func(tx *store.Tx) error {
			return errors.Join(site.Games.Overrule(t.Context(), tx, id, xiangqi.Draw), undone)
		})
		if view := red.Get(path).Game(); !errors.Is(err, undone) || view.Status != game.Playing {
			t.Fatalf("a failed transaction gave %v, and left the game %s", err, view.Status)
		}

		for _, step := range []struct {
			result xiangqi.Result
			change int
			totals store.Totals
		}{
			{xiangqi.RedWins, 162, store.Totals{Red: 1}},
			{xiangqi.BlackWins, -162, store.Totals{Black: 1}},
			{xiangqi.Ongoing, 0, store.Totals{}},
		} {
			overrule := func(tx *store.Tx) error { return site.Games.Overrule(t.Context(), tx, id, step.result) }
			write(t, site, overrule)
			version := red.Get(path).Game().Version
			write(t, site, overrule)
			for _, socket := range sockets {
				sitetest.Await(socket, "update", func(update gameapi.GameUpdate) bool { return update.State.Version == version })
			}
			view, totals := red.Get(path).Game(), tallyOf(t, site, club.StatisticsFilter{}).Totals
			if view.Version != version || view.Result != step.result || view.Players.Red.RatingChange != step.change || totals != step.totals {
				t.Errorf("%+v gave %+v, %+v and %+v", step, view.GameProgress, view.Players.Red, totals)
			}
		}
	})
}

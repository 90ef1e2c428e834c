package server_test

import (
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestOnlyWhatIsAbandonedAndEmptyIsClearedAway(t *testing.T) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		site := sitetest.Start(t, target, server.Options{})
		invite := func(host *sitetest.Client, terms object) string {
			terms["opponent"] = "friend"
			return "/games/" + host.Post("/games", terms).Game().ID
		}
		idle, inviter := site.Guest(), site.Guest()
		unjoined := invite(inviter, object{"handicap": "cannon"})
		inviter.Post(invite(inviter, object{})+"/abort", nil).OK()

		returning, student, composer, red, black := site.Guest(), site.Guest(), site.Guest(), site.Guest(), site.Guest()
		student.Post("/analyses", object{"fen": xiangqi.StartFEN}).OK()
		keptGames := []string{
			invite(composer, object{"fen": "4k4/8R/9/9/9/9/9/9/9/3K5 w"}),
			sitetest.StartGame(red, black, nil),
		}
		site.Visitor().Post("/accounts", []byte(credentials)).OK()

		site.Advance(store.AbandonedAfter - 24*time.Hour)
		must.Succeed(t, site.DB.ClearAbandoned(t.Context(), site.Now()))
		returning.Get(unjoined).OK()
		keptGames = append(keptGames, invite(site.Guest(), object{}))
		site.Stop()

		// A node clears when it starts.
		var options server.Options
		options.App.Now = func() time.Time { return site.Now().Add(48 * time.Hour) }
		later := sitetest.Start(t, target, options)
		sitetest.Eventually(t, "two of the nine users are gone", func() bool {
			var users int
			must.Succeed(t, later.DB.QueryRow(t.Context(), `SELECT COUNT(*) FROM users`).Scan(&users))
			return users == 7
		})
		for _, gone := range []*sitetest.Client{idle, inviter} {
			gone.At(later.URL).Get("/me").Refused(401, "sign-in")
		}
		for _, kept := range []*sitetest.Client{returning, student, composer, red, black} {
			kept.At(later.URL).Get("/me").OK()
		}
		later.Visitor().Get(unjoined).Refused(404, "not-found")
		for _, game := range keptGames {
			later.Visitor().Get(game).OK()
		}
	})
}

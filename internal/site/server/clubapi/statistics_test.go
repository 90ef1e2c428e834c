package clubapi_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// expectExactTotals compares the stored totals with a count of the games themselves.
func expectExactTotals(t *testing.T, site *sitetest.Site) {
	t.Helper()
	const (
		kind     = `opponent || ' ' || speed || ' ' || CAST(rated AS TEXT) || ' ' || reason || ' ' || result`
		finished = ` FROM games WHERE result <> '*'`
	)
	lines := func(query string) []string {
		rows, err := store.All(t.Context(), site.DB, store.Column[string], query)
		if err != nil {
			t.Fatal(err)
		}
		slices.Sort(rows)
		return rows
	}
	stored := lines(`SELECT 'site ' || ` + kind + ` || ': ' || games FROM game_totals WHERE games <> 0
		UNION ALL SELECT user_id || side || ' ' || ` + kind + ` || ': ' || games FROM player_totals WHERE games <> 0`)
	counted := lines(`SELECT line || ': ' || COUNT(*) FROM (
		SELECT 'site ' || ` + kind + ` AS line` + finished + `
		UNION ALL SELECT red_id || ' ' || ` + kind + finished + ` AND opponent = 'self'
		UNION ALL SELECT red_id || 'red ' || ` + kind + finished + ` AND opponent <> 'self' AND red_id > 0
		UNION ALL SELECT black_id || 'black ' || ` + kind + finished + ` AND opponent <> 'self' AND black_id > 0
		) AS lines GROUP BY line`)
	if !slices.Equal(stored, counted) {
		t.Errorf("the totals are\n%q\nbut the games come to\n%q", stored, counted)
	}
}

// describe writes each row as Red wins, draws and Black wins, then wins and losses.
func describe(rows ...club.NamedTally) (text string) {
	for _, row := range rows {
		text += fmt.Sprintf("%s %d/%d/%d +%d-%d; ", row.Name, row.Red, row.Draw, row.Black, row.Won, row.Lost)
	}
	return text
}

func TestStatisticsBreakFinishedGamesDown(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		one, two, guest := register(site, "red-player"), register(site, "black-player"), site.Guest()
		playRated(one, two, "1-0")
		playRated(two, one, "1-0")
		playRated(two, one, "1/2-1/2")
		finish(startRated(two, one, blitz), two.Client, one.Client, "0-1")
		sitetest.Play(sitetest.StartGame(guest, two.Client, nil), guest, two.Client, "b2e2 a6a5 e2e6 a5a4 h2h4 i6i5 h4e4")
		one.Post(startRated(one, two, blitz)+"/abort", object{}).OK()
		startRated(one, two, blitz)
		one.Post("/games/"+one.Post("/games", object{"opponent": "computer", "side": "red"}).Game().ID+"/resign", object{}).OK()

		get := func(query string) club.Statistics {
			return sitetest.Read[club.Statistics](guest.Get("/stats/breakdown?" + query))
		}
		all, player := get(""), get("player=RED-PLAYER")
		sitetest.Expect(t, "by speed", describe(all.BySpeed...), "blitz 0/0/1 +0-0; correspondence 2/1/0 +0-0; untimed 1/0/0 +0-0; ")
		sitetest.Expect(t, "by ending", describe(all.ByReason...), "resignation 2/0/1 +0-0; agreement 0/1/0 +0-0; checkmate 1/0/0 +0-0; ")
		sitetest.Expect(t, "against /stats", all.Total.Totals, sitetest.Read[store.Totals](guest.Get("/stats")))
		sitetest.Expect(t, "a player by side", describe(player.BySide...), "red 1/0/0 +1-0; black 1/1/1 +1-1; ")
		for query, want := range map[string]string{
			"":                                    " 3/1/1 +0-0; ",
			"rated=true":                          " 2/1/1 +0-0; ",
			"speed=blitz":                         " 0/0/1 +0-0; ",
			"opponent=computer":                   " 0/0/1 +0-0; ",
			"mine=true":                           " 1/0/0 +1-0; ",
			"player=red-player":                   " 2/1/1 +2-1; ",
			"player=red-player&opponent=computer": " 0/0/1 +0-1; ",
		} {
			sitetest.Expect(t, query, describe(club.NamedTally{Tally: get(query).Total}), want)
		}
		guest.Get("/stats/breakdown?player=nobody").Refused(404, "no-player")
		expectExactTotals(t, site)
	})
}

func TestTotalsStayExactWhenAGuestSignsInAmongResults(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		account, guest, friend := register(nodes[0], "red-player"), nodes[0].Guest(), nodes[1].Guest()
		var paths [30]string
		for i := range paths {
			paths[i] = sitetest.StartGame(guest, friend, nil)
		}
		const resigners = 3
		atOnce(resigners+1, func(i int) (last *sitetest.Response) {
			if i == resigners {
				return guest.Post("/sessions", credentials(account.name)).OK()
			}
			// One after another, so that they outlast the hashing of the password.
			for ; i < len(paths); i += resigners {
				last = friend.Post(paths[i]+"/resign", object{}).OK()
			}
			return last
		})
		sitetest.Expect(t, "wins", account.profile().Results.Won, int64(len(paths)))
		expectExactTotals(t, nodes[0])
	})
}

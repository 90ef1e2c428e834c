package libraryapi_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/libraryapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func gameText(red, black, date, result, moves string) string {
	return fmt.Sprintf("[Red %q]\n[Black %q]\n[Date %q]\n[Result %q]\n\n1. %s\n\n", red, black, date, result, moves)
}

// escaped lets a test write names in a query as they are.
func escaped(query string) string {
	values, _ := url.ParseQuery(query)
	return values.Encode()
}

func suggested(client *sitetest.Client, query string) string {
	var found libraryapi.LibraryPlayers
	client.Get("/library/players?" + escaped(query)).Into(&found)
	return fmt.Sprint(found.Players)
}

func TestExplorerFilters(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		visitor := site.Visitor()
		upload(site.Guest(), gameText("廣東呂欽", "red-player", "1998.1.12", "1-0", "h2e2 h9g7 h0g2 b9c7 a3a4")+
			gameText("red-player", "吕 钦", "2001", "1/2-1/2", "h2e2 b9c7 h0g2 h9g7 c3c4")+
			gameText("小呂欽", "red-player2", "", "0-1", "h2e2 b9c7 h0g2 h9g7 a3a4")+
			gameText("呂欽", "red-player", "1998", "0-1", "b2e2 b9c7 b0c2 h9g7 i3i4")) // the mirror image

		const nothing = "{0 0 0 0} [] []"
		const first, second = "{1 1 0 0} [a3a4 {1 1 0 0}] [1]", "{1 0 0 1} [c3c4 {1 0 0 1}] [2]"
		const dated = "{2 1 0 1} [a3a4 {1 1 0 0} c3c4 {1 0 0 1}] [2 1]"
		const all = "{3 1 1 1} [a3a4 {2 1 1 0} c3c4 {1 0 0 1}] [2 1 3]"
		for query, want := range map[string]string{
			"":                               all,
			"player= &side=black":            all,
			"source=imported":                all,
			"source=site":                    nothing,
			"player=吕钦":                      dated,
			"player=RED PLAYER":              dated,
			"player=吕钦&side=red":             first,
			"player=广东吕钦&side=black":         second,
			"player=吕":                       nothing,
			"player=吕钦&source=site":          nothing,
			"from=1000":                      dated,
			"to=1998-01-12":                  first,
			"from=2001-12":                   second,
			"from=2002&to=1990":              nothing,
			"player=吕钦&side=black&to=2000":   nothing,
			"player=吕钦&from=1998&to=1998-06": first,
		} {
			view := explore(visitor, "moves=h2e2,h9g7,h0g2,b9c7&"+escaped(query))
			var moves, examples []any
			for _, move := range view.Moves {
				moves = append(moves, move.Move, move.ResultCounts)
			}
			for _, game := range view.Examples {
				examples = append(examples, game.ID)
			}
			if got := fmt.Sprint(view.ResultCounts, moves, examples); got != want {
				t.Errorf("%s gives %s, not %s", query, got, want)
			}
		}
		visitor.Get("/explorer?to=2/8/2009").Refused(422, "bad-date")

		for query, want := range map[string]string{
			"name=吕":              "[{呂欽 imported 3} {小呂欽 imported 1}]",
			"name=广东吕钦":           "[{呂欽 imported 3}]",
			"name=player red":     "[{red-player imported 3} {red-player2 imported 1}]",
			"limit=1":             "[{red-player imported 3}]",
			"name=吕&source=site":  "[]",
			"name=%25":            "[]",
			"name=red-player2000": "[]",
		} {
			if got := suggested(visitor, query); got != want {
				t.Errorf("%s suggests %s, not %s", query, got, want)
			}
		}
		if found := find(visitor, escaped("player=吕钦&exact=true")); len(found) != 3 {
			t.Errorf("the exact search finds %+v", found)
		}
	})
}

func TestAMembersGamesFollowTheAccount(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		const password = "a long enough password"
		enter := func(client *sitetest.Client, route, name string) {
			var session struct{ Token string }
			client.Post(route, sitetest.Object{"name": name, "password": password}).Into(&session)
			client.Token = session.Token
		}
		win := func(red, black *sitetest.Client) {
			path := sitetest.StartGame(red, black, nil)
			sitetest.Play(path, red, black, "h2e2 h9g7")
			black.Post(path+"/resign", sitetest.Object{}).OK()
		}
		check := func(when string, wanted map[string]int) {
			t.Helper()
			for query, want := range wanted {
				if view := explore(site.Visitor(), escaped(query)); view.Games != want {
					t.Errorf("%s, %s counts %d games, not %d", when, query, view.Games, want)
				}
			}
		}
		member, namesake, guest := site.Guest(), site.Guest(), site.Guest()
		upload(member, gameText("Red Player", "", "", "1-0", "g0e2"))
		enter(member, "/accounts", "red-player")
		enter(namesake, "/accounts", "red.player")
		win(member, namesake)
		win(guest, namesake)
		check("at first", map[string]int{
			"player=red-player": 2, "player=RED-PLAYER&source=site": 1, "player=red-player&source=imported": 1,
			"player=red.player&source=site": 2, "player=red.player&source=site&side=red": 0, "player=red": 0,
		})
		want := "[{red.player site 2} {Red Player imported 1} {red-player site 1}]"
		if got := suggested(member, "name=red"); got != want {
			t.Errorf("the suggestions are %s", got)
		}

		enter(guest, "/sessions", "red-player")
		check("after signing in", map[string]int{"player=red-player&source=site": 2})

		if _, err := site.Club.AsHost().Rename(t.Context(), "red-player", "呂欽"); err != nil {
			t.Fatal(err)
		}
		check("after renaming", map[string]int{"player=吕钦": 2, "player=red-player&side=red&source=site": 0})

		member.Post("/account/deletion", sitetest.Object{"password": password}).OK()
		check("after leaving", map[string]int{"player=呂欽": 0, "source=site": 2})
		if got := suggested(site.Visitor(), ""); strings.Contains(got, "呂欽") {
			t.Errorf("a deleted member is among %s", got)
		}
	})
}

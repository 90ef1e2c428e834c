package clubapi_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func browserWith(site *sitetest.Site, token string) *sitetest.Client {
	browser := site.Visitor()
	browser.Header.Set("Cookie", "chuhe_session="+token)
	return browser
}

func TestABannedBrowserCanBeAGuestOrSignOut(t *testing.T) {
	site := sitetest.New(t)
	cheat := register(site, "red-player")
	must.Succeed(t, site.Club.AsHost().Ban(t.Context(), cheat.name))
	browser := browserWith(site, cheat.Token)
	sitetest.Expect(t, "a way to sign out", strings.Contains(string(browser.Get(site.URL+"/lobby").Body), "data-signs-out"), true)

	cookies := (&http.Response{Header: browser.Post("/guests", object{}).OK().Header}).Cookies()
	if len(cookies) == 0 {
		t.Fatal("the browser keeps the banned session")
	}
	sitetest.Expect(t, "the new identity is a guest", sitetest.Read[server.Identity](browserWith(site, cookies[0].Value).Get("/me")).Guest, true)

	remove(browser, "/sessions/current").OK()
	must.Succeed(t, site.Club.AsHost().Unban(t.Context(), cheat.name))
	cheat.Get("/me").Refused(401, "sign-in")
}

func TestAGuestsOffersJoinTheAccount(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		owner, other, guest := register(site, "red-player"), register(site, "black-player"), site.Guest()
		doubled := object{"clock": object{"days": 1}, "side": "red"}
		seek(owner.Client, doubled)
		seek(guest, doubled)
		seek(guest, object{"clock": turnBased, "opponent": owner.name})
		seek(guest, object{"clock": turnBased, "opponent": other.name})
		offer := seek(guest, object{"clock": turnBased})

		enter(guest, "/sessions", credentials(owner.name))
		mine, theirs := lobbyOf(owner.Client), lobbyOf(other.Client)
		sitetest.Expect(t, "offers and challenges", [2]int{len(mine.Mine), len(mine.Challenges)}, [2]int{3, 0})
		sitetest.Expect(t, "the challenger", theirs.Challenges[0].Owner.Name, owner.name)
		id := sitetest.Read[clubapi.Seek](other.Post("/seeks/"+offer.ID+"/accept", nil)).Game
		sitetest.Expect(t, "the member has a seat", owner.Get("/games/"+id).Game().Players.You != "", true)

		eager := site.Guest()
		for day := range club.MaxOpenSeeks {
			seek(eager, object{"clock": object{"days": day + 4}})
		}
		enter(eager, "/sessions", credentials(owner.name))
		open := slices.DeleteFunc(lobbyOf(owner.Client).Mine, func(s clubapi.Seek) bool { return s.Status != club.SeekOpen })
		sitetest.Expect(t, "open offers", len(open), club.MaxOpenSeeks)
	})
}

func TestNobodyIsOfferedARematchWhoCannotPlay(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		stayer := register(site, "stayer")
		for name, leave := range map[string]func(member){
			"deleted": func(m member) { m.Post("/account/deletion", object{"password": password}).OK() },
			"banned":  func(m member) { must.Succeed(t, site.Club.AsHost().Ban(t.Context(), m.name)) },
		} {
			leaver := register(site, name)
			watched, offered := sitetest.StartGame(stayer.Client, leaver.Client, nil), sitetest.StartGame(stayer.Client, leaver.Client, nil)
			leaver.Post(watched+"/resign", object{}).OK()
			leaver.Post(offered+"/resign", object{}).OK()
			leaver.Post(offered+"/rematch", object{}).OK()
			// A game that is watched stays in memory.
			sitetest.Await[object](stayer.Dial(watched+"/socket"), "presence", nil)

			leave(leaver)
			stayer.Post(watched+"/rematch", object{}).Refused(409, "opponent-gone")
			stayer.Post(offered+"/rematch", object{}).Refused(409, "opponent-gone")
			stayer.Post(offered+"/rematch", object{"decline": true}).OK()
			sitetest.Expect(t, name+": the button", slices.Contains(stayer.Get(watched).Game().Can, game.CanRematch), false)
		}
	})
}

func TestTheOnlyOrganiserIsWarnedBeforeLeaving(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		isWarned := func(m member) bool {
			return strings.Contains(string(m.Get(site.URL+"/account").OK().Body), "You are the only organiser")
		}
		sitetest.Expect(t, "a member", isWarned(register(site, "red-player")), false)
		first := newAdmin(t, site, "organiser")
		sitetest.Expect(t, "the only one", isWarned(first), true)
		newAdmin(t, site, "arbiter")
		sitetest.Expect(t, "one of two", isWarned(first), false)
		must.Succeed(t, site.Club.AsHost().Ban(t.Context(), "arbiter"))
		sitetest.Expect(t, "beside one who is banned", isWarned(first), true)
	})
}

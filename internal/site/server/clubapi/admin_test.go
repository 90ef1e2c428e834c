package clubapi_test

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func TestEveryActionChecksWhoAsks(t *testing.T) {
	site := sitetest.New(t)
	stranger, guest, plain := site.Visitor(), site.Guest(), register(site, "red-player")
	bodies := map[string]any{
		"POST /account/password":              object{"password": password, "newPassword": password},
		"POST /account/deletion":              object{"password": password},
		"POST /account/tokens":                object{"label": "bot", "password": password},
		"POST /admin/players":                 object{"name": "horse"},
		"POST /admin/players/{name}/ban":      object{"banned": true},
		"POST /admin/players/{name}/name":     object{"name": "horse"},
		"POST /admin/registration":            object{"open": false},
		"POST /admin/games/{id}/result":       object{"result": "1-0"},
		"POST /admin/players/{name}/password": nil,
		"POST /admin/network":                 object{"open": true},
		"POST /admin/name":                    object{"name": "Mine"},
		"POST /admin/notices":                 object{"text": "Mine"},
		"POST /admin/cards":                   object{"key": firstKey, "names": []string{"horse"}},
		"POST /seeks":                         object{},
	}
	forGuestsToo := map[string]bool{
		"/account/games": true, "/account/progress": true, "/account/classes": true, "/account/classes/{id}": true,
	}
	checked := 0
	for path, item := range site.OpenAPI().Paths {
		path = strings.TrimPrefix(path, "/api/v1")
		area, _, _ := strings.Cut(path[1:], "/")
		for method, present := range map[string]bool{"GET": item.Get != nil, "POST": item.Post != nil, "DELETE": item.Delete != nil} {
			if !present || area != "account" && area != "admin" && area != "seeks" {
				continue
			}
			ask := func(client *sitetest.Client) *sitetest.Response {
				return client.Do(method, strings.NewReplacer("{id}", "1", "{name}", plain.name).Replace(path), bodies[method+" "+path])
			}
			checked++
			ask(stranger).Refused(401, "sign-in")
			if area == "admin" {
				ask(guest).Refused(403, "admins-only")
				ask(plain.Client).Refused(403, "admins-only")
			} else if area == "account" && !forGuestsToo[path] {
				ask(guest).Refused(403, "members-only")
			}
		}
	}
	sitetest.Expect(t, "operations found", checked >= 16, true)
	sitetest.Expect(t, "the admin's page for a member", plain.Get(site.URL+"/admin").Status, 403)
}

func TestABanShutsAMemberOutUntilLifted(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		admin, cheat, other := newAdmin(t, site, "organiser"), register(site, "紅 方"), register(site, "black-player")
		path := startRated(cheat, other, turnBased)
		sitetest.Play(path, cheat.Client, other.Client, "h2e2 h9g7")
		seek(cheat.Client, object{"clock": turnBased})
		leaders := func() int {
			return len(sitetest.Read[clubapi.Leaderboard](other.Get("/leaderboard?speed=correspondence")).Leaders)
		}

		admin.Post("/admin"+cheat.path()+"/ban", object{"banned": true}).OK()
		cheat.Post("/seeks", object{}).Refused(403, "banned")
		site.Visitor().Post("/sessions", credentials(cheat.name)).Refused(403, "banned")
		other.Post("/seeks", object{"opponent": cheat.name}).Refused(409, "opponent-gone")
		sitetest.Expect(t, "the unfinished game", other.Get(path).Game().Result, "0-1")
		sitetest.Expect(t, "seeks", len(lobbyOf(other.Client).Open), 0)
		sitetest.Expect(t, "leaders", leaders(), 1)

		admin.Post("/admin"+cheat.path()+"/ban", object{"banned": false}).OK()
		cheat.Post("/seeks", object{}).OK()
		sitetest.Expect(t, "leaders afterwards", leaders(), 2)
	})
}

func TestAnAdminIssuesPasswordsAndClosesRegistration(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		admin, forgetful, visitor := newAdmin(t, site, "organiser"), register(site, "red-player"), site.Visitor()
		issued := sitetest.Read[clubapi.IssuedPassword](admin.Post("/admin/players/RED-PLAYER/password", nil))
		forgetful.Get("/me").Refused(401, "sign-in")
		visitor.Post("/sessions", credentials(forgetful.name)).Refused(403, "wrong-credentials")
		visitor.Post("/sessions", issued).OK()

		admin.Post("/admin/registration", object{"open": false}).OK()
		visitor.Post("/accounts", credentials("horse")).Refused(403, "registration-closed")
		site.Guest().Post("/seeks", object{}).OK()
		visitor.Post("/sessions", sitetest.Read[clubapi.IssuedPassword](admin.Post("/admin/players", object{"name": "invited"}))).OK()
		admin.Post("/admin/registration", object{"open": true}).OK()
		register(site, "horse")

		log := ""
		for _, done := range sitetest.Read[clubapi.AdminLog](admin.Get("/admin/log")).Actions {
			log += strings.TrimSpace(done.Admin+" "+done.Action+" "+done.Player) + "; "
		}
		sitetest.Expect(t, "the log", log, "organiser open-registration; organiser create invited; organiser close-registration; "+
			"organiser reset-password red-player; grant organiser; ")
	})
}

func TestAnAdminCannotTouchAdminsOrTheirOwnGames(t *testing.T) {
	site := sitetest.New(t)
	admin, colleague := newAdmin(t, site, "organiser"), newAdmin(t, site, "arbiter")
	admin.Post("/admin/players/arbiter/password", nil).Refused(403, "other-admin")
	admin.Post("/admin/players/organiser/ban", object{"banned": true}).Refused(403, "other-admin")
	admin.Post("/admin/players/nobody/ban", object{"banned": true}).Refused(404, "no-player")
	path := "/admin" + sitetest.StartGame(admin.Client, site.Guest(), nil) + "/result"
	admin.Post(path, object{"result": "1-0"}).Refused(403, "own-result")
	sitetest.Expect(t, "a colleague's decision", colleague.Post(path, object{"result": "1-0"}).Game().Reason, "adjudication")
}

func TestSearchingTakesItsTextLiterally(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		for _, name := range []string{"horse", "left_horse", "left horse"} {
			register(site, name)
		}
		for query, want := range map[string]string{"HORSE": "horse,left horse,left_horse,", "t_": "left_horse,", "%25": "", "!": ""} {
			got := ""
			for _, found := range sitetest.Read[clubapi.MemberList](site.Visitor().Get("/players?name=" + query)).Players {
				got += found.Name + ","
			}
			sitetest.Expect(t, query, got, want)
		}
	})
}

func TestMembersAndTheLogGoOnPageByPage(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		admin := newAdmin(t, site, "organiser")
		for _, name := range []string{"horse", "cannon"} {
			admin.Post("/admin/players", object{"name": name}).OK()
		}
		first := sitetest.Read[clubapi.MemberList](admin.Get("/players?limit=2"))
		last := sitetest.Read[clubapi.MemberList](admin.Get("/players?limit=2&offset=2"))
		sitetest.Expect(t, "offsets", [2]int{first.NextOffset, last.NextOffset}, [2]int{2, 0})
		sitetest.Expect(t, "the oldest member", last.Players[0].Name, admin.name)

		newer := sitetest.Read[clubapi.AdminLog](admin.Get("/admin/log?limit=2"))
		older := sitetest.Read[clubapi.AdminLog](admin.Get("/admin/log?limit=2&before=" + newer.Next))
		sitetest.Expect(t, "the rest of the log", older.Actions[0].Action+older.Next, "grant")
	})
}

func TestAVoidGameIsNotCalledAborted(t *testing.T) {
	site := sitetest.New(t)
	admin, red := newAdmin(t, site, "organiser"), register(site, "red-player")
	id := playRated(red, register(site, "black-player"), "1-0").ID
	void := admin.Post("/admin/games/"+id+"/result", object{"result": "*"}).Game()
	sitetest.Expect(t, "status and reason", string(void.Status)+" "+string(void.Reason), "aborted voided")
	sitetest.Expect(t, "the ending", void.Ending.Text, "An organiser made the game void, so it does not count.")
	sitetest.Expect(t, "its card", strings.Contains(string(red.Get("/pages/home/games").OK().Body), "Void"), true)
}

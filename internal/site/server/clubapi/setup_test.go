package clubapi_test

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/network/networktest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
)

func pageText(client *sitetest.Client, path string) string {
	return string(client.Get(client.URL + path).OK().Body)
}

// answer hands the site a request as if it had come from the peer.
func answer(site *sitetest.Site, peer string, request *http.Request) *httptest.ResponseRecorder {
	request.RemoteAddr = peer
	recorder := httptest.NewRecorder()
	site.ServeHTTP(recorder, request)
	return recorder
}

func TestOnlyTheOwnComputerSetsUp(t *testing.T) {
	site := sitetest.New(t)
	const here, phone = "127.0.0.1:50000", "192.0.2.7:50000"
	for about, test := range map[string]struct{ peer, host, header, value string }{
		"a phone":                    {phone, "localhost", "Accept", "*/*"},
		"a proxy":                    {here, "localhost", "X-Forwarded-For", "127.0.0.1"},
		"a proxy that hides itself":  {here, "localhost", "Origin", "https://club.example"},
		"a rebound name":             {here, "club.example", "Sec-Fetch-Site", "same-origin"},
		"another site's page":        {here, "localhost", "Sec-Fetch-Site", "cross-site"},
		"a page on a different port": {here, "localhost", "Origin", "http://localhost:3000"},
	} {
		for _, route := range []string{"/setup/account", "/setup/organiser", "/admin/network"} {
			body := strings.NewReader(`{"name": "Intruder", "password": "across the river"}`)
			request := httptest.NewRequest("POST", "http://"+test.host+"/api/v1"+route, body)
			request.Header.Set(test.header, test.value)
			if test.header == "Origin" && strings.Contains(about, "proxy") {
				request.Header.Set("Sec-Fetch-Site", "same-origin")
			}
			if got := answer(site, test.peer, request); got.Code != http.StatusForbidden {
				t.Errorf("%s at %s: got %d %s", about, route, got.Code, got.Body)
			}
		}
	}
	if home := answer(site, phone, httptest.NewRequest("GET", "http://192.0.2.1/", nil)); strings.Contains(home.Body.String(), "/setup") {
		t.Error("a phone is offered the setup")
	}
	if !strings.Contains(pageText(site.Visitor(), "/"), `href="/setup"`) {
		t.Error("the own computer is not offered the setup")
	}

	proxied := sitetest.Start(t, storetest.SQLite(t), server.Options{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}})
	proxied.Visitor().Post("/setup/account", credentials("Intruder")).Refused(403, "not-here")
}

func TestThereIsOneFirstOrganiser(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		early := register(nodes[0], "Early")
		var made atomic.Int32
		var both sync.WaitGroup
		for i, name := range []string{"Heron", "Otter"} {
			both.Go(func() {
				if response := nodes[i].Visitor().Post("/setup/account", credentials(name)); response.Status != 201 {
					response.Refused(409, "has-organiser")
				} else if sitetest.Read[clubapi.Session](response).Admin {
					made.Add(1)
				}
			})
		}
		both.Wait()
		if made.Load() != 1 {
			t.Errorf("%d organisers were made", made.Load())
		}
		early.Post("/setup/organiser", object{}).Refused(409, "has-organiser")
		if strings.Contains(pageText(early.Client, "/"), "/setup") {
			t.Error("the setup is still offered")
		}
	})
}

func TestAMemberBecomesTheOrganiserAndNamesTheClub(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		host := register(nodes[0], "Heron")
		host.Post("/admin/name", object{"name": "Mine"}).Refused(403, "admins-only")
		nodes[0].Guest().Post("/setup/organiser", object{}).Refused(403, "members-only")
		host.Post("/setup/organiser", object{}).OK()
		host.Post("/setup/organiser", object{}).OK()

		host.Post("/admin/name", object{"name": strings.Repeat("棋", 61)}).Refused(422, "club-name-length")
		host.Post("/admin/name", object{"name": " <b>河边\n棋社 "}).OK()
		sitetest.Eventually(t, "the other node shows the name", func() bool {
			return strings.Contains(pageText(nodes[1].Visitor(), "/rules"), "· &lt;b&gt;河边 棋社</title>")
		})
		host.Post("/admin/network", object{"open": true}).Refused(409, "fixed-address")
	})
}

func TestOpeningToTheNetwork(t *testing.T) {
	var computer networktest.Computer
	door := computer.Door(t)
	port := strings.TrimPrefix(door.Addr().String(), "127.0.0.1")
	site := sitetest.Start(t, storetest.SQLite(t), server.Options{Door: door, Loopback: true})
	host := enter(site.Visitor(), "/setup/account", credentials("Heron"))
	change := func(body object) clubapi.Network {
		return sitetest.Read[clubapi.Network](host.Post("/admin/network", body))
	}
	expectOnPage := func(path, wanted string) {
		t.Helper()
		if !strings.Contains(pageText(host.Client, path), wanted) {
			t.Errorf("%s lacks %q", path, wanted)
		}
	}

	register(site, "Otter").Post("/admin/network", object{"open": true}).Refused(403, "admins-only")
	expectOnPage("/setup", `id="open-network"`)
	if got := change(object{"open": true}); !got.Open || got.JoinURL != "" || !site.Club.Settings().OpenToNetwork {
		t.Errorf("with no network: got %+v and %+v", got, site.Club.Settings())
	}
	expectOnPage("/setup", "This computer is on no network")

	wifi, cable := "http://192.168.1.20"+port, "http://10.0.0.8"+port
	computer.Connect("eth0 10.0.0.8", "wlan0 192.168.1.20")
	expectOnPage("/club", `href="`+wifi+`/club"`)
	host.Post("/admin/network", object{"joinURL": "http://club.example"}).Refused(422, "no-address")
	change(object{"joinURL": cable})
	expectOnPage("/setup", `href="`+cable+`/club"`)
	expectOnPage("/game/"+host.Post("/games", object{"opponent": "friend"}).Game().ID, `data-site="`+cable+`"`)
	computer.Connect("wlan0 192.168.1.20")
	expectOnPage("/club", `href="`+wifi+`/club"`)

	onPhone := answer(site, "192.0.2.7:50000", httptest.NewRequest("GET", cable+"/club", nil))
	if !strings.Contains(onPhone.Body.String(), `href="`+cable+`/club"`) {
		t.Error("a phone is not shown the address that it came by")
	}

	if got := change(object{"open": false}); got.Open || got.JoinURL != "" || site.Club.Settings().OpenToNetwork {
		t.Errorf("after closing: got %+v and %+v", got, site.Club.Settings())
	}
	computer.RefuseToOpen()
	host.Post("/admin/network", object{"open": true}).Refused(409, "cannot-listen")
	if site.Club.Settings().OpenToNetwork {
		t.Error("a failure to open is remembered as open")
	}
}

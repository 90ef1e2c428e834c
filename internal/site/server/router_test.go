package server_test

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
)

type object = sitetest.Object

func TestABrowserKeepsItsSessionInACookie(t *testing.T) {
	browser := sitetest.New(t).Visitor()
	browser.Get("/me").Refused(401, "sign-in")
	cookie, err := http.ParseSetCookie(browser.Post("/guests", object{}).OK().Header.Get("Set-Cookie"))
	if err != nil || !cookie.HttpOnly || cookie.SameSite != http.SameSiteLaxMode || cookie.Secure {
		t.Fatalf("the cookie is %v, %v", cookie, err)
	}
	browser.Header.Set("Cookie", cookie.Name+"="+cookie.Value)
	browser.Get("/me").OK()
	if again := browser.Post("/guests", object{}).OK().Header.Get("Set-Cookie"); again != "" {
		t.Errorf("the session was replaced by %s", again)
	}
	browser.Token = "wrong"
	browser.Get("/me").Refused(401, "sign-in")
}

func TestOtherSitesCannotWriteOrListen(t *testing.T) {
	site := sitetest.New(t)
	red, black := site.Guest(), site.Guest()
	path := sitetest.StartGame(red, black, nil)
	red.Header.Set("Origin", "https://elsewhere.example")
	red.Post(path+"/resign", object{}).Refused(403, "cross-origin")
	red.Header.Set("Upgrade", "websocket")
	red.Get(path+"/socket").Refused(403, "cross-origin")

	black.Header.Set("Origin", site.URL)
	black.Dial(path + "/socket").AwaitPly(0)
	policy := black.Post(path+"/resign", object{}).OK().Header.Get("Content-Security-Policy")
	if !strings.Contains(policy, "default-src 'self'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
}

func TestASiteOnLoopbackAnswersToNoOtherName(t *testing.T) {
	db := storetest.Open(t, storetest.SQLite(t))
	private := server.Options{Loopback: true}
	proxied := server.Options{Loopback: true, TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}}
	for _, test := range []struct {
		options server.Options
		host    string
		want    int
	}{
		{private, "127.0.0.1:8080", 200},
		{private, "[::1]:8080", 200},
		{private, "LocalHost", 200},
		{private, "chuhe.localhost:8080", 200},
		{private, "elsewhere.example:8080", 403},
		{private, "localhost.elsewhere.example", 403},
		{proxied, "club.example", 200},
		{server.Options{}, "laptop.local:8080", 200},
	} {
		s := server.New(db, test.options)
		request, response := httptest.NewRequest("GET", "/api/v1/openapi.json", nil), httptest.NewRecorder()
		request.Host = test.host
		s.ServeHTTP(response, request)
		s.Close()
		if response.Code != test.want {
			t.Errorf("%s with %+v: status %d, want %d", test.host, test.options, response.Code, test.want)
		}
	}
}

func TestEveryBadRequestGetsAProblemDocument(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		guest := site.Guest()
		guest.Get("/nothing").Refused(404, "not-found")
		guest.Get("/games/a%00b").Refused(400, "bad-text")
		guest.Get("/games/%ff").Refused(400, "bad-text")
		guest.Get("/games?limit=0").Refused(422, "bad-request")
		guest.Post("/games", []byte(`{"opponent":`)).Refused(400, "bad-request")
		guest.Post("/games", nil).Refused(400, "bad-request")
		guest.Post("/games", object{"fen": strings.Repeat("9", 17<<10)}).Refused(413, "too-large")
		guest.Post("/guests", make([]byte, 17<<10)).Refused(413, "too-large")
		wrong := guest.Do(http.MethodDelete, "/games", nil)
		wrong.Refused(405, "wrong-method")
		if allowed := wrong.Header.Get("Allow"); allowed != "GET, POST" {
			t.Errorf("Allow: %s", allowed)
		}
		for _, label := range []string{"application/x-www-form-urlencoded", "text/plain;charset=UTF-8"} {
			guest.Header.Set("Content-Type", label)
			guest.Post("/games", []byte(`{"opponent":"self"}`)).OK()
		}
	})
}

func TestTheHomePageRenewsTheCookie(t *testing.T) {
	site := sitetest.New(t)
	program, browser := site.Guest(), site.Visitor()
	cookie := "chuhe_session=" + program.Token
	browser.Header.Set("Cookie", cookie)
	if renewed := browser.Get(site.URL + "/").OK().Header.Get("Set-Cookie"); !strings.HasPrefix(renewed, cookie+";") {
		t.Errorf("the browser got the cookie %q", renewed)
	}
	if given := program.Get(site.URL + "/").OK().Header.Get("Set-Cookie"); given != "" {
		t.Errorf("a bearer token became the cookie %q", given)
	}
}

func TestALimitIsForEachUserAndWearsOff(t *testing.T) {
	now := time.Now()
	site := sitetest.Start(t, storetest.SQLite(t), server.Options{App: app.Options{Now: func() time.Time { return now }}})
	red, black := site.Guest(), site.Guest()
	path := sitetest.StartGame(red, black, nil)
	for range 20 {
		red.Post(path+"/chat", object{"text": "hello"}).OK()
	}
	refused := red.Post(path+"/chat", object{"text": "hello"})
	if refused.Refused(429, "too-often").RetryAfter != 3 || refused.Header.Get("Retry-After") != "3" {
		t.Errorf("the answer was %v %s", refused.Header, refused.Body)
	}
	black.Post(path+"/chat", object{"text": "hello"}).OK()

	later := sitetest.New(t)
	limit := later.NewLimit(1, time.Hour)
	first, second := limit.By("key"), limit.By("key")
	later.Advance(time.Hour)
	if third := limit.By("key"); first != nil || second == nil || third != nil {
		t.Errorf("three uses gave %v, %v, %v", first, second, third)
	}
}

func TestOnlyTrustedProxiesAreBelieved(t *testing.T) {
	s := server.New(storetest.Open(t, storetest.SQLite(t)), server.Options{
		TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")},
	})
	defer s.Close()
	s.Handle("GET /address", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		visitor := server.VisitorFrom(r.Context())
		visitor.SetSession("secret")
		w.Write([]byte(visitor.Address.String()))
	}))
	for _, test := range []struct {
		peer, forwarded, want string
		secure                bool
	}{
		{"192.0.2.1:9", "198.51.100.7", "192.0.2.1", false},
		{"10.0.0.1:9", "198.51.100.7", "198.51.100.7", true},
		{"10.0.0.1:9", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7", true},
		{"10.0.0.1:9", "nonsense", "10.0.0.1", true},
	} {
		request, response := httptest.NewRequest("GET", "/address", nil), httptest.NewRecorder()
		request.RemoteAddr = test.peer
		request.Header.Set("X-Forwarded-For", test.forwarded)
		request.Header.Set("X-Forwarded-Proto", "https")
		s.ServeHTTP(response, request)
		if got := response.Body.String(); got != test.want || response.Result().Cookies()[0].Secure != test.secure {
			t.Errorf("%+v: address %s, cookie %s", test, got, response.Header().Get("Set-Cookie"))
		}
	}
}

func TestMetricsArePrivateAndTheAPIIsDescribed(t *testing.T) {
	site := sitetest.New(t)
	red, black := site.Guest(), site.Guest()
	sitetest.Play(sitetest.StartGame(red, black, nil), red, black, "h2e2")
	if status := site.Visitor().Get(site.URL + "/metrics").Status; status != 404 {
		t.Errorf("the public /metrics has status %d", status)
	}
	metrics := httptest.NewRecorder()
	site.MetricsHandler().ServeHTTP(metrics, httptest.NewRequest("GET", "/metrics", nil))
	for _, want := range []string{"chuhe_moves_total 1\n", `{route="POST /api/v1/guests",status="201"} 2`} {
		if !bytes.Contains(metrics.Body.Bytes(), []byte(want)) {
			t.Errorf("the metrics lack %q", want)
		}
	}

	var document struct {
		Paths      map[string]any
		Components struct{ Schemas map[string]any }
	}
	site.Visitor().Get("/openapi.json").Into(&document)
	if document.Paths["/api/v1/games/{id}/moves"] == nil || document.Components.Schemas["Problem"] == nil {
		t.Errorf("the document has paths %v", document.Paths)
	}
}

package server_test

import (
	"encoding/json"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

const credentials = `{"name": "Ann", "password": "a long password"}`

// A browser keeps cookies as real ones do, by host and whatever the port.
type browser struct {
	*testing.T
	jar *cookiejar.Jar
}

// A place is a site and the port that it is reached on.
type place struct {
	*sitetest.Site
	port string
}

func newBrowser(t *testing.T) browser {
	jar, err := cookiejar.New(nil)
	must.Succeed(t, err)
	return browser{t, jar}
}

func (b browser) send(to place, method, path, body string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(method, "http://localhost:"+to.port+path, strings.NewReader(body))
	for _, cookie := range b.jar.Cookies(request.URL) {
		request.AddCookie(cookie)
	}
	response := httptest.NewRecorder()
	to.ServeHTTP(response, request)
	b.jar.SetCookies(request.URL, response.Result().Cookies())
	return response
}

func (b browser) setPlainCookie(token string) {
	b.jar.SetCookies(&url.URL{Scheme: "http", Host: "localhost"}, []*http.Cookie{{Name: "chuhe_session", Value: token}})
}

// is checks who the browser is at a place: "a stranger", "a guest" or a name.
func (b browser) is(at place, want string) {
	b.Helper()
	response, got := b.send(at, "GET", "/api/v1/me", ""), "a stranger"
	if response.Code == http.StatusOK {
		var me server.Identity
		must.Succeed(b, json.Unmarshal(response.Body.Bytes(), &me))
		if got = me.Name; me.Guest {
			got = "a guest"
		}
	}
	if got != want {
		b.Errorf("on port %s the browser is %s, want %s", at.port, got, want)
	}
}

func TestSitesOnOneHostKeepTheirOwnSessions(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		other, b := sitetest.New(t), newBrowser(t)
		first, second := place{site, "8080"}, place{other, "8081"}
		b.send(first, "POST", "/api/v1/guests", "")
		b.send(second, "POST", "/api/v1/guests", "")
		b.send(second, "POST", "/api/v1/accounts", credentials)
		b.is(first, "a guest")
		b.is(second, "Ann")

		// Whichever is started first gets the usual port.
		first.port, second.port = second.port, first.port
		b.send(second, "GET", "/", "")
		b.is(second, "Ann")
		b.send(second, "DELETE", "/api/v1/sessions/current", "")
		b.is(second, "a stranger")
		b.is(first, "a guest")
	})
}

func TestARestoredCopyDoesNotTakeTheOriginalsGuest(t *testing.T) {
	database, copied, b := storetest.SQLite(t), storetest.SQLite(t), newBrowser(t)
	original := place{sitetest.Start(t, database, server.Options{}), "8080"}
	b.send(original, "POST", "/api/v1/guests", "")
	must.Succeed(t, store.Restore(t.Context(), database, copied, nil))
	restored := place{sitetest.Start(t, copied, server.Options{}), "8081"}
	b.is(restored, "a guest")
	b.send(restored, "POST", "/api/v1/accounts", credentials)
	b.is(restored, "Ann")
	b.is(original, "a guest")
}

func TestThePlainCookieKeepsItsGuest(t *testing.T) {
	old, other, b := place{sitetest.New(t), "8080"}, place{sitetest.New(t), "8081"}, newBrowser(t)
	b.setPlainCookie(old.Guest().Token)
	b.send(other, "POST", "/api/v1/guests", "")
	b.send(other, "DELETE", "/api/v1/sessions/current", "")
	b.is(old, "a guest")

	// After one page, even a site of the first release cannot take it away.
	b.send(old, "GET", "/lobby", "")
	b.setPlainCookie("another site's")
	b.is(old, "a guest")
}

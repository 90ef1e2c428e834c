package pages_test

import (
	"encoding/json"
	"html"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func expectText(t *testing.T, page *sitetest.Response, wanted ...string) {
	t.Helper()
	for _, text := range wanted {
		if !strings.Contains(string(page.Body), text) {
			t.Errorf("the page lacks %s", text)
		}
	}
}

func TestPreferences(t *testing.T) {
	site := sitetest.New(t)
	for _, test := range []struct {
		name, query, acceptLanguage, cookies string
		want                                 []string
	}{
		{"no language", "", "", "", []string{`lang="en"`, `data-pieces="pictures"`, `data-notation="wxf"`}},
		{"the browser's language", "", "zh-CN,en;q=0.5", "", []string{`data-pieces="simplified"`, `data-notation="chinese"`}},
		{"a chosen language", "", "en", "lang=ja", []string{`data-pieces="traditional"`, "シャンチーを指そう"}},
		{"the address first", "?lang=et", "en", "lang=ja", []string{"Mängi Hiina malet"}},
		{"chosen looks", "", "zh-CN", "pieces=pictures; theme=dark", []string{`data-pieces="pictures"`, `data-theme="dark"`}},
		{"a chosen board", "", "", "boardTheme=jade", []string{`value="jade" checked`}},
		{"no board chosen", "", "", "pieces=pictures; theme=dark", []string{`data-board-theme="auto"`}},
		{"an unknown board", "", "", "boardTheme=glass", []string{`data-board-theme="auto"`}},
		{"unknown values", "", "", "pieces=glass; theme=<b>", []string{`data-pieces="pictures"`, `data-theme="system"`}},
	} {
		t.Run(test.name, func(t *testing.T) {
			visitor := site.Visitor()
			visitor.Header = http.Header{"Accept-Language": {test.acceptLanguage}, "Cookie": {test.cookies}}
			expectText(t, visitor.Get(site.URL+"/"+test.query).OK(), test.want...)
		})
	}
}

func TestLanguageInTheAddressIsRemembered(t *testing.T) {
	site := sitetest.New(t)
	cookie := site.Visitor().Get(site.URL + "/?lang=zh-TW").Header.Get("Set-Cookie")
	if !strings.HasPrefix(cookie, "lang=zh-Hant;") {
		t.Errorf("the cookie is %q", cookie)
	}
}

func TestEveryAssetOfAPageIsServed(t *testing.T) {
	site := sitetest.New(t)
	visitor := site.Visitor()
	page := string(visitor.Get(site.URL + "/").OK().Body)
	addresses := regexp.MustCompile(`/assets/\w+/[\w/-]+\.\w+`).FindAllString(page, -1)
	if len(addresses) == 0 {
		t.Fatal("the page refers to no assets")
	}
	for _, address := range addresses {
		asset := visitor.Get(site.URL + address).OK()
		if !strings.Contains(asset.Header.Get("Cache-Control"), "immutable") || asset.Header.Get("Content-Type") == "" {
			t.Errorf("%s has the headers %v", address, asset.Header)
		}
	}

	outdated := visitor.Get(site.URL + "/assets/older/styles/site.css").OK()
	if got := outdated.Header.Get("Cache-Control"); got != "no-store" {
		t.Errorf("a file asked for by an older version has Cache-Control %q", got)
	}
	if status := visitor.Get(site.URL + "/assets/older/templates/layout.html").Status; status != http.StatusNotFound {
		t.Errorf("a template is answered with %d", status)
	}
}

func TestGamePageCarriesTheViewersGame(t *testing.T) {
	site := sitetest.New(t)
	red, black := site.Guest(), site.Guest()
	game := sitetest.Play(sitetest.StartGame(red, black, nil), red, black, "h2e2")

	page := black.Get(site.URL + "/game/" + game.ID).OK()
	attribute := regexp.MustCompile(`data-game="([^"]*)"`).FindStringSubmatch(string(page.Body))
	if attribute == nil {
		t.Fatal("the page holds no game")
	}
	var shown gameapi.GameView
	if err := json.Unmarshal([]byte(html.UnescapeString(attribute[1])), &shown); err != nil {
		t.Fatal(err)
	}
	if shown.FEN != game.FEN || shown.Players.You != "black" {
		t.Errorf("the page shows %s to %q", shown.FEN, shown.Players.You)
	}
}

func TestUnknownAddressesGetTheErrorPage(t *testing.T) {
	site := sitetest.New(t)
	for _, path := range []string{"/nothing", "/game/nothing", "/game/"} {
		page := site.Visitor().Get(site.URL + path + "?lang=et")
		if page.Status != http.StatusNotFound {
			t.Errorf("%s is answered with %d", path, page.Status)
		}
		expectText(t, page, "Siinpool jõge pole midagi")
	}
}

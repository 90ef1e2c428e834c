package libraryapi_test

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/libraryapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func preparationFor(client *sitetest.Client, player, more string) (view libraryapi.Preparation) {
	client.Get("/library/preparation?player=" + url.QueryEscape(player) + more).Into(&view)
	return view
}

// linksIn returns the addresses in a page that begin in a certain way.
func linksIn(page []byte, beginning string) (links []string) {
	for _, match := range regexp.MustCompile(`href="(`+regexp.QuoteMeta(beginning)+`[^"]*)"`).FindAllSubmatch(page, -1) {
		links = append(links, html.UnescapeString(string(match[1])))
	}
	return links
}

func TestPreparation(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		// The cannon is always played on the left wing, and one file has the wrong code.
		records := `[ECCO "D20"]` + "\n" + gameText("廣東呂欽", "one", "1990.1.1", "1-0", "g0e2")
		for year := 2001; year <= 2005; year++ {
			records += gameText("呂欽", "two", fmt.Sprint(year), "0-1", "b2e2 b7e7 b0c2 b9c7 a0b0 a9a8 c3c4 i6i5")
			records += gameText("吕钦", "three", fmt.Sprint(year), "1-0", "g0e2")
		}
		upload(site.Guest(), records+gameText("four", "呂欽", "2010.5.6", "1/2-1/2", "c3c4")+gameText("five", "呂欽", "", "*", "c3c4"))

		visitor := site.Visitor()
		view := preparationFor(visitor, "吕钦", "")
		if view.Name != "呂欽" || view.Games != 13 || view.Earliest != "1990-01-01" || view.Latest != "2010-05-06" || view.Member || view.Namesakes {
			t.Errorf("the player is %+v", view)
		}
		if red := view.Red; red.Wins != 6 || red.Losses != 5 || len(red.Families) != 2 || red.Families[0].ECCO != "A10-A39" ||
			len(red.WeakSpots) != 1 || red.WeakSpots[0].ECCO != "D26" || *red.WeakSpots[0].Score != 0 {
			t.Errorf("as Red: %+v", red)
		}
		if black, latest := view.Black, view.Recent[0]; black.Games != 2 || *black.Score != 0.5 || latest.Side != "black" || latest.Outcome != "draw" {
			t.Errorf("as Black: %+v, and last of all %+v", black, latest)
		}
		if narrowed := preparationFor(visitor, "吕钦", "&from=2004&to=2005"); narrowed.Games != 4 || len(narrowed.Red.WeakSpots) != 0 {
			t.Errorf("in two years: %+v", narrowed)
		}
		if here := preparationFor(visitor, "吕钦", "&source=site"); here.Games != 0 || here.Red.Score != nil {
			t.Errorf("on the site: %+v", here)
		}
		if found := find(visitor, "exact=true&side=red&ecco=D00-D29&player="+url.QueryEscape("吕钦")); len(found) != 5 {
			t.Errorf("the family's row counts 5 games, and leads to %d", len(found))
		}

		noRedirects := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
		for codes, moves := range map[string]string{"D00-D29": "b2e2,b7e7", "D26": "b2e2,b7e7,b0c2,b9c7,a0b0,a9a8,c3c4"} {
			want := url.Values{"player": {"吕钦"}, "side": {"red"}, "from": {"2002"}}
			response, err := noRedirects.Get(site.URL + "/prepare/explorer?ecco=" + codes + "&" + want.Encode())
			must.Succeed(t, err)
			must.Succeed(t, response.Body.Close())
			want.Set("moves", moves)
			if got := response.Header.Get("Location"); got != "/explorer?"+want.Encode() {
				t.Errorf("%s leads to %s", codes, got)
			}
		}

		visitor.Get("/library/preparation?player=nobody").Refused(404, "no-such-player")
		visitor.Get("/library/preparation").Refused(404, "no-such-player")
		visitor.Get("/library/preparation?player=one&from=2/8/2009").Refused(422, "bad-date")
		if page := visitor.Get(site.URL + "/prepare?player=one&from=2/8/2009").Body; !strings.Contains(string(page), "is not a clear date") {
			t.Error("the page does not say what is wrong with the date")
		}
	})
}

func TestAGameAgainstOneselfCountsUnderBothColoursWithNoResult(t *testing.T) {
	visitor := sitetest.New(t).Guest()
	upload(visitor, gameText("湖北王斌", "江蘇王斌", "1997", "1-0", "h2e2"))
	view := preparationFor(visitor, "王斌", "")
	want := libraryapi.PlayerResults{Games: 1}
	if view.Games != 1 || view.Red.PlayerResults != want || view.Black.PlayerResults != want {
		t.Errorf("the player is %+v", view)
	}
	if view := preparationFor(visitor, "王斌", "&side=black"); view.Red.Games != 0 || view.Black.PlayerResults != want {
		t.Errorf("as Black, the player is %+v", view)
	}
}

func TestAnyNameLeadsToItsPlayer(t *testing.T) {
	site := sitetest.New(t)
	names := []string{"Hu, R./Lü Q.", "胡榮華", "a&b=c #1 50%+", "<b>bold</b>", "../up"}
	var records string
	for _, name := range names {
		records += gameText(name, "", "2000", "1-0", "h2e2")
	}
	upload(site.Guest(), records)
	visitor := site.Visitor()
	for _, list := range []string{"/library", "/prepare"} {
		var pages string
		for _, link := range linksIn(visitor.Get(site.URL+list).OK().Body, "/prepare?player=") {
			pages += string(visitor.Get(site.URL + link).OK().Body)
		}
		for _, name := range names {
			if !strings.Contains(html.UnescapeString(pages), "<h1><bdi>"+name+"</bdi>") || strings.Contains(pages, "<b>bold") {
				t.Errorf("%s does not lead to the page of %s, with the name as text", list, name)
			}
		}
	}

	for _, slip := range []string{"胡", "湖荣华", "胡容华", "胡荣化"} {
		response := visitor.Get(site.URL + "/prepare?player=" + url.QueryEscape(slip))
		links := linksIn(response.Body, "/prepare?player=")
		if response.Status != http.StatusNotFound || len(links) != 1 || links[0] != "/prepare?player="+url.QueryEscape("胡榮華") {
			t.Errorf("%s gives status %d and suggests %q", slip, response.Status, links)
		}
	}
}

func TestPreparingAgainstAMember(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		member, other := site.Guest(), site.Guest()
		upload(other, gameText("red-player", "one", "1990", "0-1", "g0e2"))
		var session struct{ Token string }
		member.Post("/accounts", sitetest.Object{"name": "red-player", "password": "across the river"}).Into(&session)
		member.Token = session.Token
		finished, playing := sitetest.StartGame(member, other, nil), sitetest.StartGame(member, other, nil)
		sitetest.Play(playing, member, other, "c3c4 c6c5")
		sitetest.Play(finished, member, other, "h2e2 h9g7")
		other.Post(finished+"/resign", sitetest.Object{}).OK()

		if both := preparationFor(other, "RED-player", ""); !both.Member || !both.Namesakes || both.Games != 2 {
			t.Errorf("with a namesake, and a game that is not over: %+v", both)
		}
		if here := preparationFor(other, "red-player", "&source=site"); here.Namesakes || here.Games != 1 || here.Red.Families[0].Codes[0].ECCO != "B05" {
			t.Errorf("on the site: %+v", here)
		}
		if page := other.Get(site.URL + "/prepare?player=red-player&from=1980").OK().Body; !slices.Contains(
			linksIn(page, "/prepare?"), "/prepare?from=1980&player=red-player&source=site") {
			t.Error("the page does not lead to the member's games alone")
		}
		for client, tabs := range map[*sitetest.Client]int{member: 1, other: 0} {
			page := client.Get(site.URL + "/prepare?player=red-player").OK().Body
			if len(linksIn(page, "/mistakes")) != tabs || len(linksIn(page, "/players/red-player")) == 0 {
				t.Errorf("the page should lead to the profile, and %d times to the visitor's mistakes", tabs)
			}
		}
	})
}

package tournamentapi_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

const threePlayers = "012 Spring cup\n142 3\n" +
	"001    1      Cannon                            2000                             0.5    2     2 w =\n" +
	"001    2      楚河                                1900                             0.5    3     1 b =\n" +
	"001    3      Horse                                                              1.0    1  0000 - U\n"

func (h *hall) upload(file string) string {
	return "/tournaments/" + sitetest.Read[event](h.host.Post("/tournaments/import", []byte(file))).ID
}

func (h *hall) setResult(path string, board board, result string) {
	h.host.Put(at(path, "boards", board.ID, "result"), object{"result": result}).OK()
}

func TestOnlyAnOrganiserImportsAndFaultsNameTheirLine(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	h.Visitor().Post("/tournaments/import", []byte(threePlayers)).Refused(http.StatusUnauthorized, "sign-in")
	h.Guest().Post("/tournaments/import", []byte(threePlayers)).Refused(http.StatusForbidden, "not-in-charge")

	broken := []byte(strings.Replace(threePlayers, "2 w =", "2 w 1", 1))
	problem := h.host.Post("/tournaments/import?lang=et", broken).Refused(http.StatusUnprocessableEntity, "bad-file")
	sitetest.Expect(t, "detail", problem.Detail, "Faili ei imporditud. Rida 3: 1. voorus on mängijate 1 ja 2 tulemused vastuolus.")
	h.host.Post("/tournaments/import", []byte("1. h2e2")).Refused(http.StatusUnprocessableEntity, "bad-file")

	path := h.upload(threePlayers)
	sitetest.Expect(t, "name", *sitetest.Read[event](h.Visitor().Get(path)).Name, "Spring cup")
	sitetest.Expect(t, "the next round's Black", h.startRound(path, 2).Boards[0].Black.Name, "Cannon")
}

func TestASpreadsheetHasTheReadersSeparators(t *testing.T) {
	h := newHall(t, sitetest.New(t))
	path := h.upload(threePlayers)
	for language, want := range map[string]string{
		"en": "\r\n3,1,Cannon,2000,0.5,1,0,1,0,0.5,0.5,0,0,0,2,Red,Draw\r\n",
		"et": "\r\n3;1;Cannon;2000;0,5;1;0;1;0;0,5;0,5;0;0;0;2;Punane;Viik\r\n",
	} {
		if file := string(h.Visitor().Get(path + "/export?format=csv&lang=" + language).OK().Body); !strings.Contains(file, want) {
			t.Errorf("%q lacks %q", file, want)
		}
	}
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	cells := map[string]string{"a;=b": "a;'=b"}
	for _, name := range []string{"楚河", "Xe Pháo", `Old "Cannon", Jr`, "player01", "Mary", "一月"} {
		cells[name] = name
	}
	for _, name := range []string{"=1+1", "+x", "-x", "@x", "＝y", "007", "1-0", "1e5", "3月4日", "May 5", "mai-5", "R2.1.1", "true", "#N/A", "'x"} {
		cells[name] = "'" + name
	}
	h := newHall(t, sitetest.New(t))
	for _, kind := range []string{"swiss", "arena", "ladder"} {
		path := h.create(object{"format": kind})
		var want, got []string
		var entrants []object
		for name, cell := range cells {
			entrants, want = append(entrants, object{"name": name}), append(want, cell)
		}
		h.host.Post(path+"/entrants", object{"entrants": entrants}).OK()

		file, marked := bytes.CutPrefix(h.Visitor().Get(path+"/export?format=csv").OK().Body, []byte("\uFEFF"))
		sitetest.Expect(t, "byte order mark", marked, true)
		rows, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
		must.Succeed(t, err)
		for _, row := range rows[1:] {
			got = append(got, row[2])
		}
		sitetest.Expect(t, "names in the "+kind, slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
	}
}

// exportedGames reads an event's PGN back, and sums up each game.
func (h *hall) exportedGames(path string) (games []string) {
	file := h.Visitor().Get(path + "/export?format=pgn").OK().Body
	for entry, err := range format.Read(bytes.NewReader(file), format.ReadOptions{}) {
		must.Succeed(h.t, err)
		tags := entry.Game.Tags
		games = append(games, fmt.Sprintf("%s %s.%s %s/%s %s %v", tags.Get("Event"), tags.Get("Round"), tags.Get("Board"),
			tags.Get("Red"), tags.Get("Black"), entry.Game.Result, entry.Game.MainLine()))
	}
	return games
}

func TestThePGNHasEveryPlayedGameUnderTheEventsNames(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		h := newHall(t, site)
		swiss := h.upload(threePlayers)
		h.setResult(swiss, h.startRound(swiss, 2).Boards[0], "black")
		h.setResult(swiss, h.startRound(swiss, 3).Boards[0], "red-by-forfeit")
		sitetest.Expect(t, "the Swiss", h.exportedGames(swiss), []string{
			"Spring cup 1.1 Cannon/楚河 1/2-1/2 []",
			"Spring cup 2.1 Horse/Cannon 0-1 []",
		})

		ladder := h.create(object{"format": "ladder", "venue": "online", "clock": object{"days": 3}})
		h.host.Post(ladder+"/start", nil).OK()
		red, redID := h.join(ladder, `Old "Cannon"`)
		black, blackID := h.join(ladder, "Xe Pháo")
		seat := func() string {
			game := "/games/" + sitetest.Read[board](h.host.Post(ladder+"/boards", object{"red": redID, "black": blackID})).Game
			sitetest.Play(game, red.Client, black.Client, "h2e2 h9g7")
			return game
		}
		black.Post(seat()+"/resign", object{}).OK()
		seat() // and still in play
		sitetest.Expect(t, "the ladder", h.exportedGames(ladder), []string{`Test event 1 -.1 Old "Cannon"/Xe Pháo 1-0 [h2e2 h9g7]`})

		h.Visitor().Get(ladder+"/export?format=trf").Refused(http.StatusConflict, "wrong-format")
		h.Visitor().Get("/tournaments/none/export?format=pgn").Refused(http.StatusNotFound, "not-found")
	})
}

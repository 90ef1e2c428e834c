package repertoireapi_test

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/repertoireapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestLinesAreAddedMarkedRemovedAndPutBack(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		me := site.Guest()
		ids := add(me, "red", "h2e2 h9g7 h0g2", "h2e2 h7e7 h0g2")
		sitetest.Expect(t, "new moves", len(ids), 5)
		sitetest.Expect(t, "new moves of a mirror image", len(add(me, "red", "b2e2 b9c7 b0c2")), 0)
		sitetest.Expect(t, "Black's lines", linesOf(me, "black"), nil)
		sitetest.Expect(t, "another's lines", linesOf(site.Guest(), "red"), nil)
		sitetest.Expect(t, "a stranger's summary", summaryOf(site.Visitor()), repertoireapi.Repertoires{})

		sitetest.Expect(t, "marks", marksOf(me, "b2e2 b9c7 c3c4").Red.Nodes, []string{ids[0], ids[1], ""})
		marks := marksOf(me, "b2e2")
		sitetest.Expect(t, "next moves", spell(marks.Red.Next), "b9c7 b7e7")
		sitetest.Expect(t, "Black's marks", marks.Black, nil)

		first := sitetest.Read[repertoireapi.RepertoireLines](me.Get("/repertoire/red/lines?limit=1"))
		second := sitetest.Read[repertoireapi.RepertoireLines](me.Get(fmt.Sprint("/repertoire/red/lines?skip=", first.Next)))
		sitetest.Expect(t, "the opening", second.Lines[0].Opening.Code[:1], "D")
		sitetest.Expect(t, "the page after the last", second.Next, 0)

		remove := func() repertoireapi.RepertoireRemoval {
			body := object{"moves": []string{first.Lines[0].Branch}}
			return sitetest.Read[repertoireapi.RepertoireRemoval](me.Post("/repertoire/red/removals", body))
		}
		removal := remove()
		sitetest.Expect(t, "removed moves", removal.Removed, 2)
		sitetest.Expect(t, "a second removal", remove(), repertoireapi.RepertoireRemoval{})
		sitetest.Expect(t, "lines after it", linesOf(me, "red"), []string{"h2e2 h7e7 h0g2"})
		me.Post("/repertoire/red/lines", removal.Tree).OK()
		sitetest.Expect(t, "lines after undoing", linesOf(me, "red"), []string{"h2e2 h7e7 h0g2", "h2e2 h9g7 h0g2"})

		me.Post("/repertoire/red/removals", object{"moves": ids}).OK()
		sitetest.Expect(t, "after undoing the additions", summaryOf(me), repertoireapi.Repertoires{})
	})
}

func TestAdditionsAtOnceAreAllKept(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		me := site.Guest()
		var tabs sync.WaitGroup
		for _, line := range []string{"h2e2", "c3c4", "g0e2", "h0g2", "h2d2", "h2e2"} {
			tabs.Go(func() { add(me, "red", line) })
		}
		tabs.Wait()
		sitetest.Expect(t, "moves", summaryOf(me).Red.Moves, 5)
	})
}

func TestBadAdditionsChangeNothing(t *testing.T) {
	site := sitetest.New(t)
	me := site.Guest()
	sitetest.Expect(t, "a stranger's status", site.Visitor().Post("/repertoire/red/lines", treeOf("h2e2")).Status, http.StatusUnauthorized)
	sitetest.Expect(t, "an unknown side's status", me.Post("/repertoire/green/lines", treeOf("h2e2")).Status, http.StatusUnprocessableEntity)
	illegal := me.Post("/repertoire/red/lines", treeOf("h2e2 h9h7")).Refused(422, "illegal-move")
	sitetest.Expect(t, "the place", illegal.Errors[0].Location, "nodes[1]")
	endgame := analysis.Tree{FEN: "3k5/9/9/9/9/9/9/9/9/R3K4 w", Nodes: treeOf("a0a8").Nodes}
	me.Post("/repertoire/red/lines", endgame).Refused(422, "unconnected-line")
	orphan := treeOf("h2e2")
	orphan.Nodes[0].Parent = 7
	me.Post("/repertoire/marks", orphan).Refused(422, "bad-tree")
	sitetest.Expect(t, "the summary", summaryOf(me), repertoireapi.Repertoires{})
}

func TestTheExportHasEachSideAsAGameWithVariations(t *testing.T) {
	site := sitetest.New(t)
	me := site.Guest()
	add(me, "red", "h2e2 h9g7 h0g2", "h2e2 h7e7", "h2e2 h9g7 g3g4")
	add(me, "black", "c3c4 b7c7")
	for address, want := range map[string][]string{
		"/repertoire/export?notation=chinese":        {"My repertoire as Red: 5", "My repertoire as Black: 2"},
		site.URL + "/repertoire/download?side=black": {"My repertoire as Black: 2"},
	} {
		var games []string
		for entry, err := range format.Read(bytes.NewReader(me.Get(address).OK().Body), format.ReadOptions{}) {
			must.Succeed(t, err)
			games = append(games, fmt.Sprint(entry.Game.Tags.Get("Event"), ": ", entry.Game.Count()))
		}
		sitetest.Expect(t, address, games, want)
	}
	hasLine := func(client *sitetest.Client) bool {
		return strings.Contains(string(client.Get(site.URL+"/analysis?repertoire=red").OK().Body), "g3g4")
	}
	sitetest.Expect(t, "my analysis board has the line", hasLine(me), true)
	sitetest.Expect(t, "another's has it", hasLine(site.Guest()), false)
}

func TestARepertoireFollowsAGuestAndGoesWithTheAccount(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		member, guest := enter(site.Visitor(), "/accounts", "test-member"), site.Guest()
		add(member, "red", "h2e2 h9g7 h0g2")
		add(guest, "red", "b2e2 b9c7 c3c4")
		add(guest, "black", "c3c4 b7c7")
		newDrill(t, guest, "black").answer("c3c4", "b7c7")
		enter(guest, "/sessions", "test-member")
		sitetest.Expect(t, "Red's lines", linesOf(member, "red"), []string{"h2e2 h9g7 h0g2", "h2e2 h9g7 g3g4"})
		sitetest.Expect(t, "Black's lines", linesOf(member, "black"), []string{"c3c4 b7c7"})
		sitetest.Expect(t, "Black's learnt positions", summaryOf(member).Black.Later, 1)

		member.Post("/account/deletion", object{"password": password}).OK()
		var rows int
		must.Succeed(t, site.DB.QueryRow(t.Context(), `SELECT COUNT(*) FROM repertoires`).Scan(&rows))
		sitetest.Expect(t, "rows left", rows, 0)
	})
}

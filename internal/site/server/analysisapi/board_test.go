package analysisapi_test

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/analysisapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type object = sitetest.Object

func treeOf(moves string) *analysis.Tree {
	tree := &analysis.Tree{FEN: xiangqi.StartFEN}
	for ply, move := range strings.Fields(moves) {
		tree.Nodes = append(tree.Nodes, analysis.TreeNode{Parent: ply, Move: move})
	}
	return tree
}

func TestPositionsAndSetups(t *testing.T) {
	visitor := sitetest.New(t).Visitor()
	var position analysisapi.AnalysisPosition
	visitor.Post("/analysis/position", object{"moves": []string{"h2e2"}, "add": []string{"马8进7"}}).Into(&position)
	if added := position.Added; len(added) != 1 || added[0].Move != "h9g7" || added[0].Text != "H8+7" || !slices.Contains(position.Legal, "h0g2") {
		t.Errorf("got %+v", position)
	}
	if problem := visitor.Post("/analysis/position", object{"add": []string{"b0d1"}}).Refused(422, "illegal-move"); problem.Cause != "horse-leg" {
		t.Errorf("a blocked horse gave %+v", problem)
	}

	// P5.4 moves the cannon in Vietnamese notation, and the soldier in WXF.
	step := object{"fen": "3k5/9/9/4P4/9/9/9/9/4C4/4K4 w", "add": []string{"P5.4"}, "typed": true}
	for query, want := range map[string]string{"lang=vi": "e1e5 P5.4", "lang=vi&notation=wxf": "e6f6 P5=4", "notation=vietnamese": "e1e5 P5.4"} {
		visitor.Post("/analysis/position?"+query, step).Into(&position)
		if got := position.Added[0].Move + " " + position.Added[0].Text; got != want {
			t.Errorf("with %s, P5.4 is %s; want %s", query, got, want)
		}
	}

	checks := strings.Fields(strings.Repeat("i8i9 e9e8 i9i8 e8e9 ", 2))
	visitor.Post("/analysis/position", object{"fen": "4k4/8R/9/9/9/9/9/9/9/3K5 w", "moves": checks}).Into(&position)
	if position.Result != xiangqi.BlackWins || position.Verdict == "" || len(position.Legal) == 0 {
		t.Errorf("perpetual check gave %+v", position)
	}

	var setup analysisapi.AnalysisSetup
	visitor.Get("/analysis/setup?fen=" + url.QueryEscape("9/9/9/9/9/9/9/9/9/R2B1K3 r")).Into(&setup)
	if len(setup.Defects) != 2 || !slices.ContainsFunc(setup.Defects, func(d analysisapi.AnalysisDefect) bool {
		return slices.Equal(d.Squares, []string{"d0"}) && strings.Contains(d.Text, "elephant")
	}) {
		t.Errorf("a missing general and a stray elephant gave %+v", setup)
	}
	visitor.Get("/analysis/setup?fen=foobar").Refused(422, "bad-position")
}

func TestTheEditorFindsAPositionInPastedText(t *testing.T) {
	visitor := sitetest.New(t).Visitor()
	const placement = "3k5/9/9/9/9/9/9/9/R8/4K4"
	for text, want := range map[string]string{
		"Start: " + placement + " b":                  placement + " b - - 0 1",
		"https://a.test/?fen=" + placement + "_b":     placement + " b - - 0 1",
		"position fen " + placement + " w moves a1b1": "3k5/9/9/9/9/9/9/9/1R7/4K4 b - - 1 1",
		placement + " w - - 0 1 moves a1b1":           "3k5/9/9/9/9/9/9/9/1R7/4K4 b - - 1 1",
	} {
		var setup analysisapi.AnalysisSetup
		if visitor.Get("/analysis/setup?fen=" + url.QueryEscape(text)).Into(&setup); setup.FEN != want {
			t.Errorf("%s gave %s, want %s", text, setup.FEN, want)
		}
	}
	visitor.Get("/analysis/setup?fen="+url.QueryEscape(placement+" w moves a1b2")).Refused(422, "illegal-move")
}

func TestExportedVariationsComeBack(t *testing.T) {
	visitor := sitetest.New(t).Visitor()
	tree := treeOf("h2e2 h9g7")
	tree.Nodes = append(tree.Nodes, analysis.TreeNode{Parent: 1, Move: "h7e7", Comment: "顺炮 [%cal Gh0g2]"})
	for _, format := range []string{"pgn", "xqf", "dhtmlxq", "json"} {
		var export analysisapi.AnalysisExport
		visitor.Post("/analysis/export?notation=chinese&format="+format, tree).Into(&export)
		var file analysisapi.AnalysisFile
		visitor.Post("/analysis/import", export.Content).Into(&file)
		if nodes := file.Tree.Nodes; len(nodes) != 3 || nodes[2].Parent != 1 || nodes[2].Comment != tree.Nodes[2].Comment || nodes[2].Text != "C8=5" {
			t.Errorf("%s came back as %+v", format, nodes)
		}
	}
}

func TestImport(t *testing.T) {
	visitor := sitetest.New(t).Visitor()
	read := func(query, text string) (file analysisapi.AnalysisFile) {
		visitor.Post("/analysis/import"+query, []byte(text)).Into(&file)
		return file
	}
	const two = "[Red \"first\"]\n\n1. h2e2 *\n\n[Red \"second\"]\n\n1. b2e2 *\n"
	if file := read("", two); file.Tree != nil || len(file.Games) != 2 || file.Games[1].Title != "second – ?" {
		t.Errorf("a collection gave %+v", file)
	}
	if file := read("?game=2", two); file.Tree.Nodes[0].Move != "b2e2" {
		t.Errorf("its second game is %+v", file.Tree)
	}
	if file := read("", "[Rules \"casual\"]\n\n1. h2e2 *"); file.Tree.Rules != xiangqi.Casual {
		t.Errorf("a game that names its rules has %q", file.Tree.Rules)
	}
	if file := read("", "1. h2e2 h9g7 2. b0d1 b9c7"); len(file.Tree.Nodes) != 2 || len(file.Warnings) == 0 {
		t.Errorf("a damaged game gave %+v", file)
	}
	if file := read("?lang=zh-Hans", "1. h2e2 h9g7 2. b0d1 b9c7"); !strings.Contains(file.Warnings[0], "第 2 回合，红方") {
		t.Errorf("its warning in Chinese is %q", file.Warnings)
	}
	if file := read("", "4k4/9/9/9/9/9/9/9/9/R2K5 b"); !strings.HasPrefix(file.Tree.FEN, "4k4/9/9/9/9/9/9/9/9/R2K5 b") {
		t.Errorf("a FEN gave %+v", file)
	}
	visitor.Post("/analysis/import?game=3", []byte(two)).Refused(422, "no-games")
	visitor.Post("/analysis/import", []byte("a shopping list")).Refused(422, "no-games")
}

func TestFileFaultsAreTranslated(t *testing.T) {
	visitor := sitetest.New(t).Visitor()
	var file analysisapi.AnalysisFile
	visitor.Post("/analysis/import?lang=zh-Hans", []byte("[Variant \"shogi\"]\n\n1. h2e2 *\n\n[Red \"second\"]\n\n1. b2e2 *\n")).Into(&file)
	if len(file.Warnings) != 1 || file.Warnings[0] != "第 1 局 · 第 1 行：这是 shogi 的棋谱，不是象棋。" {
		t.Errorf("a collection warns of %q", file.Warnings)
	}
	if got := visitor.Post("/analysis/import?lang=zh-Hans", []byte("PK\x03\x04")).Refused(422, "no-games"); got.Detail != "这是压缩包，请先解压。" {
		t.Errorf("an archive gives %q", got.Detail)
	}

	tree := treeOf("h2e2")
	tree.Tags = []analysis.TreeTag{{Name: "Mood", Value: "calm"}}
	var export analysisapi.AnalysisExport
	visitor.Post("/analysis/export?format=xqf&lang=vi", tree).Into(&export)
	if len(export.Losses) != 1 || export.Losses[0] != "thẻ Mood" {
		t.Errorf("the export loses %q", export.Losses)
	}
}

func TestSavedWork(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		owner, friend := site.Guest(), site.Guest()
		var entry analysisapi.AnalysisEntry
		owner.Post("/analyses", treeOf("h2e2")).Into(&entry)
		path := "/analyses/" + entry.ID

		longer := treeOf("h2e2 h9g7")
		longer.Tags = []analysis.TreeTag{{Name: "Title", Value: "Screen\x00 horses"}}
		change := object{"version": entry.Version, "tree": longer}
		friend.Do(http.MethodPut, path, change).Refused(403, "not-owner")
		owner.Do(http.MethodPut, path, change).OK()
		owner.Do(http.MethodPut, path, change).Refused(409, "stale-version")
		if problem := owner.Post("/analyses", treeOf("h2e2 h2e2")).Refused(422, "illegal-move"); problem.Errors[0].Location != "nodes[1]" {
			t.Errorf("an illegal move gave %+v", problem)
		}

		var shared analysisapi.Analysis
		site.Visitor().Get(path + "?notation=chinese").Into(&shared)
		if shared.Mine || shared.Title != "Screen horses" || shared.Tree.Nodes[0].Text != "炮二平五" {
			t.Errorf("the link shows %+v", shared)
		}
		if mine, theirs := listed(owner), listed(friend); len(mine) != 1 || mine[0].Nodes != 2 || len(theirs) != 0 {
			t.Errorf("the owner lists %+v, and the friend %+v", mine, theirs)
		}

		friend.Do(http.MethodDelete, path, nil).Refused(403, "not-owner")
		owner.Do(http.MethodDelete, path, nil).OK()
		owner.Get(path).Refused(404, "not-found")
	})
}

func TestASaveCanBeRepeated(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		owner := site.Guest()
		add := func(user *sitetest.Client, moves string) (entry analysisapi.AnalysisEntry) {
			user.Post("/analyses?reuse=true", treeOf(moves)).Into(&entry)
			return entry
		}
		id := add(owner, "h2e2").ID
		if add(owner, "h2e2").ID != id || add(owner, "b2e2").ID == id || add(site.Guest(), "h2e2").ID == id {
			t.Error("only the owner's same tree should find the analysis again")
		}

		replace := func(moves string) *sitetest.Response {
			return owner.Do(http.MethodPut, "/analyses/"+id+"?reuse=true", object{"version": 1, "tree": treeOf(moves)})
		}
		for range 2 {
			var entry analysisapi.AnalysisEntry
			if replace("h2e2 h9g7").Into(&entry); entry.Version != 2 {
				t.Errorf("the save gives %+v", entry)
			}
		}
		replace("h2e2 b9c7").Refused(409, "stale-version")
		if add(owner, "h2e2").ID == id || add(owner, "h2e2 h9g7").ID == id {
			t.Error("an analysis that has been worked on was taken for a file that is opened")
		}
	})
}

func TestSavedWorkFollowsTheAccount(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		guest, member := site.Guest(), site.Guest()
		guestID, memberID := idOf(guest), idOf(member)
		var entry analysisapi.AnalysisEntry
		guest.Post("/analyses", treeOf("h2e2")).Into(&entry)

		write(t, site, func(tx *store.Tx) error { return tx.MergeUser(t.Context(), guestID, memberID) })
		if got := listed(member); len(got) != 1 {
			t.Errorf("after signing in, the member has %+v", got)
		}
		write(t, site, func(tx *store.Tx) error { return tx.EraseUser(t.Context(), memberID) })
		site.Visitor().Get("/analyses/"+entry.ID).Refused(404, "not-found")
	})
}

func TestAddressesThatLeadNowhere(t *testing.T) {
	site := sitetest.New(t)
	for address, want := range map[string]int{
		"/analysis?moves=h2e2,h9g7": 200,
		"/analysis?moves=h2e2,h2e2": 422,
		"/analysis?fen=foobar":      422,
		"/analysis?game=missing":    404,
		"/analysis?library=1":       404,
		"/analysis?library=x":       404,
		"/analysis/missing":         404,
		"/review/missing":           404,
		"/review":                   404,
	} {
		if got := site.Visitor().Get(site.URL + address).Status; got != want {
			t.Errorf("%s gave %d, want %d", address, got, want)
		}
	}
}

func listed(client *sitetest.Client) []analysisapi.AnalysisEntry {
	var list analysisapi.AnalysisList
	client.Get("/analyses").Into(&list)
	return list.Analyses
}

func idOf(client *sitetest.Client) int64 {
	var me struct{ ID int64 }
	client.Get("/me").Into(&me)
	return me.ID
}

func write(t *testing.T, site *sitetest.Site, change func(*store.Tx) error) {
	t.Helper()
	if err := site.DB.Write(t.Context(), change); err != nil {
		t.Fatal(err)
	}
}

func TestATrialBoardHasAllOfAGamesRules(t *testing.T) {
	visitor := sitetest.New(t).Visitor()
	step := object{"fen": "4k4/8R/9/9/9/9/9/9/9/3K5 w", "moves": strings.Fields("i8i9 e9e8 i9i8 e8e9 i8i9 e9e8"), "asGame": true}
	var position analysisapi.AnalysisPosition
	visitor.Post("/analysis/position", step).Into(&position)
	if !slices.Equal(position.Losing, []string{"i9i8"}) {
		t.Errorf("the losing moves are %v", position.Losing)
	}
	step["add"] = []string{"i9i8", "e8e9"}
	visitor.Post("/analysis/position", step).Into(&position)
	if position.Result != xiangqi.BlackWins || len(position.Legal) != 0 {
		t.Errorf("perpetual check gave %+v", position)
	}
	step["add"] = []string{"i9i8", "e8e9", "i8i9"}
	visitor.Post("/analysis/position", step).Refused(422, "illegal-move")
}

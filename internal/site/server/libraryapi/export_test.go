package libraryapi_test

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

const annotatedGame = `[Red "red-player \"the first\""]
[Annotator "black-player"]
[FEN "4k4/9/9/9/9/9/9/9/R8/3K5 w - - 0 1"]
[Result "*"]

{Before.} 1. a1a8! {After.} (1. a1e1 {Check.} e9f9) e9f9 *
`

func TestAnExportImportsAsTheSameGames(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		red, black := site.Guest(), site.Guest()
		export := func(from *sitetest.Client, query string) string {
			return string(from.Get("/library/export?" + escaped(query)).OK().Body)
		}
		upload(red, gameText("呂欽", "许银川", "1998.1.12", "1-0", "h2e2 {中炮} h9g7")+gameText("red-player", "", "", "0-1", "c3c4")+annotatedGame)
		path := sitetest.StartGame(red, black, nil)
		sitetest.Play(path, red, black, "h2e2 h9g7")
		black.Post(path+"/resign", sitetest.Object{}).OK()

		file := export(red, "lang=zh-Hans")
		for _, part := range []string{"炮二平五", "{中炮}", "Before.", "Check.", "[Annotator", "[GameId"} {
			if !strings.Contains(file, part) {
				t.Errorf("%s is missing from %s", part, file)
			}
		}
		elsewhere := sitetest.New(t).Guest()
		upload(elsewhere, file)
		if got, want := export(elsewhere, "format=json"), export(red, "format=json"); got != want {
			t.Errorf("another site reads the file as\n%s\nand not\n%s", got, want)
		}
		for _, format := range []string{"pgn", "dhtmlxq", "wxf", "text", "json"} {
			if got := upload(elsewhere, export(red, "format="+format)); got.Duplicates != 4 || got.Added+got.Refused+got.Damaged != 0 {
				t.Errorf("%s imports as %+v", format, got)
			}
		}

		for query, want := range map[string]int{"player=吕钦": 1, "source=site": 1, "result=1-0&to=2000": 1, "event=none": 0} {
			if got := strings.Count(export(red, "format=json&"+query), "\n"); got != want {
				t.Errorf("%s exports %d games", query, got)
			}
		}
		red.Get("/library/export?format=xqf").Refused(422, "bad-request")
		red.Get("/library/export?from=2/8/2009").Refused(422, "bad-date")
	})
}

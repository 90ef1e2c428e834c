package libraryapi_test

import (
	"net/http"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/libraryapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

func TestAnUploadInPartsIsOneImport(t *testing.T) {
	organiser := sitetest.New(t).Guest()
	organiser.Post("/library/imports?name=club", []byte(twoGames)).OK()
	organiser.Post("/library/imports?id=1", []byte("1. a3a4")).OK()
	organiser.Post("/library/imports?id=2", []byte("1. c3c4")).Refused(404, "not-found")
	upload(organiser, "1. e3e4")

	var newest, older libraryapi.ImportList
	organiser.Get("/library/imports?limit=1").Into(&newest)
	organiser.Get("/library/imports?before=2").Into(&older)
	if newest.Next != "2" || len(older.Imports) != 1 || older.Imports[0].Name != "club" || older.Imports[0].Games != 3 {
		t.Fatalf("the pages are %+v and %+v", newest, older)
	}
	organiser.Do(http.MethodDelete, "/library/imports/1", nil).OK()
	if found := find(organiser, ""); len(found) != 1 {
		t.Errorf("the games left are %+v", found)
	}
}

func TestOnlyOrganisersRemoveAndOnlyImportedGames(t *testing.T) {
	site := sitetest.New(t)
	organiser, remote := site.Guest(), site.Guest()
	remote.Header.Set("X-Forwarded-For", "192.0.2.2")
	upload(organiser, twoGames)
	path := sitetest.StartGame(organiser, remote, nil)
	sitetest.Play(path, organiser, remote, "h2e2 h9g7")
	remote.Post(path+"/resign", sitetest.Object{}).OK()
	find(remote, "")

	remote.Get("/library/imports").Refused(403, "organisers-only")
	remote.Do(http.MethodDelete, "/library/imports/1", nil).Refused(403, "organisers-only")
	remote.Do(http.MethodDelete, "/library/games/1", nil).Refused(403, "organisers-only")
	organiser.Do(http.MethodDelete, "/library/games/3", nil).Refused(409, "site-game")
	organiser.Do(http.MethodDelete, "/library/games/1", nil).OK()
	remote.Get("/library/games/1").Refused(404, "not-found")
}

package libraryapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// ImportList is some of the imports that still have games, newest first.
type ImportList struct {
	Imports []library.Import `json:"imports"`
	server.NextPage
}

func (a *area) mountRemoval() {
	a.Recognise(library.ErrSiteGame, http.StatusConflict, "library.site-game")
	server.Operation(a.Server, server.Get("/library/imports", "list-imports", "List the imports, as an organiser"), a.listImports)
	server.Operation(a.Server, server.Delete("/library/imports/{id}", "remove-import",
		"Remove the games that an import added, as an organiser"), a.removeImport)
	server.Operation(a.Server, server.Delete("/library/games/{id}", "remove-library-game",
		"Remove an imported game, as an organiser"), a.removeGame)
}

func (a *area) listImports(ctx context.Context, input *server.Paging) (*server.Reply[ImportList], error) {
	if err := a.checkOrganiser(ctx); err != nil {
		return nil, err
	}
	imports, err := a.Library.Imports(ctx, input.Cursor(), input.Limit+1)
	list := ImportList{Imports: append([]library.Import{}, imports[:min(len(imports), input.Limit)]...)}
	if len(imports) > input.Limit {
		list.NextPage = server.PageAt(imports[input.Limit-1].ID)
	}
	return &server.Reply[ImportList]{Body: list}, err
}

func (a *area) removeImport(ctx context.Context, input *LibraryPath) (*struct{}, error) {
	if err := a.requireOrganiser(ctx); err != nil {
		return nil, err
	}
	_, err := a.Library.RemoveImport(ctx, input.ID)
	return nil, err
}

func (a *area) removeGame(ctx context.Context, input *LibraryPath) (*struct{}, error) {
	if err := a.requireOrganiser(ctx); err != nil {
		return nil, err
	}
	return nil, a.Library.RemoveGame(ctx, input.ID)
}

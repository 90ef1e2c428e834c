package libraryapi

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

type exportInput struct {
	SearchFields
	server.ViewOptions
	Format format.Format `query:"format" enum:"pgn,dhtmlxq,wxf,text,json" default:"pgn" doc:"json is one line a game"`
}

func (a *area) mountExport() {
	a.Recognise(library.ErrExportTooLarge, http.StatusUnprocessableEntity, "library.too-many-games", "Limit", library.MaxExport)
	operation := server.Get("/library/export", "export-library-games", "Get all the games that a search finds as one file")
	server.Operation(a.Server, server.Guarded(operation, a.NewLimit(60, 10*time.Minute).ByUser), a.export)
}

func (a *area) export(ctx context.Context, input *exportInput) (*huma.StreamResponse, error) {
	query, err := a.allowedQuery(ctx, &input.SearchFields)
	if err != nil {
		return nil, err
	}
	export, err := a.Library.NewExport(ctx, query)
	if err != nil {
		return nil, err
	}
	export.WithTurn = a.WithTurn
	return &huma.StreamResponse{Body: func(response huma.Context) {
		response.SetHeader("Content-Type", "application/octet-stream")
		response.SetHeader("Content-Disposition", `attachment; filename="chuhe-library`+input.Format.Extension()+`"`)
		response.SetStatus(http.StatusOK)
		a.FinishExport(ctx, export.Write(ctx, response.BodyWriter(), writeOptions(ctx, input.Format)))
	}}, nil
}

func writeOptions(ctx context.Context, wanted format.Format) format.WriteOptions {
	options := format.WriteOptions{Format: wanted}
	if wanted == format.PGN || wanted == format.Text {
		options.Notation = server.VisitorFrom(ctx).Notation
	}
	return options
}

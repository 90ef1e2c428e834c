package repertoireapi

import (
	"bytes"
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/repertoire"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
)

type exportRequest struct {
	server.ViewOptions
	Side string `query:"side" enum:"red,black" doc:"Both by default"`
}

func (a *area) mountExport() {
	export := server.Get("/repertoire/export", "export-repertoire", "Get my repertoires as PGN, with one game for each side")
	server.Operation(a.Server, server.Guarded(server.Bulky(export), server.NeedsUser, a.lookups.ByUser),
		func(ctx context.Context, in *exportRequest) (*server.File, error) { return a.export(ctx, in.Side) })
	a.Handle("GET /repertoire/download", a.InTurn(http.HandlerFunc(a.download)))
}

// download is the export for a link, whose refusal must be a page that can be read.
func (a *area) download(w http.ResponseWriter, r *http.Request) {
	file, err := a.export(r.Context(), r.URL.Query().Get("side"))
	if err != nil {
		problem := a.Explain(r.Context(), err)
		pages.Error(w, r, problem.Status, problem.Detail)
		return
	}
	w.Header().Set("Content-Type", file.ContentType)
	w.Header().Set("Content-Disposition", file.Disposition)
	w.Header().Set("Cache-Control", "no-store")
	_, _ = w.Write(file.Body)
}

// export writes the side of that name, or else both.
func (a *area) export(ctx context.Context, only string) (*server.File, error) {
	sides, name := repertoire.Sides(), "chuhe-repertoire"
	for i, side := range sides {
		if side.String() == only {
			sides, name = sides[i:i+1], name+"-"+only
		}
	}
	visitor := server.VisitorFrom(ctx)
	var content bytes.Buffer
	writer, err := format.NewWriter(&content, format.WriteOptions{Format: format.PGN, Notation: visitor.Notation})
	if err != nil {
		return nil, err
	}
	for _, side := range sides {
		written, err := a.Repertoires.Record(ctx, visitor.UserID(), side, visitor.Text)
		if err != nil {
			return nil, err
		}
		if _, err := writer.Write(written); err != nil {
			return nil, err
		}
	}
	return &server.File{
		ContentType: "application/x-chess-pgn",
		Disposition: `attachment; filename="` + name + `.pgn"`,
		Body:        content.Bytes(),
	}, nil
}

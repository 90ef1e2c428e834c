package tournamentapi

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/trf"
)

// bytesPerBoard is about what a board adds to an export, which decides the export's turn.
const bytesPerBoard = 500

var errNoRounds = server.Refuse(http.StatusConflict, "wall.problem.trf.wrong-format")

var exportTypes = map[string]string{
	"trf": "text/plain; charset=utf-8",
	"csv": "text/csv; charset=utf-8",
	"pgn": "application/x-chess-pgn",
}

type exportRequest struct {
	EventPath
	server.ViewOptions
	Format string `query:"format" enum:"trf,csv,pgn" default:"trf" doc:"trf is for pairing programs, csv has the standings, and pgn the games"`
}

func (a *api) mountExport() {
	operation := server.Bulky(route(http.MethodGet, "/export", "export-tournament", "Get an event as a file"))
	server.Operation(a.Server, server.Guarded(operation, a.NewLimit(60, 10*time.Minute).ByUser), a.exportTournament)
}

func (a *api) exportTournament(ctx context.Context, in *exportRequest) (*huma.StreamResponse, error) {
	event, err := a.Tournaments.Load(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	if err := server.MakeRoom(ctx, int64(len(event.Boards))*bytesPerBoard); err != nil {
		return nil, err
	}
	write, err := a.exporter(ctx, event, in.Format)
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(response huma.Context) {
		response.SetHeader("Content-Type", exportTypes[in.Format])
		response.SetHeader("Content-Disposition", fmt.Sprintf(`attachment; filename="chuhe-event-%s.%s"`, event.ID, in.Format))
		response.SetStatus(http.StatusOK)
		a.FinishExport(ctx, write(response.BodyWriter()))
	}}, nil
}

func (a *api) exporter(ctx context.Context, event *tournament.Snapshot, format string) (func(io.Writer) error, error) {
	visitor := server.VisitorFrom(ctx)
	switch format {
	case "csv":
		return func(w io.Writer) error { return writeSpreadsheet(w, event, visitor.Text) }, nil
	case "pgn":
		return func(w io.Writer) error { return a.writeGames(ctx, w, event, visitor.Notation) }, nil
	}
	file, err := event.TRF()
	if errors.Is(err, tournament.ErrWrongFormat) {
		return nil, errNoRounds
	}
	return func(w io.Writer) error { return trf.Write(w, file) }, err
}

package clubapi

import (
	"context"
	"io"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// exportBatch is how many games are in memory at a time.
const exportBatch = 200

type exportInput struct {
	server.ViewOptions
	Format string `query:"format" enum:"pgn,json" default:"pgn" doc:"json is one line a game"`
}

var exportTypes = map[format.Format]string{
	format.PGN:  "application/x-chess-pgn",
	format.JSON: "application/jsonl",
}

func (a *api) exportGames(ctx context.Context, input *exportInput) (*huma.StreamResponse, error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	if err := a.limits.exports.ByUser(ctx); err != nil {
		return nil, err
	}
	var options format.WriteOptions
	if options.Format, err = format.ParseFormat(input.Format); err != nil {
		return nil, err
	}
	if options.Format == format.PGN {
		options.Notation = server.VisitorFrom(ctx).Notation
	}
	return &huma.StreamResponse{Body: func(response huma.Context) {
		response.SetHeader("Content-Type", exportTypes[options.Format])
		response.SetHeader("Content-Disposition", `attachment; filename="chuhe-games`+options.Format.Extension()+`"`)
		response.SetStatus(http.StatusOK)
		a.FinishExport(ctx, a.writeGames(ctx, response.BodyWriter(), user.ID, options))
	}}, nil
}

// writeGames writes the user's games, newest first, without those that never began.
func (a *api) writeGames(ctx context.Context, w io.Writer, user int64, options format.WriteOptions) error {
	writer, err := format.NewWriter(w, options)
	if err != nil {
		return err
	}
	filter := store.GameFilter{Player: user, Limit: exportBatch}
	for {
		games, err := a.DB.Games(ctx, filter)
		if err != nil || len(games) == 0 {
			return err
		}
		records, err := a.ownRecords(ctx, games, user)
		if err != nil {
			return err
		}
		for _, written := range records {
			if _, err := writer.Write(written); err != nil {
				return err
			}
		}
		filter.Before = games[len(games)-1].Number
	}
}

package gameapi

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/diagram"
	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type downloadInput struct {
	GamePath
	Format string             `query:"format" enum:"pgn,xqf,dhtmlxq,wxf,text,json,svg,png,gif" default:"pgn"`
	Ply    int                `query:"ply" minimum:"-1" default:"-1" doc:"For SVG and PNG, how many moves to show; -1 for all"`
	Pieces diagram.PieceStyle `query:"pieces" enum:"traditional,simplified,pictures" doc:"For pictures; otherwise the cookie pieces, or traditional"`
	Below  string             `query:"below" enum:"red,black" doc:"For pictures; by default the visitor's side, or Red"`

	UsualPieces diagram.PieceStyle `cookie:"pieces" hidden:"true"`
}

var fileTypes = map[string]string{
	"pgn":  "application/x-chess-pgn",
	"xqf":  "application/octet-stream",
	"json": "application/json",
	"svg":  "image/svg+xml",
	"png":  "image/png",
	"gif":  "image/gif",
}

func (a *area) mountDownloads() {
	server.Operation(a.Server, server.Get("/games/{id}/download", "download-game", "Get a game as a record or a picture"), a.download)
}

func (a *area) download(ctx context.Context, input *downloadInput) (*server.File, error) {
	snapshot, err := a.Games.Game(ctx, input.ID)
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer
	extension := "." + input.Format
	if kind, unknown := format.ParseFormat(input.Format); unknown == nil {
		extension = kind.Extension()
		err = writeRecord(&content, &snapshot.State, kind, server.VisitorFrom(ctx).Notation)
	} else {
		err = a.draw(ctx, &content, &snapshot.State, input)
	}
	if err != nil {
		return nil, err
	}
	file := &server.File{
		ContentType: fileTypes[input.Format],
		Disposition: fmt.Sprintf(`attachment; filename="chuhe-%s%s"`, snapshot.ID, extension),
		Body:        content.Bytes(),
	}
	if file.ContentType == "" {
		file.ContentType = "text/plain; charset=utf-8"
	}
	return file, nil
}

func writeRecord(w io.Writer, state *game.State, kind format.Format, style notation.Style) error {
	options := format.WriteOptions{Format: kind}
	if kind == format.PGN || kind == format.Text {
		options.Notation = style
	}
	writer, err := format.NewWriter(w, options)
	if err != nil {
		return err
	}
	_, err = writer.Write(state.Record()) // only tags can be lost, as a site game has no variations
	return err
}

func (a *area) draw(ctx context.Context, w io.Writer, state *game.State, input *downloadInput) error {
	ply := input.Ply
	if ply < 0 {
		ply = len(state.Moves)
	}
	switch {
	case ply > len(state.Moves):
		return server.Refuse(http.StatusUnprocessableEntity, "problem.no-such-ply")
	case input.Format == "gif" && len(state.Moves) > diagram.MaxGIFMoves:
		return server.Refuse(http.StatusUnprocessableEntity, "problem.too-long-to-animate", "Limit", diagram.MaxGIFMoves)
	}
	if err := a.limits.pictures.ByUser(ctx); err != nil {
		return err
	}
	position, err := state.PositionAt(ply)
	if err != nil {
		return err
	}
	still := diagram.Diagram{Setup: position.Setup()}
	if ply > 0 {
		still.LastMove = state.Moves[ply-1]
	}
	visitor := server.VisitorFrom(ctx)
	options := input.look(visitor, state)
	if input.Format == "svg" {
		return diagram.SVG(w, still, options)
	}
	// Painting is heavy enough to come out of the engines' budget.
	if input.Format == "png" {
		return a.CPU.RunFor(ctx, visitor.UserID(), enginepool.Background, func() error { return diagram.PNG(w, still, options) })
	}
	return a.CPU.RunLong(ctx, visitor.Key(), func(giveWay func() error) error {
		return diagram.GIF(yieldingWriter{w, giveWay}, state.Start, state.Moves, options)
	})
}

// yieldingWriter gives way between an animation's frames, which are written as
// they are painted.
type yieldingWriter struct {
	to      io.Writer
	giveWay func() error
}

func (w yieldingWriter) Write(frame []byte) (int, error) {
	if err := w.giveWay(); err != nil {
		return 0, err
	}
	return w.to.Write(frame)
}

// look draws the board as the visitor sees it on the site.
func (input *downloadInput) look(visitor *server.Visitor, state *game.State) diagram.Options {
	options := diagram.Options{Pieces: input.Pieces, Labels: labelStyles[visitor.Notation]}
	if usual := input.UsualPieces; options.Pieces == "" && (usual == diagram.SimplifiedPieces || usual == diagram.PicturePieces) {
		options.Pieces = usual
	}
	if input.Below != "" {
		options.Below = ChooseSide(input.Below)
	} else if viewSeats(visitor, state).You == "black" {
		options.Below = xiangqi.Black
	}
	return options
}

var labelStyles = map[notation.Style]diagram.LabelStyle{
	notation.ICCS:               diagram.ICCSLabels,
	notation.WinBoard:           diagram.ICCSLabels,
	notation.Algebraic:          diagram.AlgebraicLabels,
	notation.WXF:                diagram.WXFLabels,
	notation.Vietnamese:         diagram.WXFLabels,
	notation.Chinese:            diagram.ChineseLabels,
	notation.TraditionalChinese: diagram.ChineseLabels,
}

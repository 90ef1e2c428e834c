package analysisapi

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library/fold"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// maxListed is how many of a file's games are offered. Larger collections
	// belong in the library.
	maxListed   = 2_000
	maxWarnings = 10

	// A file's own text is cut to so many characters in a list and in a warning.
	maxFactLength    = 120
	maxWarningLength = 1000
)

// AnalysisFile is a file that has been read: one game, or a list to choose from.
type AnalysisFile struct {
	Tree     *analysis.Tree    `json:"tree,omitempty" doc:"The only game, or the one that was asked for"`
	Setup    string            `json:"setup,omitempty" doc:"Instead of a tree: the FEN of a diagram that is no possible position"`
	Games    []AnalysisChoice  `json:"games,omitempty" doc:"The games of a file that holds several"`
	Variants map[string]string `json:"variants,omitempty" doc:"For searching the games: the simplified and traditional forms of their characters, each with the one form to compare"`
	More     bool              `json:"more,omitempty" doc:"The file has more games than are listed"`
	Warnings []string          `json:"warnings,omitempty" doc:"What could not be read"`

	inCollection bool // so a warning must say which game it is about
}

// AnalysisChoice is one game of a collection.
type AnalysisChoice struct {
	Number int            `json:"number"`
	Title  string         `json:"title"`
	Red    string         `json:"red"`
	Black  string         `json:"black"`
	Event  string         `json:"event"`
	Date   string         `json:"date"`
	Result xiangqi.Result `json:"result"`
}

// AnalysisExport is a file to download.
type AnalysisExport struct {
	Extension string   `json:"extension" example:".pgn"`
	Content   []byte   `json:"content"`
	Losses    []string `json:"losses,omitempty" doc:"What the format could not hold"`
}

type importRequest struct {
	Game    int `query:"game" minimum:"0" maximum:"2000" doc:"The number of the game wanted, from 1"`
	RawBody []byte
}

type exportRequest struct {
	Format   format.Format  `query:"format" default:"pgn" enum:"pgn,xqf,dhtmlxq,wxf,text,json"`
	Notation notation.Style `query:"notation" default:"iccs" enum:"iccs,wxf,chinese,traditional,algebraic,winboard,vietnamese" doc:"The notation of pgn and text"`
	Body     analysis.Tree
}

func (a *area) mountFiles() {
	read := server.Post("/analysis/import", "import-analysis", "Read a file or pasted text in any format")
	read.MaxBodyBytes = maxFileBytes
	server.Operation(a.Server, server.Guarded(read, a.files.ByUser), a.readFile)

	write := server.Post("/analysis/export", "export-analysis", "Write a tree of moves as a file")
	write.MaxBodyBytes = maxTreeBytes
	server.Operation(a.Server, server.Guarded(write, a.files.ByUser), a.writeFile)

	describe := server.Post("/analysis/tree", "describe-analysis", "Check a tree of moves, and write them in the visitor's notation")
	describe.MaxBodyBytes = maxTreeBytes
	server.Operation(a.Server, server.Guarded(describe, a.files.ByUser), a.describeMoves)
}

func (a *area) describeMoves(ctx context.Context, in *struct{ Body analysis.Tree }) (*server.Reply[analysis.Tree], error) {
	err := in.Body.Describe(server.VisitorFrom(ctx).Notation.Format)
	return &server.Reply[analysis.Tree]{Body: in.Body}, a.PlaceFault(ctx, err)
}

func (a *area) readFile(ctx context.Context, in *importRequest) (*server.Reply[AnalysisFile], error) {
	text := server.VisitorFrom(ctx).Text
	var file AnalysisFile
	var chosen format.Entry
	var refusals []error
	games := 0
	content := cancellableReader{ctx, bytes.NewReader(in.RawBody)}
	for entry, err := range format.Read(content, format.ReadOptions{}) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if file.More = entry.Number > maxListed; file.More {
			break
		}
		if errors.Is(err, format.ErrNoGames) {
			return nil, noGames(text, err)
		}
		if games = max(games, entry.Number); entry.Number < in.Game {
			continue
		}
		if err == nil {
			chosen = entry
			file.Games = append(file.Games, choiceOf(entry))
		} else if len(refusals) < maxWarnings {
			refusals = append(refusals, err)
		}
		if in.Game > 0 {
			break
		}
	}
	file.inCollection = games > 1
	for _, refusal := range refusals {
		file.warn(text, refusal)
	}

	switch {
	case len(file.Games) > 1:
		file.Variants = variantsIn(file.Games)
		return &server.Reply[AnalysisFile]{Body: file}, nil
	case len(file.Games) == 1:
		err := file.open(ctx, chosen)
		return &server.Reply[AnalysisFile]{Body: file}, err
	case len(file.Warnings) > 0:
		return nil, server.Refuse(http.StatusUnprocessableEntity, "analysis.problem.unreadable", "Cause", file.Warnings[0])
	default:
		return nil, server.Refuse(http.StatusUnprocessableEntity, "analysis.problem.no-games")
	}
}

// cancellableReader ends the reading of even one long game with its request.
type cancellableReader struct {
	ctx  context.Context
	from io.Reader
}

func (r cancellableReader) Read(buffer []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.from.Read(buffer)
}

// noGames passes on the reader's advice, where it has any.
func noGames(text *i18n.Language, err error) error {
	problem := server.Refuse(http.StatusUnprocessableEntity, "analysis.problem.no-games")
	if cause, ok := errors.AsType[*fault.Error](err); ok && cause.Code != fault.NoGames {
		problem.Detail = text.FileFault(err)
	}
	return problem
}

func choiceOf(entry format.Entry) AnalysisChoice {
	tags := entry.Game.Tags
	fact := func(name string) string { return server.Shorten(tags.Get(name), maxFactLength) }
	return AnalysisChoice{entry.Number, analysis.Title(tags), fact("Red"), fact("Black"), fact("Event"), fact("Date"), entry.Game.Result}
}

func variantsIn(games []AnalysisChoice) map[string]string {
	var texts []string
	for _, game := range games {
		texts = append(texts, game.Title, game.Red, game.Black, game.Event, game.Date)
	}
	return fold.Forms(strings.Join(texts, " "))
}

func (f *AnalysisFile) open(ctx context.Context, entry format.Entry) (err error) {
	f.Games = nil
	for _, warning := range entry.Warnings {
		f.warn(server.VisitorFrom(ctx).Text, warning)
	}
	if _, impossible := entry.Game.Start.Position(); impossible != nil {
		f.Setup = entry.Game.Start.FEN()
		return nil
	}
	f.Warnings = append(f.Warnings, fitToBoard(ctx, entry.Game)...)
	f.Tree, err = describeTree(ctx, entry.Game, game.RecordedRules(entry.Game))
	return err
}

// warn notes a fault and its place.
func (f *AnalysisFile) warn(text *i18n.Language, err error) {
	if len(f.Warnings) == maxWarnings {
		return
	}
	warning := text.FileFault(err)
	if problem, placed := errors.AsType[*format.Problem](err); placed {
		warning = text.InGame(problem, warning, f.inCollection)
	}
	f.Warnings = append(f.Warnings, server.Shorten(warning, maxWarningLength))
}

func (a *area) writeFile(ctx context.Context, in *exportRequest) (*server.Reply[AnalysisExport], error) {
	game, err := in.Body.Record()
	if err != nil {
		return nil, a.PlaceFault(ctx, err)
	}
	options := format.WriteOptions{Format: in.Format}
	if in.Format == format.PGN || in.Format == format.Text {
		options.Notation = in.Notation
	}
	var content bytes.Buffer
	writer, err := format.NewWriter(&content, options)
	if err != nil {
		return nil, err
	}
	text := server.VisitorFrom(ctx).Text
	losses, err := writer.Write(game)
	if err != nil {
		return nil, server.Refuse(http.StatusUnprocessableEntity, "analysis.problem.unwritable", "Cause", text.FileFault(err))
	}
	return &server.Reply[AnalysisExport]{Body: AnalysisExport{in.Format.Extension(), content.Bytes(), text.Losses(losses)}}, nil
}

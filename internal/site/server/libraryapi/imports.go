package libraryapi

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

const (
	importPath = "/api/v1/library/imports"
	streamType = "application/x-ndjson"

	maxListedProblems = 200
	// maxListedSkips, for each file, keeps one of bare positions from burying the other files.
	maxListedSkips   = 3
	progressInterval = 200 * time.Millisecond
)

// ImportProblem is a game or a file that was not taken whole.
type ImportProblem struct {
	File     string           `json:"file"`
	Game     int              `json:"game,omitempty" doc:"Its number in the file, from 1"`
	Severity library.Severity `json:"severity" enum:"refused,damaged,skipped"`
	Detail   string           `json:"detail"`
}

// ImportState is how far an upload has been imported.
type ImportState struct {
	library.ImportReport
	ID       int64           `json:"id,omitempty" doc:"The import's, once it has added a game"`
	Progress float64         `json:"progress" doc:"From 0 to 1"`
	Done     bool            `json:"done"`
	Failure  string          `json:"failure,omitempty" doc:"Why the import stopped early; only in a stream"`
	Problems []ImportProblem `json:"problems" doc:"In the last state, the first 200 of each severity, with at most 3 skipped records from one file"`
}

func (a *area) mountImports() {
	a.Recognise(library.ErrFull, http.StatusConflict, "library.full", "Limit", library.MaxGames)
	a.HandleUpload("POST "+importPath, maxUploadBytes, http.HandlerFunc(a.serveImport))

	// The handler streams both ways, so it is only described to huma.
	api := a.OpenAPI()
	state := &huma.MediaType{Schema: api.Components.Schemas.Schema(reflect.TypeFor[ImportState](), true, "")}
	operation := server.Post("/library/imports", "import-games", "Add files and zip archives to the library")
	operation.Path = importPath
	operation.Description = "For organisers. With Accept: " + streamType + " the reply has a line of progress several times a second."
	operation.Parameters = []*huma.Param{
		{Name: "name", In: "query", Schema: &huma.Schema{Type: huma.TypeString},
			Description: "What to call the import, and a body that is one file. By default, the first file's name"},
		{Name: "id", In: "query", Schema: &huma.Schema{Type: huma.TypeInteger, Format: "int64"},
			Description: "An earlier import that this upload continues"},
	}
	operation.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{
		"multipart/form-data":      {Schema: &huma.Schema{Type: huma.TypeObject}},
		"application/octet-stream": {Schema: &huma.Schema{Type: huma.TypeString, Format: "binary"}},
	}}
	operation.Responses = map[string]*huma.Response{
		"200": {Description: "The report", Content: map[string]*huma.MediaType{"application/json": state, streamType: state}},
	}
	api.AddOperation(&operation)
}

func (a *area) serveImport(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	if err := a.requireOrganiser(ctx); err != nil {
		a.WriteProblem(w, r, err)
		return
	}
	received, err := receive(r)
	if err != nil {
		a.WriteProblem(w, r, err)
		return
	}
	defer received.discard()
	batch, err := a.batchOf(r, received)
	if err != nil {
		a.WriteProblem(w, r, err)
		return
	}

	streams := strings.Contains(r.Header.Get("Accept"), streamType)
	report := func(ImportState) {}
	w.Header().Set("Content-Type", "application/json")
	if streams {
		w.Header().Set("Content-Type", streamType)
		w.Header().Set("X-Accel-Buffering", "no")
		report = func(state ImportState) {
			// A client that has gone ends the import through ctx.
			_ = json.NewEncoder(w).Encode(state)
			_ = http.NewResponseController(w).Flush()
		}
	}
	state, err := a.importUpload(ctx, batch, received, report)
	switch {
	case err != nil && !streams:
		a.WriteProblem(w, r, err)
		return
	case err != nil:
		state.Failure = a.Explain(ctx, err).Detail
	}
	_ = json.NewEncoder(w).Encode(state)
}

// batchOf returns the import that an upload continues, or else a new one.
func (a *area) batchOf(r *http.Request, received *upload) (library.Import, error) {
	query := r.URL.Query()
	if !query.Has("id") {
		return library.Import{Name: cmp.Or(query.Get("name"), received.files[0].name)}, nil
	}
	id, _ := strconv.ParseInt(query.Get("id"), 10, 64) // no import has the ID 0
	return a.Library.FindImport(r.Context(), id)
}

func (a *area) importUpload(ctx context.Context, batch library.Import, received *upload, report func(ImportState)) (ImportState, error) {
	problems, listed := []ImportProblem{}, map[library.Severity]int{}
	importer := a.Library.NewImporter()
	importer.Batch = batch
	skipsIn, skips := "", 0
	importer.OnProblem = func(file string, severity library.Severity, err error) {
		if severity == library.Skipped {
			if file != skipsIn {
				skipsIn, skips = file, 0
			}
			if skips++; skips > maxListedSkips {
				return
			}
		}
		if listed[severity]++; listed[severity] <= maxListedProblems {
			problems = append(problems, describeProblem(server.VisitorFrom(ctx).Text, file, severity, err))
		}
	}

	var err error
	due := time.Now()
	for i := 0; err == nil && i < len(received.files); i++ {
		file := received.files[i]
		content := io.NewSectionReader(received.spool, file.offset, file.size)
		importer.OnProgress = func(done, files int) {
			if time.Now().Before(due) {
				return
			}
			due = time.Now().Add(progressInterval)
			read, _ := content.Seek(0, io.SeekCurrent) // cannot fail
			if files > 0 {
				read = file.size * int64(done) / int64(files)
			}
			progress := float64(file.offset+read) / float64(max(received.size, 1))
			report(ImportState{ImportReport: importer.ImportReport, ID: importer.Batch.ID, Progress: progress, Problems: []ImportProblem{}})
		}
		err = importer.Import(ctx, library.File{Name: file.name, Content: content, InFolder: strings.Contains(file.name, "/")})
	}
	if err == nil {
		err = importer.Flush(ctx)
	}
	return ImportState{ImportReport: importer.ImportReport, ID: importer.Batch.ID, Progress: 1, Done: true, Problems: problems}, err
}

// reasons are the library's own refusals.
var reasons = []struct {
	err     error
	message string
	limit   int
}{
	{library.ErrNoMoves, "library.reason.no-moves", 0},
	{library.ErrTooLong, "library.reason.too-long", library.MaxPlies},
	{library.ErrTooLarge, "library.reason.too-large", library.MaxRecordBytes >> 20},
	{library.ErrArchiveFiles, "library.reason.archive-files", library.MaxArchiveFiles},
	{library.ErrArchiveSize, "library.reason.archive-size", library.MaxArchiveBytes >> 30},
	{library.ErrArchiveDamaged, "library.reason.archive-damaged", 0},
	{library.ErrArchiveNested, "library.reason.archive-nested", 0},
	{library.ErrArchiveLocked, "library.reason.archive-locked", 0},
}

func describeProblem(language *i18n.Language, file string, severity library.Severity, err error) ImportProblem {
	problem := ImportProblem{File: file, Severity: severity, Detail: language.FileFault(err)}
	for _, reason := range reasons {
		if errors.Is(err, reason.err) {
			problem.Detail = language.T(reason.message, "Limit", reason.limit)
		}
	}
	if cut, ok := errors.AsType[*library.CutOff](err); ok {
		message := "library.reason.cut-off"
		if cut.Stored {
			message = "library.reason.completes"
		}
		problem.Detail = language.T(message, "Game", cut.Game, "Moves", cut.Missing)
	}
	if place, ok := errors.AsType[*format.Problem](err); ok {
		problem.Game, problem.Detail = place.Game, language.InGame(place, problem.Detail, false)
	}
	return problem
}

package library

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/record"
)

// People's moves share the database, so games are stored a few at a time.
const (
	gamesPerBatch = 32
	writeTime     = 5 * time.Millisecond
)

// ImportReport counts what an import has done.
type ImportReport struct {
	Added      int `json:"added"`
	Duplicates int `json:"duplicates" doc:"Games that were there already"`
	Refused    int `json:"refused" doc:"Games and files that could not be used"`
	Damaged    int `json:"damaged" doc:"Games of which only the legal part was taken, or that have a cut-off copy"`
	Skipped    int `json:"skipped" doc:"Other files in folders and archives, and records with no moves"`
}

// Severity says what became of a game or a file that had a problem.
type Severity string

// The severities.
const (
	Refused Severity = "refused"
	Damaged Severity = "damaged"
	Skipped Severity = "skipped"
)

// File is something to import: records in any format, or a zip archive of them.
type File struct {
	Name    string
	Content io.Reader
	// InFolder excuses it for being another kind of file, since nobody chose it by name.
	InFolder bool
}

// IsOtherFile reports whether an error of reading means only that the file was
// never a record. One that is named as a record, and holds none, is damaged.
func IsOtherFile(name string, err error) bool {
	if !errors.Is(err, format.ErrNoGames) {
		return false
	}
	named, unknown := format.ParseFormat(path.Ext(name))
	return unknown != nil || named == format.Text || named == format.JSON
}

// Importer adds files to a library. What it has stored stays if it is
// interrupted, and counts as already there the next time.
type Importer struct {
	ImportReport
	// Batch is the import that new games belong to. Without an ID, it gets one
	// when the first is stored.
	Batch   Import
	Options format.ReadOptions
	// OnProblem, if not nil, is told of each file or game that was not taken whole.
	OnProblem func(file string, severity Severity, err error)
	// OnProgress, if not nil, is called after each game. Within an archive it
	// gets the number of files done and of all; otherwise zeros.
	OnProgress func(done, files int)

	library   *Library
	reader    *bufio.Reader
	pending   []pendingGame
	restUntil time.Time
}

// A pendingGame has been read, and is yet to be stored.
type pendingGame struct {
	*row
	file   string
	number int
	warned bool // and so counted as damaged
}

// NewImporter returns an Importer, whose last call must be Flush.
func (l *Library) NewImporter() *Importer {
	return &Importer{library: l, reader: bufio.NewReader(nil)}
}

// Import reads one file. Whatever is wrong with it goes into the report; an
// error means that the import cannot go on.
func (im *Importer) Import(ctx context.Context, file File) error {
	if im.isArchive(file.Content) {
		return im.importArchive(ctx, file)
	}
	return im.importRecords(ctx, file, 0, 0)
}

// importRecords reads the file that im.reader stands at.
func (im *Importer) importRecords(ctx context.Context, file File, done, files int) error {
	for entry, err := range format.Read(im.reader, im.Options) {
		switch {
		case file.InFolder && IsOtherFile(file.Name, err):
			im.Note(file.Name, Skipped, err)
		case err != nil:
			im.Note(file.Name, Refused, err)
		default:
			im.accept(file.Name, entry)
		}
		if len(im.pending) >= gamesPerBatch {
			if err := im.Flush(ctx); err != nil {
				return err
			}
		}
		if im.OnProgress != nil {
			im.OnProgress(done, files)
		}
		if ctx.Err() != nil {
			break
		}
	}
	return ctx.Err()
}

func (im *Importer) accept(file string, entry format.Entry) {
	warned := len(entry.Warnings) > 0
	err := im.queue(entry.Game, pendingGame{file: file, number: entry.Number, warned: warned})
	switch {
	case errors.Is(err, ErrNoMoves) && slices.ContainsFunc(entry.Warnings, losesMoves):
		im.Note(file, Refused, entry.Warnings[slices.IndexFunc(entry.Warnings, losesMoves)])
	case errors.Is(err, ErrNoMoves):
		im.Note(file, Skipped, &format.Problem{Game: entry.Number, Err: err})
	case err != nil:
		im.Note(file, Refused, &format.Problem{Game: entry.Number, Err: err})
	case warned:
		im.Damaged++
		for _, warning := range entry.Warnings {
			im.tell(file, Damaged, warning)
		}
	}
}

// losesMoves reports whether a warning is of damage that may have cost a record its moves.
func losesMoves(warning *format.Problem) bool {
	damage := []*fault.Code{
		fault.CutShort, fault.Damaged, fault.DamagedXML, fault.Garbled, fault.OpenComment, fault.Prose,
	}
	cause, coded := errors.AsType[*fault.Error](warning)
	return coded && slices.Contains(damage, cause.Code)
}

// Add queues a game whose moves are legal, for the next Flush.
func (im *Importer) Add(game *record.Game) error { return im.queue(game, pendingGame{}) }

func (im *Importer) queue(game *record.Game, pending pendingGame) (err error) {
	if pending.row, err = newRow(game); err == nil {
		im.pending = append(im.pending, pending)
	}
	return err
}

// Note counts a file or a game that is refused or skipped.
func (im *Importer) Note(file string, severity Severity, err error) {
	if severity == Skipped {
		im.Skipped++
	} else {
		im.Refused++
	}
	im.tell(file, severity, err)
}

func (im *Importer) tell(file string, severity Severity, err error) {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // the report names the file
	}
	if im.OnProblem != nil {
		im.OnProblem(file, severity, err)
	}
}

// Flush stores the games that have been read.
func (im *Importer) Flush(ctx context.Context) error {
	if im.Added+im.Duplicates == 0 {
		// One of the files may be the download of a game that has just ended.
		if err := im.library.addSiteGames(ctx); err != nil {
			return err
		}
	}
	for len(im.pending) > 0 {
		// A server in another process polls for SQLite's lock, and must often find it free.
		if !im.library.db.Postgres() {
			time.Sleep(time.Until(im.restUntil))
		}
		if err := im.storeSome(ctx); err != nil {
			return err
		}
	}
	return nil
}

// storeSome stores pending games for as long as one transaction may take.
func (im *Importer) storeSome(ctx context.Context) error {
	var began time.Time
	var batch Import
	var done []addition
	err := im.library.db.Write(ctx, func(tx *store.Tx) error {
		w, err := im.library.newWriter(ctx, tx)
		began, batch, done = time.Now(), im.Batch, nil
		for err == nil && len(done) < len(im.pending) && (len(done) == 0 || time.Since(began) < writeTime) {
			var added addition
			added, err = w.add(ctx, im.pending[len(done)].row, &batch)
			done = append(done, added)
		}
		return err
	})
	if err != nil {
		return err
	}
	im.restUntil = time.Now().Add(min(time.Since(began), 2*writeTime))
	for i, added := range done {
		im.count(im.pending[i], added)
	}
	im.Batch, im.pending = batch, im.pending[len(done):]
	return nil
}

func (im *Importer) count(game pendingGame, added addition) {
	switch {
	case added.tooLarge:
		im.Note(game.file, Refused, &format.Problem{Game: game.number, Err: ErrTooLarge})
	case added.isNew:
		im.Added++
	case added.cutOff == nil:
		im.Duplicates++
	default:
		im.Duplicates++
		if !game.warned {
			im.Damaged++
		}
		im.tell(game.file, Damaged, &format.Problem{Game: game.number, Err: added.cutOff})
	}
}

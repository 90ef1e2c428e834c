package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
)

type importCommand struct {
	databaseFlag
	readFlags
	Paths []string `arg:"" name:"path" help:"Files, folders, zip archives, or - for standard input."`
}

// listedSkips keeps a file of bare positions from burying the real problems.
const listedSkips = 3

var severityWords = map[library.Severity]string{
	library.Refused: "error",
	library.Damaged: "warning",
	library.Skipped: "skipped",
}

func (c *importCommand) Run(ctx context.Context, con *console) (err error) {
	options, err := c.options()
	if err != nil {
		return err
	}
	db, err := c.openOrCreate(ctx, nil, con.madeDatabase)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	ctx, stop := untilInterrupted(ctx)
	defer stop()

	importer := library.New(db).NewImporter()
	importer.Batch.Name = strings.Join(c.Paths, ", ")
	importer.Options = options
	err = importAll(ctx, con, importer, listInputs(c.Paths, append(con.outputFiles(), c.files()...)...))
	fmt.Fprintln(con.out, describeImport(importer.ImportReport))
	switch {
	case errors.Is(err, context.Canceled):
		return errors.New("interrupted; run the same command again to add the rest")
	case err != nil:
		return err
	case importer.Refused > 0:
		return errReported
	case importer.Added+importer.Duplicates == 0:
		return format.ErrNoGames
	}
	return nil
}

func importAll(ctx context.Context, con *console, importer *library.Importer, inputs []input) error {
	progress := newWalkProgress(con.err, len(inputs))
	defer func() { progress.clear() }()
	skipsIn, skips := "", 0
	importer.OnProblem = func(file string, severity library.Severity, err error) {
		if severity == library.Skipped {
			if file != skipsIn {
				skipsIn, skips = file, 0
			}
			if skips++; skips > listedSkips+1 {
				return
			} else if skips > listedSkips {
				err = errors.New("more records with no moves, which are counted but not listed")
			}
		}
		progress.clear()
		fmt.Fprintf(con.err, "%s: %s: %v\n", file, severityWords[severity], err)
	}
	for inputsDone, in := range inputs {
		importer.OnProgress = func(done, files int) {
			// An archive that is the only input has its own files counted.
			if len(inputs) > 1 {
				done = inputsDone
			} else if files > progress.files {
				progress = newWalkProgress(con.err, files)
			}
			progress.update(done, importer.Added+importer.Duplicates)
		}
		content, err := in.open(con)
		if err != nil {
			importer.Note(in.path, library.Refused, err)
			continue
		}
		err = importer.Import(ctx, library.File{Name: in.path, Content: content, InFolder: in.within != ""})
		content.Close()
		if err != nil {
			return err
		}
	}
	return importer.Flush(ctx)
}

func describeImport(report library.ImportReport) string {
	text := fmt.Sprintf("added %s, %d already there, %d refused", counted(report.Added, "game"), report.Duplicates, report.Refused)
	if report.Damaged > 0 {
		text += fmt.Sprintf("; %d with warnings", report.Damaged)
	}
	if report.Skipped > 0 {
		text += fmt.Sprintf("; %d skipped", report.Skipped)
	}
	return text
}

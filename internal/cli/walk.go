package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
)

// A foundGame is a game and where it came from.
type foundGame struct {
	input
	format.Entry
}

// A gameWalk reads the games under a command's arguments. It reports what it
// cannot read, keeps count, and shows progress on a long run.
type gameWalk struct {
	con      *console
	options  format.ReadOptions
	inputs   []input
	progress *walkProgress
	// problems is where warnings and refusals go: standard error at first.
	problems io.Writer

	read, damaged, refused, skipped int
	flawed                          map[string]bool // the paths that had a problem
}

// newGameWalk leaves out the console's own files, and any others that the command writes.
func newGameWalk(con *console, paths []string, flags readFlags, written ...fs.FileInfo) (*gameWalk, error) {
	options, err := flags.options()
	if err != nil {
		return nil, err
	}
	inputs := listInputs(paths, append(con.outputFiles(), written...)...)
	return &gameWalk{
		con:      con,
		options:  options,
		inputs:   inputs,
		progress: newWalkProgress(con.err, len(inputs)),
		problems: con.err,
		flawed:   map[string]bool{},
	}, nil
}

// games returns every usable game, until ctx ends.
func (w *gameWalk) games(ctx context.Context) iter.Seq[foundGame] {
	return func(yield func(foundGame) bool) {
		defer w.progress.clear()
		for arrived := range w.arrivals(ctx) {
			w.progress.update(arrived.index, w.read)
			in := w.inputs[arrived.index]
			if w.accept(in, arrived.entry, arrived.err) && !yield(foundGame{in, arrived.entry}) {
				return
			}
		}
	}
}

// accept counts and reports one entry, and says whether it has a game.
func (w *gameWalk) accept(in input, entry format.Entry, err error) bool {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // the report names the path
	}
	switch {
	case in.within != "" && library.IsOtherFile(in.path, err):
		w.skipped++
		w.note("%s: skipped: %v", in.path, err)
	case err != nil:
		w.refuse(in, err)
	default:
		w.read++
		if len(entry.Warnings) > 0 {
			w.damaged++
		}
		for _, warning := range entry.Warnings {
			w.report(in, "warning", warning)
		}
	}
	return err == nil
}

// refuse reports a game or a file that the command cannot use.
func (w *gameWalk) refuse(in input, err error) {
	w.refused++
	w.report(in, "error", err)
}

func (w *gameWalk) report(in input, severity string, err error) {
	w.flawed[in.path] = true
	w.progress.clear()
	fmt.Fprintf(w.problems, "%s: %s: %v\n", in.path, severity, err)
}

// note writes a line to standard error, clear of the progress bar.
func (w *gameWalk) note(text string, args ...any) {
	w.progress.clear()
	fmt.Fprintf(w.con.err, text+"\n", args...)
}

// noteIfRead points out an output file that a folder has made an input too. It
// is not left out, because it may hold the only copy of its games.
func (w *gameWalk) noteIfRead(output string) {
	replaced, name := existing(output), filepath.Base(output)
	for _, in := range w.inputs {
		if in.within == "" || filepath.Base(in.path) != name {
			continue
		}
		if info, err := os.Stat(in.path); err == nil && isAmong(info, replaced) {
			w.note("%s: is both read and replaced, so the games that it holds now stay in it", in.path)
		}
	}
}

// summary says how the walk went, after a verb such as "converted".
func (w *gameWalk) summary(verb string) string {
	text := verb + " " + counted(w.read, "game")
	if w.damaged > 0 {
		text += fmt.Sprintf(", %d with warnings", w.damaged)
	}
	if w.refused > 0 {
		text += "; " + counted(w.refused, "error")
	}
	if w.skipped > 0 {
		text += "; skipped " + counted(w.skipped, "other file")
	}
	return text
}

// outcome is the command's error: one if anything was refused or nothing found.
func (w *gameWalk) outcome(ctx context.Context) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case w.refused > 0:
		return errReported
	case w.read == 0:
		return format.ErrNoGames
	}
	return nil
}

func counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format"
)

// standardInput is the path that stands for standard input.
const standardInput = "-"

// readFlags are the flags of every command that reads game records.
type readFlags struct {
	From         string `help:"Read as this format, rather than detect it: pgn, xqf, cbr, cbl, cbf, dhtmlxq, wxf, fen, text or json." placeholder:"FORMAT"`
	FromEncoding string `help:"Read as this encoding, rather than detect it: utf-8, utf-16, gbk, big5, shift-jis or windows-1252." placeholder:"ENCODING"`
}

func (f readFlags) options() (options format.ReadOptions, err error) {
	if f.From != "" {
		if options.Format, err = format.ParseFormat(f.From); err != nil {
			return options, usageError{err}
		}
	}
	if f.FromEncoding != "" {
		if options.Encoding, err = format.ParseEncoding(f.FromEncoding); err != nil {
			return options, usageError{err}
		}
	}
	return options, nil
}

// An input is one file to read.
type input struct {
	path   string // starts with the argument as typed
	within string // the path below the folder that was named, if one was
	err    error  // why it cannot be read, if that is known already
}

// listInputs turns arguments into files, folders in the order of their names.
// Within folders it passes over hidden names and links to other folders.
func listInputs(paths []string) []input {
	var inputs []input
	for i, path := range paths {
		if path == standardInput && slices.Index(paths, path) < i {
			continue // it can be read only once
		}
		if info, err := os.Stat(path); path != standardInput && err == nil && info.IsDir() {
			inputs = appendFolder(inputs, path, "")
		} else {
			inputs = append(inputs, input{path: path})
		}
	}
	return inputs
}

func appendFolder(inputs []input, path, within string) []input {
	entries, err := os.ReadDir(path)
	if err != nil {
		inputs = append(inputs, input{path: path, err: err})
	}
	if !os.IsPathSeparator(path[len(path)-1]) {
		path += string(os.PathSeparator)
	}
	for _, entry := range entries {
		child := input{path: path + entry.Name(), within: within + entry.Name()}
		mode := entry.Type()
		if mode&fs.ModeSymlink != 0 {
			if info, err := os.Stat(child.path); err != nil || info.Mode().IsRegular() {
				mode = 0 // a broken link is reported when it is opened
			}
		}
		switch {
		case strings.HasPrefix(entry.Name(), "."):
		case mode.IsDir():
			inputs = appendFolder(inputs, child.path, child.within+string(os.PathSeparator))
		case mode.IsRegular():
			inputs = append(inputs, child)
		}
	}
	return inputs
}

// open returns the file's content. The caller closes it.
func (in input) open(con *console) (io.ReadCloser, error) {
	if in.err != nil {
		return nil, in.err
	}
	if in.path == standardInput {
		return io.NopCloser(con.in), nil
	}
	return os.Open(in.path)
}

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

func newGameWalk(con *console, paths []string, flags readFlags) (*gameWalk, error) {
	options, err := flags.options()
	if err != nil {
		return nil, err
	}
	inputs := listInputs(paths)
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
	case errors.Is(err, format.ErrNoGames) && in.within != "":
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

package cli

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/chuhe-xiangqi/chuhe/format"
)

// A gameRefusal is a failure to write one game, after which the rest go on.
type gameRefusal struct{ error }

// A convertTarget puts games where the flags say.
type convertTarget struct {
	options format.WriteOptions
	folder  string
	force   bool
	taken   map[string]bool // names in folder, in lower case for the sake of Windows and macOS

	out     *bufio.Writer
	writer  *format.Writer
	file    *stagedFile // nil for standard output
	source  string      // the input of the file now open in folder
	blocked error       // why that file could not be opened
	written int
}

func (c *convertCommand) newTarget(con *console, options format.WriteOptions) (*convertTarget, error) {
	t := &convertTarget{options: options, folder: c.OutputDir, force: c.Force, taken: map[string]bool{}}
	t.out = bufio.NewWriterSize(con.out, 64<<10)
	switch {
	case c.OutputDir != "":
		return t, nil
	case c.Output != "" && c.Output != standardInput:
		return t, t.open(c.Output)
	}
	if file, ok := con.out.(*os.File); ok && options.Format == format.XQF && term.IsTerminal(int(file.Fd())) {
		return nil, usageError{errors.New("xqf is not text: give --output or --output-dir")}
	}
	var err error
	t.writer, err = format.NewWriter(t.out, options)
	return t, err
}

func (t *convertTarget) open(path string) (err error) {
	if t.file, err = stageFile(path, t.force); err != nil {
		return err
	}
	t.out.Reset(t.file)
	t.written = 0
	t.writer, err = format.NewWriter(t.out, t.options)
	return err
}

func (t *convertTarget) write(found foundGame) (losses []string, err error) {
	if t.folder != "" && (found.path != t.source || t.options.Format == format.XQF) {
		if err := t.finish(); err != nil {
			return nil, err
		}
		path := t.pathFor(found)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return nil, err
		}
		t.source, t.blocked = found.path, t.open(path)
	}
	if t.blocked != nil {
		return nil, gameRefusal{t.blocked}
	}

	t.writer.Source = found.path
	losses, err = t.writer.Write(found.Game)
	if errors.Is(err, format.ErrOneGame) {
		err = fmt.Errorf("%w: use --output-dir for a file each", err)
	}
	if err == nil {
		t.written++
		return losses, nil
	}
	// A writer that has failed once keeps failing, which tells its faults from the game's.
	if _, broken := t.out.Write(nil); broken != nil {
		return nil, broken
	}
	return nil, gameRefusal{err}
}

// pathFor names a game's file after its input, with a number if that name is taken.
func (t *convertTarget) pathFor(found foundGame) string {
	name := found.within
	if found.path == standardInput {
		name = "game"
	} else if name == "" {
		name = filepath.Base(found.path)
	}
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	for number := found.Number; ; number++ {
		name = stem
		if number > 1 && (t.options.Format == format.XQF || number > found.Number) {
			name = fmt.Sprintf("%s-%d", stem, number)
		}
		if key := strings.ToLower(name); !t.taken[key] {
			t.taken[key] = true
			return filepath.Join(t.folder, name+t.options.Format.Extension())
		}
	}
}

// finish completes the open file. One that got no game is not created.
func (t *convertTarget) finish() error {
	if err := t.out.Flush(); err != nil || t.file == nil {
		return err
	}
	defer t.discard()
	if t.written == 0 {
		return nil
	}
	return t.file.commit()
}

func (t *convertTarget) discard() {
	if t.file != nil {
		t.file.discard()
		t.file = nil
	}
}

// A stagedFile is written under a hidden name and takes its own only when it is
// whole, so a failed run spoils nothing, and a file can be converted in place.
type stagedFile struct {
	*os.File
	path string // empty for a device or a pipe, which is written directly
}

func stageFile(path string, replace bool) (*stagedFile, error) {
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(path); err == nil {
		switch {
		case info.IsDir():
			return nil, fmt.Errorf("%s is a folder: use --output-dir", path)
		case !info.Mode().IsRegular():
			file, err := os.OpenFile(path, os.O_WRONLY, 0)
			if err != nil {
				return nil, err
			}
			return &stagedFile{File: file}, nil
		case !replace:
			return nil, fmt.Errorf("%s exists: use --force to replace it", path)
		}
		mode = info.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return nil, err
		}
	}
	hidden := filepath.Join(filepath.Dir(path), ".chuhe-"+rand.Text())
	file, err := os.OpenFile(hidden, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	return &stagedFile{file, path}, nil
}

func (f *stagedFile) commit() error {
	if err := f.Close(); err != nil || f.path == "" {
		return err
	}
	return os.Rename(f.Name(), f.path)
}

// discard removes what was not committed.
func (f *stagedFile) discard() {
	f.Close()
	if f.path != "" {
		os.Remove(f.Name())
	}
}

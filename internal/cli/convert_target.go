package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format"
)

// A gameRefusal is a failure to write one game, after which the rest go on.
type gameRefusal struct{ error }

// A convertTarget puts games where the flags say.
type convertTarget struct {
	walk    *gameWalk
	options format.WriteOptions
	folder  string
	force   bool
	inputs  map[string]string // with force: each input's path as typed, by its real path
	taken   map[string]bool   // names in folder, in lower case for the sake of Windows and macOS

	out     *bufio.Writer
	writer  *format.Writer
	file    *stagedFile // nil for standard output
	source  string      // the input of the file now open in folder
	blocked error       // why that file could not be opened
	written int
}

func (c *convertCommand) newTarget(walk *gameWalk, options format.WriteOptions) (*convertTarget, error) {
	t := &convertTarget{walk: walk, options: options, folder: c.OutputDir, force: c.Force, taken: map[string]bool{}}
	t.out = bufio.NewWriterSize(walk.con.out, 64<<10)
	if c.Force {
		t.inputs = map[string]string{}
		for _, in := range walk.inputs {
			t.inputs[realPath(in.path)] = in.path
		}
	}
	switch {
	case c.OutputDir != "":
		return t, nil
	case c.Output != "" && c.Output != standardInput:
		err := t.open(c.Output)
		if errors.Is(err, errFolder) {
			err = fmt.Errorf("%w: use --output-dir", err)
		} else if err == nil {
			walk.noteIfRead(c.Output)
		}
		return t, err
	}
	if options.Format == format.XQF && isTerminal(walk.con.out) {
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

func (t *convertTarget) write(found foundGame) (losses []error, err error) {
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
		key, path := strings.ToLower(name), filepath.Join(t.folder, name+t.options.Format.Extension())
		if other := t.inputAt(path); !t.taken[key] && (other == "" || other == found.path) {
			t.taken[key] = true
			return path
		}
	}
}

// inputAt returns the input that writing to path would replace, or "".
func (t *convertTarget) inputAt(path string) string {
	if !t.force {
		return ""
	}
	return t.inputs[realPath(path)]
}

func realPath(path string) string {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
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
	if replaced := t.inputAt(t.file.path); t.walk.flawed[replaced] {
		t.walk.refuse(input{path: replaced}, errors.New("not replaced, since what could not be read would be lost"))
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

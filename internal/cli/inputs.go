package cli

import (
	"io"
	"io/fs"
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

package cli

import (
	"errors"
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
	FromEncoding string `help:"Read as this encoding, rather than detect it: any standard name, such as gbk, big5, shift-jis or windows-1258." placeholder:"ENCODING"`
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

var errOwnOutput = errors.New("not read, because this command writes to it")

// An input is one file to read.
type input struct {
	path   string // starts with the argument as typed
	within string // the path below the folder that was named, if one was
	err    error  // why it cannot be read, if that is known already
	size   *int64 // of a regular file, when it was listed
}

// listInputs turns arguments into files, folders in the order of their names.
// Within folders it passes over hidden names, links to other folders, and the
// files and folders that the command writes.
func listInputs(paths []string, written ...fs.FileInfo) []input {
	list := inputList{written: written}
	paths = expandWildcards(paths)
	for i, path := range paths {
		if path == standardInput {
			if slices.Index(paths, path) == i { // it can be read only once
				list.inputs = append(list.inputs, input{path: path})
			}
			continue
		}
		named := input{path: path}
		switch info, err := os.Stat(path); {
		case err != nil: // it is reported when it is opened
		case info.IsDir():
			list.addFolder(path, "")
			continue
		case isAmong(info, written):
			named.err = errOwnOutput
		case info.Mode().IsRegular():
			named.size = new(info.Size())
		}
		list.inputs = append(list.inputs, named)
	}
	return list.inputs
}

type inputList struct {
	inputs  []input
	written []fs.FileInfo
}

func (l *inputList) addFolder(path, within string) {
	entries, err := os.ReadDir(path)
	if err != nil {
		l.inputs = append(l.inputs, input{path: path, err: err})
	}
	if !os.IsPathSeparator(path[len(path)-1]) {
		path += string(os.PathSeparator)
	}
	for _, entry := range entries {
		if isHidden(entry.Name()) {
			continue
		}
		child := input{path: path + entry.Name(), within: within + entry.Name()}
		switch info, err := os.Stat(child.path); {
		case err != nil: // a broken link is reported when it is opened
			l.inputs = append(l.inputs, child)
		case isAmong(info, l.written):
		case entry.IsDir():
			l.addFolder(child.path, child.within+string(os.PathSeparator))
		case info.Mode().IsRegular():
			child.size = new(info.Size())
			l.inputs = append(l.inputs, child)
		}
	}
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

func isAmong(info fs.FileInfo, files []fs.FileInfo) bool {
	return slices.ContainsFunc(files, func(file fs.FileInfo) bool { return os.SameFile(file, info) })
}

// existing describes those of the paths that exist.
func existing(paths ...string) []fs.FileInfo {
	var files []fs.FileInfo
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			files = append(files, info)
		}
	}
	return files
}

// open returns the file's content. The caller closes it.
func (in input) open(con *console) (io.ReadCloser, error) {
	if in.err != nil {
		return nil, in.err
	}
	if in.path == standardInput {
		if info := regularFile(con.in); info != nil && isAmong(info, con.outputFiles()) {
			return nil, errOwnOutput
		}
		return io.NopCloser(con.in), nil
	}
	file, err := os.Open(in.path)
	if err != nil || in.size == nil {
		return file, err
	}
	// What has been added since may be this command's output, by way of "| tee".
	return struct {
		*io.SectionReader
		io.Closer
	}{io.NewSectionReader(file, 0, *in.size), file}, nil
}

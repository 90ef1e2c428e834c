package cli

import (
	"io"
	"io/fs"
	"os"
	"time"

	"golang.org/x/term"
)

// console holds a command's streams. Results go to out; progress, warnings
// and errors go to err. A command's Run method may ask for a *console and a
// context.Context.
type console struct {
	in  io.Reader
	out io.Writer
	err io.Writer
	now func() time.Time // the site's clock; nil for the real one
}

// guarded returns the console that commands get. Whatever is meant for a person's
// eyes goes through a [guardedWriter]; results for a file or a pipe stay exact.
func (con console) guarded(args []string) *console {
	hider := passwordHider(args)
	con.err = &guardedWriter{stream: con.err, hider: hider}
	if isTerminal(con.out) {
		con.out = &guardedWriter{stream: con.out, hider: hider}
	}
	return &con
}

// messagesOut is out for a command whose results are messages, which are guarded
// even on their way to a pager or a log.
func (con *console) messagesOut() io.Writer {
	if errs, ok := con.err.(*guardedWriter); ok {
		return &guardedWriter{stream: unguarded(con.out), hider: errs.hider}
	}
	return con.out
}

// outputFiles returns the files that out and err are redirected to.
func (con *console) outputFiles() []fs.FileInfo {
	var files []fs.FileInfo
	for _, stream := range []io.Writer{con.out, con.err} {
		if info := regularFile(unguarded(stream)); info != nil {
			files = append(files, info)
		}
	}
	return files
}

// regularFile returns nil for a terminal, a pipe or any other stream.
func regularFile(stream any) fs.FileInfo {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info
		}
	}
	return nil
}

func isTerminal(stream any) bool {
	if writer, ok := stream.(io.Writer); ok {
		stream = unguarded(writer)
	}
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func isCapableTerminal(stream any) bool {
	return isTerminal(stream) && os.Getenv("TERM") != "dumb"
}

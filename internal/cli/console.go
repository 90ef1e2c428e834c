package cli

import (
	"io"
	"os"

	"golang.org/x/term"
)

// console holds a command's streams. Results go to out; progress, warnings
// and errors go to err. A command's Run method may ask for a *console and a
// context.Context.
type console struct {
	in  io.Reader
	out io.Writer
	err io.Writer
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func isCapableTerminal(stream any) bool {
	return isTerminal(stream) && os.Getenv("TERM") != "dumb"
}

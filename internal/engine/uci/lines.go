package uci

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
)

// maxLineBytes holds a game of 200,000 plies.
const maxLineBytes = 1 << 20

var errLongLine = fmt.Errorf("the line is longer than %d bytes", maxLineBytes)

// readLine returns the next line. Unlike a bufio.Scanner it can go on after
// one that is too long.
func readLine(in *bufio.Reader) (string, error) {
	var line []byte
	for {
		part, err := in.ReadSlice('\n')
		if len(line) <= maxLineBytes {
			line = append(line, part...)
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case len(line) > maxLineBytes:
			return "", errLongLine
		case errors.Is(err, io.EOF) && len(line) > 0:
			return string(line), nil
		default:
			return string(line), err
		}
	}
}

// output writes whole lines for the session and its worker.
type output struct {
	mutex  sync.Mutex
	writer io.Writer
	err    error
}

func (o *output) line(text string) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.err == nil {
		_, o.err = io.WriteString(o.writer, text+"\n")
	}
}

func (o *output) linef(format string, args ...any) {
	o.line(fmt.Sprintf(format, args...))
}

// problem reports err in the one form that GUIs log and otherwise ignore.
func (o *output) problem(err error) {
	o.line("info string error: " + strings.ReplaceAll(err.Error(), "\n", "; "))
}

// failure returns the error of the first write that failed.
func (o *output) failure() error {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.err
}

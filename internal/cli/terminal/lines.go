package terminal

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLine bounds a line of input in bytes, which leaves room for any path.
const maxLine = 4096

// RunLines plays by reading a move or command from each line of in, until it
// ends or says quit. Refusals go to errOut and play goes on; their number is returned.
func RunLines(ctx context.Context, s *Session, in io.Reader, out, errOut io.Writer) (refused int, err error) {
	// PowerShell and Notepad write UTF-16, or UTF-8 with a byte order mark.
	input := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	input.Buffer(nil, maxLine)
	input.Split(scanAnyLines)
	s.say(s.Text.T("terminal.welcome", "Example", s.Text.ExampleMove()))

	lineNumber := 0
	for {
		if thought := s.nextThought(); thought != nil {
			move, err := thought.think(ctx)
			if err = errors.Join(err, ctx.Err()); err != nil {
				return refused, err
			}
			s.conclude(thought, move)
		}
		if s.boardDue {
			s.sayBoard()
		}
		for _, note := range s.takeNotes() {
			if note.refusal {
				refused++
				fmt.Fprintf(errOut, "line %d: %s\n", lineNumber, s.Look.finish(note.text))
			} else if _, err := fmt.Fprintln(out, s.Look.finish(note.text)); err != nil {
				return refused, err
			}
		}
		if s.quitting || !input.Scan() {
			break
		}
		lineNumber++
		s.execute(input.Text())
	}

	for _, line := range s.farewell() {
		fmt.Fprintln(errOut, line)
	}
	if errors.Is(input.Err(), bufio.ErrTooLong) {
		return refused, fmt.Errorf("line %d is longer than the limit of %d bytes", lineNumber+1, maxLine)
	}
	return refused, input.Err()
}

// scanAnyLines is bufio.ScanLines, except that a lone carriage return ends a line too.
func scanAnyLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	if end >= 0 && end+1 < len(data) && data[end] == '\r' && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (s *Session) sayBoard() {
	s.boardDue = false
	s.say("")
	for _, line := range s.boardView().lines() {
		s.say(strings.TrimRight(line, " "))
	}
	s.say("")
	s.say(s.status())
}

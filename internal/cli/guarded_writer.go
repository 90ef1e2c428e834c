package cli

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A guardedWriter hides passwords, and spells out control characters. A terminal
// obeys those, and other people's files can have them in any name or comment.
type guardedWriter struct {
	stream io.Writer
	hider  *strings.Replacer

	mutex sync.Mutex
	held  string // the end of the last write, which only the next one can explain
}

// unguarded returns the stream itself, for drawing a screen or a progress bar.
func unguarded(stream io.Writer) io.Writer {
	if guarded, ok := stream.(*guardedWriter); ok {
		return guarded.stream
	}
	return stream
}

func (w *guardedWriter) Write(data []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	text := w.hider.Replace(w.held + string(data))
	shown := make([]byte, 0, len(text))
	for text != "\r" && utf8.FullRuneInString(text) {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\n' || r == '\t' || strings.HasPrefix(text, "\r\n"):
			shown = append(shown, text[0])
		case unicode.IsControl(r):
			shown = fmt.Appendf(shown, `\u%04x`, r) // which leaves JSON valid
		case size == 1 && unicode.IsControl(rune(text[0])): // not UTF-8, but a control in Latin-1
			shown = fmt.Appendf(shown, `\x%02x`, text[0])
		default:
			shown = append(shown, text[:size]...)
		}
		text = text[size:]
	}
	w.held = text
	if _, err := w.stream.Write(shown); err != nil {
		return 0, err
	}
	return len(data), nil
}

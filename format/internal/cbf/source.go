package cbf

import (
	"io"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
)

// longestTag is in bytes. The parser builds all of a tag's attributes at once, in
// up to a hundred times their size.
const longestTag = 64 << 10

// A source feeds decoded lines to the XML parser, and bounds the size of a record
// and of a tag.
type source struct {
	lines   *charset.Lines
	pending string
	number  int
	size    int
	garbled charset.Line

	previous  byte
	tokenSize int  // read since beginToken
	inTag     bool // the token is a tag, and not text, CDATA or a comment
}

// beginToken must come before each token that the parser is asked for.
func (s *source) beginToken() { s.tokenSize, s.inTag = 0, false }

// ReadByte is what the parser uses, so it reads at most one byte past a token.
func (s *source) ReadByte() (byte, error) {
	if s.pending == "" {
		if err := s.nextLine(); err != nil {
			return 0, err
		}
	}
	next := s.pending[0]
	// The token's "<" may have been that one byte.
	if s.tokenSize++; s.tokenSize <= 2 && s.previous == '<' {
		s.inTag = next != '!'
	}
	if s.inTag && s.tokenSize > longestTag {
		return 0, fault.LongXMLTag.Errorf("line %d: an XML tag is longer than the limit of %d KiB", s.number, longestTag>>10)
	}
	s.previous, s.pending = next, s.pending[1:]
	return next, nil
}

func (s *source) Read(buffer []byte) (size int, err error) {
	for ; size < len(buffer); size++ {
		if buffer[size], err = s.ReadByte(); err != nil {
			break
		}
	}
	return size, err
}

func (s *source) nextLine() error {
	line, ok := s.lines.Next()
	if !ok {
		if err := s.lines.Err(); err != nil {
			return err
		}
		return io.EOF
	}
	if s.size += len(line.Text) + 1; s.size > draft.MaxBytes {
		return draft.ErrTooLarge
	}
	if line.Garbled != "" {
		s.garbled = line
	}
	s.number, s.pending = line.Number, asXML(line.Text)+"\n"
	return nil
}

// asXML drops the control characters that XML forbids, and restores markup
// that an input method or a browser has changed.
func asXML(text string) string {
	if strings.HasPrefix(halfwidth.Trim(text), "＜") {
		text = halfwidth.String(text)
	}
	text = strings.ReplaceAll(text, "<![cdata[", "<![CDATA[")
	inTag := false
	return strings.Map(func(r rune) rune {
		switch {
		case r < ' ' && r != '\t':
			return -1
		case r == '<' || r == '>':
			inTag = r == '<'
		case r == '\u00A0' && inTag:
			return ' '
		}
		return r
	}, text)
}

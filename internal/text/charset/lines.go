package charset

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
)

// lookahead is how much of the text after a line helps to find its encoding.
const lookahead = 8 << 10

// debris is a terminal's colour codes, and zero bytes.
var debris = regexp.MustCompile("\x1B\\[[0-9;]*m|\x00+")

// wipedRun is as long as the shortest move.
const wipedRun = "\x00\x00\x00\x00"

// A Line is one decoded line without its ending.
type Line struct {
	Text   string
	Number int
	// Garbled names the encoding in which some of the bytes meant nothing.
	Garbled Charset
	// Wiped says that a run of zero bytes was left out, which may once have been text.
	Wiped bool
}

// Lines reads text a line at a time. Unless told the encoding, it follows the
// text from one to another, as in files that were joined with cat.
type Lines struct {
	scanner *bufio.Scanner
	longest int
	ahead   []byte // what the scanner holds beyond the current line
	scanned int    // bytes known to hold no line ending
	number  int
	queue   []Line

	forced  bool
	current Charset // empty until a line goes beyond ASCII
	inTags  bool
	decoder *encoding.Decoder // for current
	scratch []byte
	// decodedFrom is the encoding of a source that the scanner gets as UTF-8.
	decodedFrom Charset

	derived    func() (Line, error) // instead of the scanner
	derivedErr error
}

// LinesFrom reads the lines that next returns, until its error, which is io.EOF at the end.
func LinesFrom(next func() (Line, error)) *Lines {
	return &Lines{derived: next}
}

// NewLines reads lines of up to longest bytes, ended by LF, CRLF or CR.
func NewLines(r *bufio.Reader, charset Charset, longest int) *Lines {
	l := &Lines{longest: longest, forced: charset != ""}
	var source io.Reader = r
	head, _ := r.Peek(512) // the scanner meets any error again
	if order, found := utf16Order(head); charset == UTF16 || found && charset == "" {
		source = transform.NewReader(r, unicode.UTF16(order, unicode.UseBOM).NewDecoder())
		charset, l.forced = UTF8, true
	} else if !charset.isDetectable() {
		// Windows-1258 gives a letter and its tone a byte each.
		source = transform.NewReader(r, transform.Chain(charset.encoding().NewDecoder(), norm.NFC))
		charset, l.decodedFrom = UTF8, charset
	}
	l.use(charset)
	l.scanner = bufio.NewScanner(source)
	l.scanner.Buffer(nil, longest)
	l.scanner.Split(l.split)
	return l
}

func (l *Lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := l.scanned
	for end < len(data) && data[end] != '\n' && data[end] != '\r' {
		end++
	}
	if len(data) == 0 || !atEOF && len(data)-end < lookahead {
		l.scanned = end
		return 0, nil, nil
	}
	advance = min(end+1, len(data))
	if bytes.HasPrefix(data[end:], []byte("\r\n")) {
		advance++
	}
	l.scanned, l.ahead = 0, data[advance:min(advance+lookahead, len(data))]
	return advance, data[:end], nil
}

// Next returns the next line. After the last, see Err.
func (l *Lines) Next() (Line, bool) {
	if len(l.queue) == 0 {
		return l.read()
	}
	line := l.queue[0]
	l.queue = l.queue[1:]
	return line, true
}

// Peek returns a line that Next has not reached: 0 is the next one.
func (l *Lines) Peek(n int) (Line, bool) {
	for len(l.queue) <= n {
		line, ok := l.read()
		if !ok {
			return Line{}, false
		}
		l.queue = append(l.queue, line)
	}
	return l.queue[n], true
}

// Err returns the error that ended the reading, if any.
func (l *Lines) Err() error {
	if l.derived != nil {
		return l.derivedErr
	}
	if errors.Is(l.scanner.Err(), bufio.ErrTooLong) {
		return fault.LongLine.Errorf("line %d is longer than the limit of %d MiB", l.number+1, l.longest>>20)
	}
	return l.scanner.Err()
}

func (l *Lines) read() (Line, bool) {
	if l.derived == nil {
		return l.scan()
	}
	line, err := l.derived()
	if err != io.EOF {
		l.derivedErr = err
	}
	return line, err == nil
}

func (l *Lines) scan() (Line, bool) {
	// After a failure the scanner would hand over half a line.
	if l.scanner.Err() != nil && len(l.ahead) == 0 || !l.scanner.Scan() {
		return Line{}, false
	}
	l.number++
	raw := bytes.TrimPrefix(l.scanner.Bytes(), []byte("\uFEFF"))
	line := Line{Number: l.number}
	if bytes.IndexByte(raw, '\x1B') >= 0 || bytes.IndexByte(raw, 0) >= 0 {
		line.Wiped = bytes.Contains(raw, []byte(wipedRun))
		raw = debris.ReplaceAll(raw, nil)
	}
	if !l.forced && len(raw) > 0 {
		if raw[0] == '[' && !l.inTags {
			l.reconsider()
		}
		l.inTags = raw[0] == '['
	}
	if isASCII(raw) {
		line.Text = string(raw)
		return line, true
	}

	charset := l.current
	if !l.forced {
		charset = l.detect(raw)
	}
	if charset == UTF8 {
		line.Text = string(raw)
		if !utf8.Valid(raw) {
			line.Text, line.Garbled = strings.ToValidUTF8(line.Text, "\uFFFD"), UTF8
		} else if l.decodedFrom != "" && strings.Contains(line.Text, "\uFFFD") {
			line.Garbled = l.decodedFrom
		}
		return line, true
	}
	l.scratch, _, _ = transform.Append(l.decoder, l.scratch[:0], raw) // it replaces, and never fails
	line.Text = string(l.scratch)
	if strings.Contains(line.Text, "\uFFFD") {
		line.Garbled = charset
	}
	return line, true
}

func isASCII(text []byte) bool {
	for _, b := range text {
		if b >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

func (l *Lines) use(charset Charset) {
	l.current = charset
	if charset == GBK {
		charset = GB18030
	}
	l.decoder = charset.encoding().NewDecoder()
}

// detect returns the encoding of a line that goes beyond ASCII.
func (l *Lines) detect(raw []byte) Charset {
	older := l.current != UTF8 && l.current != ""
	if older && !utf8.Valid(raw) {
		return l.current
	}
	census := takeCensus(raw)
	switch {
	case census.broken == 0 && census.long > census.short+1:
		l.current = UTF8
		return UTF8
	case l.current == UTF8 && census.mostlyUTF8():
		return UTF8
	case older:
		return l.current
	}
	sample := append(append(bytes.Clone(raw[:min(len(raw), lookahead)]), '\n'), restOfGame(l.ahead, l.inTags)...)
	if takeCensus(sample).mostlyUTF8() && (census.broken == 0 || census.long > 0) {
		l.current = UTF8
		return UTF8
	}
	charset, lead := count(sample).best()
	if lead < decisive && l.current == "" {
		charset, _ = count(append(sample, l.ahead...)).best()
	}
	l.use(charset)
	return charset
}

// decisive is a lead that a few moves give, but a name does not.
const decisive = 10 * telling

// reconsider changes between the older encodings where a PGN game starts.
func (l *Lines) reconsider() {
	if l.current == "" || l.current == UTF8 {
		return
	}
	game := restOfGame(l.ahead, true)
	if census := takeCensus(game); census.broken == 0 && census.short+census.long > 0 && (l.current == Latin || census.long > 0) {
		l.current = UTF8
	} else if charset, lead := count(game).best(); lead >= decisive && charset != l.current {
		l.use(charset)
	}
}

// restOfGame cuts text where the tags of another PGN game begin.
func restOfGame(text []byte, inTags bool) []byte {
	end := 0
	for line := range bytes.Lines(text) {
		if line[0] == '[' && !inTags {
			break
		}
		inTags = inTags && line[0] <= ' ' && len(line) <= 2 || line[0] == '['
		end += len(line)
	}
	return text[:end]
}

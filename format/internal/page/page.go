// Package page takes the text out of a saved web page.
package page

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
)

var markup = regexp.MustCompile(`(?i)^<(?:!doctype html|(?:html|head|body|meta|script|table|tr|div|p|pre|span|font|[ou]l|li|h[1-6])[\s>])|<br\s*/?>|</(?:p|td|div|span|font|b|strong)>`)

// ranks matches most of a FEN, in a link or out of one.
var ranks = regexp.MustCompile(`(?i)(?:[1-9kabenhrcp]{1,9}(?:/|%2F)){9}`)

// HasMarkup reports whether a trimmed line belongs to a web page.
func HasMarkup(line string) bool {
	return strings.Contains(line, "<") && markup.MatchString(line)
}

// Text returns the lines that a browser would show, each under the number of the
// line in the source where it starts. The first position that the page holds in
// an attribute, such as a link's address, is added as a comment. The first in a
// script is added as a line that PGN's % escapes.
func Text(source *charset.Lines) *charset.Lines {
	p := &page{source: &sourceReader{lines: source}, number: 1}
	p.tokens = html.NewTokenizer(p.source)
	p.tokens.SetMaxBuf(draft.MaxBytes)
	return charset.LinesFrom(p.next)
}

type page struct {
	source *sourceReader
	tokens *html.Tokenizer
	number int // of the source's line that the tokens have reached

	hidden       bool // the next text is a script, a style or the window's title
	preformatted bool
	open         strings.Builder
	openNumber   int
	pending      string // text that is yet to be added
	hasPosition  bool   // in an attribute
	hasScripted  bool   // a position in a script
	done         []charset.Line
	err          error
}

func (p *page) next() (charset.Line, error) {
	for len(p.done) == 0 && p.err == nil {
		if p.pending != "" {
			p.addText()
		} else {
			p.readToken()
		}
	}
	if len(p.done) == 0 {
		return charset.Line{}, p.err
	}
	line := p.done[0]
	p.done = p.done[1:]
	return line, nil
}

func (p *page) readToken() {
	kind := p.tokens.Next()
	lineBreaks := strings.Count(string(p.tokens.Raw()), "\n")
	hidden := p.hidden
	p.hidden = false
	switch {
	case errors.Is(p.tokens.Err(), html.ErrBufferExceeded), p.open.Len() > draft.MaxBytes:
		p.err = fault.LongLine.Errorf("line %d is longer than the limit of %d MiB", p.number, draft.MaxBytes>>20)
	case kind == html.ErrorToken:
		p.endLine()
		p.err = p.tokens.Err()
	case kind == html.TextToken && !hidden:
		p.pending = string(p.tokens.Text())
		return
	case kind == html.TextToken && !p.hasScripted:
		p.findScriptedPosition(string(p.tokens.Text()))
	case kind == html.StartTagToken, kind == html.EndTagToken, kind == html.SelfClosingTagToken:
		name, hasAttributes := p.tokens.TagName()
		p.takeTag(atom.Lookup(name), kind != html.EndTagToken)
		if hasAttributes {
			p.findPosition()
		}
	}
	p.number += lineBreaks
}

func (p *page) findPosition() {
	for more := true; more && !p.hasPosition; {
		var value []byte
		if _, value, more = p.tokens.TagAttr(); ranks.Match(value) && !bytes.ContainsAny(value, "{}\n") {
			p.hasPosition = true
			p.done = append(p.done, charset.Line{Text: "{FEN: " + string(value) + "}", Number: p.number})
		}
	}
}

// findScriptedPosition looks for a string that holds a position.
func (p *page) findScriptedPosition(script string) {
	const ends = "\"'`\n"
	script = strings.ReplaceAll(script, `\/`, "/")
	at := ranks.FindStringIndex(script)
	if at == nil {
		return
	}
	before := script[:at[0]]
	text := script[strings.LastIndexAny(before, ends)+1:]
	if end := strings.IndexAny(text, ends); end >= 0 {
		text = text[:end]
	}
	p.hasScripted = true
	p.done = append(p.done, charset.Line{Text: "% " + text, Number: p.number + strings.Count(before, "\n")})
}

// addText adds the pending text as far as the end of its line in the source.
func (p *page) addText() {
	text, rest, broken := strings.Cut(p.pending, "\n")
	if p.pending = rest; p.open.Len() == 0 {
		p.openNumber = p.number
		if !p.preformatted {
			text = strings.TrimLeft(text, " \t")
		}
	}
	p.open.WriteString(text)
	if !broken {
		return
	}
	if p.number++; p.preformatted {
		p.breakLine()
	} else {
		p.addSpace()
	}
}

func (p *page) takeTag(tag atom.Atom, opens bool) {
	switch tag {
	case atom.Script, atom.Style, atom.Title, atom.Noscript, atom.Iframe:
		p.hidden = opens
	case atom.Br:
		p.breakLine()
	case atom.Pre, atom.Textarea, atom.Xmp:
		p.endLine()
		p.preformatted = opens
	case atom.Td, atom.Th, atom.Button:
		p.addSpace()
	case atom.P, atom.Div, atom.Tr, atom.Li, atom.Dt, atom.Dd, atom.Table, atom.Caption, atom.Hr, atom.Blockquote,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Ul, atom.Ol, atom.Option, atom.Center,
		atom.Section, atom.Article, atom.Header, atom.Footer, atom.Nav, atom.Figure, atom.Body:
		p.endLine()
	}
}

func (p *page) addSpace() {
	if p.open.Len() > 0 {
		p.open.WriteByte(' ')
	}
}

// endLine is breakLine, unless the line would be empty.
func (p *page) endLine() {
	if p.open.Len() > 0 {
		p.breakLine()
	}
}

func (p *page) breakLine() {
	line := charset.Line{Text: p.open.String(), Number: p.openNumber}
	if strings.Contains(line.Text, "\uFFFD") {
		line.Garbled = p.source.garbled
	}
	p.done = append(p.done, line)
	p.open.Reset()
}

// A sourceReader joins decoded lines again, for the tokenizer.
type sourceReader struct {
	lines   *charset.Lines
	rest    string
	garbled charset.Charset
}

func (s *sourceReader) Read(buffer []byte) (int, error) {
	if s.rest == "" {
		line, ok := s.lines.Next()
		if err := s.lines.Err(); !ok && err != nil {
			return 0, err
		} else if !ok {
			return 0, io.EOF
		}
		if s.rest = line.Text + "\n"; line.Garbled != "" {
			s.garbled = line.Garbled
		}
	}
	count := copy(buffer, s.rest)
	s.rest = s.rest[count:]
	return count, nil
}

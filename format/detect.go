package format

import (
	"bytes"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/cbf"
	"github.com/chuhe-xiangqi/chuhe/format/internal/cbr"
	"github.com/chuhe-xiangqi/chuhe/format/internal/dhtmlxq"
	"github.com/chuhe-xiangqi/chuhe/format/internal/jsonl"
	"github.com/chuhe-xiangqi/chuhe/format/internal/page"
	"github.com/chuhe-xiangqi/chuhe/format/internal/pgn"
	"github.com/chuhe-xiangqi/chuhe/format/internal/wxf"
	"github.com/chuhe-xiangqi/chuhe/format/internal/xqf"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
)

const (
	// headSize is how many bytes tell a binary file from text.
	headSize = 512
	// A web page may go on for this long before its game.
	searchedBytes = 2 << 20
	searchedLines = 20_000
)

var archiveMagics = []string{"PK\x03\x04", "\x1F\x8B", "Rar!\x1A", "7z\xBC\xAF", "\xFD7zXZ"}

// webPage is HTML, whose text is in one of the other formats.
const webPage Format = "html"

// documentName names the word processor's format that a file is in, if any.
func documentName(head []byte) string {
	// The newer ones are zip archives, whose first member has its name at this offset.
	const atFirstName = 30
	firstName := ""
	if bytes.HasPrefix(head, []byte("PK\x03\x04")) && len(head) > atFirstName {
		firstName = string(head[atFirstName:])
	}
	startsWith := func(text string, starts ...string) bool {
		return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(text, start) })
	}
	switch {
	case bytes.HasPrefix(head, []byte(`{\rtf`)):
		return "RTF"
	case bytes.HasPrefix(head, []byte("%PDF-")):
		return "PDF"
	case bytes.HasPrefix(head, []byte("\xD0\xCF\x11\xE0")), startsWith(firstName, "[Content_Types].xml", "_rels/", "docProps/", "word/document.xml"):
		return "Word/Office"
	case startsWith(firstName, "mimetypeapplication/vnd.oasis"):
		return "OpenDocument"
	}
	return ""
}

// detectBinary returns no format for text.
func detectBinary(head []byte, encoding Encoding) (Format, error) {
	startsWith := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case xqf.Matches(head):
		return XQF, nil
	case startsWith(cbr.RecordMagic):
		return CBR, nil
	case startsWith(cbr.LibraryMagic), startsWith(cbr.OldLibraryMagic):
		return CBL, nil
	}
	if name := documentName(head); name != "" {
		return "", fault.Document.Errorf("%[2]w: this %[1]s document cannot be read, so save it as plain text or paste its text", name, ErrNoGames)
	}
	for _, magic := range archiveMagics {
		if startsWith(magic) {
			return "", fault.Archive.Errorf("%w: this is a compressed archive, so unpack it first", ErrNoGames)
		}
	}
	if !strings.HasPrefix(string(encoding), string(UTF16)) && !charset.IsText(head) {
		return "", fault.NoGames.Errorf("%w: this is neither text nor XQF, CBR or CBL", ErrNoGames)
	}
	return "", nil
}

// detectText goes by the first line that only one format has.
func detectText(lines *charset.Lines) Format {
	var searched []string
	size, isPage, inComments := 0, false, false
	for i := 0; i < searchedLines && size < searchedBytes; i++ {
		line, ok := lines.Peek(i)
		if !ok {
			if jsonl.IsCutOff(strings.Join(searched, "")) {
				return JSON
			}
			break
		}
		size += len(line.Text)
		text := halfwidth.Trim(line.Text)
		searched = append(searched, text)
		_, _, isTag := pgn.Header(text)
		_, startsWXF := wxf.IsStart(text)
		// A comment may quote markup, and a page may hold a board's own fields anywhere.
		inComments = inComments || strings.Contains(text, "{") && !strings.HasPrefix(text, "<")
		isPage = isPage || !isTag && !inComments && page.HasMarkup(text)
		switch {
		case isPage && dhtmlxq.HasField(text):
			return DhtmlXQ
		case isPage:
		case isTag:
			return PGN
		case startsWXF, wxf.IsFormatLine(text):
			return WXF
		case jsonl.Matches(text):
			return JSON
		case dhtmlxq.HasField(text):
			return DhtmlXQ
		case strings.ContainsAny(text, "<＜") && strings.Contains(strings.ToLower(halfwidth.String(text)), "<"+cbf.Root):
			return CBF
		}
	}
	if isPage {
		return webPage
	}
	return Text
}

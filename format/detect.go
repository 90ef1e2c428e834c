package format

import (
	"bytes"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/cbf"
	"github.com/chuhe-xiangqi/chuhe/format/internal/cbr"
	"github.com/chuhe-xiangqi/chuhe/format/internal/dhtmlxq"
	"github.com/chuhe-xiangqi/chuhe/format/internal/jsonl"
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
	for _, magic := range archiveMagics {
		if startsWith(magic) {
			return "", fault.Archive.Errorf("%w: this is a compressed archive, so unpack it first", ErrNoGames)
		}
	}
	if encoding != UTF16 && !charset.IsText(head) {
		return "", fault.NoGames.Errorf("%w: this is neither text nor XQF, CBR or CBL", ErrNoGames)
	}
	return "", nil
}

// detectText goes by the first line that only one format has.
func detectText(lines *charset.Lines) Format {
	var searched []string
	size := 0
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
		if _, _, ok := pgn.Header(text); ok {
			return PGN
		}
		_, startsWXF := wxf.IsStart(text)
		switch {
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
	return Text
}

package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
)

// A Format is a kind of file.
type Format string

// The formats.
const (
	PGN     Format = "pgn"
	XQF     Format = "xqf"     // XQStudio; one game to a file
	DhtmlXQ Format = "dhtmlxq" // dpxq.com
	WXF     Format = "wxf"     // PlayOK, XieXie
	Text    Format = "text"    // a list of moves, as pasted from a site
	JSON    Format = "json"    // one object to a line
	CBR     Format = "cbr"     // a CCBridge record; read only
	CBL     Format = "cbl"     // a CCBridge library; read only
	CBF     Format = "cbf"     // CCBridge's XML; read only
	FEN     Format = "fen"     // a list of positions; read only
)

// readable lists the formats that [Read] knows.
func readable() []Format {
	return append(Writable(), CBR, CBL, CBF, FEN)
}

// Writable lists the formats that a [Writer] knows.
func Writable() []Format {
	return []Format{PGN, XQF, DhtmlXQ, WXF, Text, JSON}
}

// ParseFormat returns the format with the given name or extension, in either
// letter case: "pgn" or ".PGN".
func ParseFormat(name string) (Format, error) {
	for _, format := range readable() {
		if strings.EqualFold(name, string(format)) || strings.EqualFold("."+strings.TrimPrefix(name, "."), format.Extension()) {
			return format, nil
		}
	}
	return "", fmt.Errorf("unknown format %q: choose from %v", name, readable())
}

// Extension returns the usual ending of a file's name, such as ".pgn".
func (f Format) Extension() string {
	switch f {
	case DhtmlXQ:
		return ".ubb"
	case Text:
		return ".txt"
	default:
		return "." + string(f)
	}
}

// An Encoding is a way to store text as bytes.
type Encoding string

// The encodings that are detected and written. [ParseEncoding] knows more.
const (
	UTF8        Encoding = "utf-8"
	UTF16       Encoding = "utf-16" // written little-endian, with a byte order mark
	GBK         Encoding = "gbk"    // read as GB18030
	GB18030     Encoding = "gb18030"
	Big5        Encoding = "big5"
	ShiftJIS    Encoding = "shift-jis"
	Windows1252 Encoding = "windows-1252"
)

var encodings = []Encoding{UTF8, UTF16, GBK, GB18030, Big5, ShiftJIS, Windows1252}

// encodingAliases are the usual names that the standard lacks.
var encodingAliases = map[string]Encoding{
	"utf16": UTF16, "cp936": GBK, "big-5": Big5, "cp950": Big5, "cp932": ShiftJIS,
}

// ParseEncoding returns the encoding with the given name, in either letter case.
// It knows every name in the WHATWG Encoding Standard, such as gb2312 and
// windows-1258. An encoding that has no constant here can be read, but not written.
func ParseEncoding(name string) (Encoding, error) {
	if encoding, ok := encodingAliases[strings.ToLower(name)]; ok {
		return encoding, nil
	}
	encoding, ok := charset.Named(name)
	if !ok {
		return "", fmt.Errorf("unknown encoding %q: choose from %v, or give another standard name such as windows-1258", name, encodings)
	}
	return Encoding(encoding), nil
}

func (e Encoding) checkWritable() error {
	if !slices.Contains(encodings, e) {
		return fmt.Errorf("cannot write the encoding %q: choose from %v", e, encodings)
	}
	return nil
}

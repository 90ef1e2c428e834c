// Package charset detects, decodes and encodes the text of files that people bring.
package charset

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

// A Charset names an encoding. The empty one means: detect it.
type Charset string

// The encodings, under the names of format.Encoding.
const (
	UTF8     Charset = "utf-8"
	UTF16    Charset = "utf-16"
	GBK      Charset = "gbk"
	GB18030  Charset = "gb18030"
	Big5     Charset = "big5"
	ShiftJIS Charset = "shift-jis"
	Latin    Charset = "windows-1252"
)

func (c Charset) encoding() encoding.Encoding {
	switch c {
	case UTF16:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case GBK:
		return simplifiedchinese.GBK
	case GB18030:
		return simplifiedchinese.GB18030
	case Big5:
		return traditionalchinese.Big5
	case ShiftJIS:
		return japanese.ShiftJIS
	case Latin:
		return charmap.Windows1252
	case UTF8, "":
		return unicode.UTF8
	}
	if other, err := htmlindex.Get(string(c)); err == nil {
		return other
	}
	return unicode.UTF8
}

// Named returns the encoding that the WHATWG Encoding Standard knows by a name.
func Named(name string) (Charset, bool) {
	found, err := htmlindex.Get(name)
	if err != nil || found == encoding.Replacement {
		return "", false
	}
	switch name, _ = htmlindex.Name(found); name {
	case "shift_jis":
		return ShiftJIS, true
	case "utf-16le":
		return UTF16, true
	}
	return Charset(name), true
}

// isDetectable reports whether the encoding is one of those that have a constant.
func (c Charset) isDetectable() bool {
	return slices.Contains([]Charset{"", UTF8, UTF16, GBK, GB18030, Big5, ShiftJIS, Latin}, c)
}

// Decode converts text to UTF-8. Bytes that mean nothing become U+FFFD.
func (c Charset) Decode(text []byte) string {
	if c == GBK {
		c = GB18030 // a superset, which many "GBK" files really are
	}
	// These decoders replace what they cannot read and never fail.
	decoded, _ := c.encoding().NewDecoder().Bytes(text)
	return string(decoded)
}

// Encode converts text from UTF-8. It writes a question mark for each
// character that the encoding lacks, and reports whether it lacks none.
func (c Charset) Encode(text []byte) (encoded []byte, complete bool) {
	if c == UTF8 || c == "" {
		return text, true
	}
	encoder := c.encoding().NewEncoder()
	if encoded, err := encoder.Bytes(text); err == nil {
		return encoded, true
	}
	for _, r := range string(text) {
		one, err := encoder.Bytes(utf8.AppendRune(nil, r))
		if err != nil {
			one = []byte{'?'}
		}
		encoded = append(encoded, one...)
	}
	return encoded, false
}

// utf16Order recognises UTF-16 by its byte order mark, or by the zero bytes
// that it gives ASCII characters.
func utf16Order(head []byte) (order unicode.Endianness, found bool) {
	switch {
	case bytes.HasPrefix(head, []byte{0xFF, 0xFE}):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(head, []byte{0xFE, 0xFF}):
		return unicode.BigEndian, true
	}
	var zeros [2]int
	for i := 0; i+1 < len(head); i += 2 {
		switch {
		case head[i] == 0 && head[i+1] == 0:
			return unicode.LittleEndian, false
		case head[i] == 0:
			zeros[0]++
		case head[i+1] == 0:
			zeros[1]++
		}
	}
	if zeros[0] > zeros[1] {
		return unicode.BigEndian, zeros[0] > len(head)/16+2*zeros[1]
	}
	return unicode.LittleEndian, zeros[1] > len(head)/16+2*zeros[0]
}

// IsText reports whether a file that starts with head could be text.
func IsText(head []byte) bool {
	const mostStrays = 3
	strays := 0
	for _, b := range bytes.TrimRight(head, "\x00") {
		if b < '\t' || b > '\r' && b < '\x1A' {
			strays++
		}
	}
	_, wide := utf16Order(head)
	return wide || strays <= mostStrays
}

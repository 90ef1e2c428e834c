// Package cbf reads CCBridge's XML records.
package cbf

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Root is the name of a record's outermost element, in lower case.
const Root = "chinesechessrecord"

// deepest bounds the nesting of elements. A record needs three levels.
const deepest = 100

// ownNames are the fields of Head that other formats do not share. An empty
// name is a code of CCBridge's own.
var ownNames = map[string]string{"name": "Title", "from": "Source", "recordtype": ""}

type reader struct {
	*draft.Draft
	tree   *draft.Preorder
	inHead bool
	text   []byte
	move   []xml.Attr
}

// Read yields the records in lines.
func Read(lines *charset.Lines, yield draft.Yield) error {
	source := &source{lines: lines}
	decoder := xml.NewDecoder(source)
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }

	var r reader
	for depth := 0; depth <= deepest; {
		source.beginToken()
		token, err := decoder.Token()
		if err != nil {
			return r.stop(err, yield)
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			r.start(token)
		case xml.CharData:
			r.text = append(r.text, token...)
		case xml.EndElement:
			if depth--; r.Draft == nil {
				continue
			}
			r.WarnIfGarbled(source.garbled)
			if !r.end(token.Name.Local, source.number) {
				continue
			}
			if r.Verify(); !yield(r.Draft) {
				return nil
			}
			r, source.size, source.garbled = reader{}, 0, charset.Line{}
		}
	}
	return fault.DeepXML.Errorf("line %d: XML elements nest deeper than the limit of %d", source.number, deepest)
}

// stop keeps what was read before the XML broke off.
func (r *reader) stop(err error, yield draft.Yield) error {
	syntax, isSyntax := errors.AsType[*xml.SyntaxError](err)
	switch {
	case err == io.EOF:
		return nil
	case !isSyntax || r.tree == nil:
		return err
	}
	r.Warnf(syntax.Line, fault.DamagedXML, "the XML is damaged, and the rest of the file is not read: %s", syntax.Msg)
	r.Verify()
	yield(r.Draft)
	return nil
}

func (r *reader) start(element xml.StartElement) {
	r.text = r.text[:0]
	switch strings.ToLower(element.Name.Local) {
	case Root:
		*r = reader{Draft: draft.New()}
	case "head":
		r.inHead = true
	case "move":
		r.move = element.Attr
	}
}

// end reports whether the record is complete.
func (r *reader) end(name string, line int) bool {
	text := string(r.text)
	r.text = r.text[:0]
	lower := strings.ToLower(name)
	if own, ok := ownNames[lower]; ok {
		name = own
	}
	switch {
	case lower == "head":
		r.inHead = false
	case lower == "move":
		r.addMove(text, line)
	case lower == "recordresult":
		if code := halfwidth.Trim(text); len(code) == 1 {
			r.Game.Result = draft.ResultOfCode(code[0] - '0')
		}
	case r.inHead:
		r.SetTag(line, name, text)
	}
	return lower == Root
}

func (r *reader) addMove(comment string, line int) {
	attributes := map[string]string{}
	for _, attribute := range r.move {
		attributes[strings.ToLower(attribute.Name.Local)] = halfwidth.Trim(halfwidth.String(attribute.Value))
	}
	isSet := func(name string) bool { return attributes[name] == "1" || strings.EqualFold(attributes[name], "true") }
	digits := strings.ReplaceAll(attributes["value"], "-", "")
	if r.tree == nil {
		if digits == "0000" {
			r.tree = r.Preorder(comment, true)
			return
		}
		r.tree = r.Preorder("", true)
	}
	if !r.tree.Open() {
		r.Warn(draft.Problem{Line: line, Omitted: 1, Err: fault.AfterEnd.Errorf("the move %q follows the end of the game", draft.Excerpt(digits))})
		return
	}
	move := xiangqi.Move{From: draft.OffBoard}
	if len(digits) == 4 {
		move = xiangqi.Move{From: draft.SquareInDigits(digits), To: draft.SquareInDigits(digits[2:])}
	}
	r.tree.Add(move, comment, !isSet("end"), isSet("branch"))
}

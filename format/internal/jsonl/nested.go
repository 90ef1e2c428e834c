package jsonl

import (
	"bytes"
	"encoding/json"
	"iter"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
)

// deepestWrapping is how many objects and lists an app may put around its games.
const deepestWrapping = 6

// wrapped returns the games inside a value that is no game itself: every object
// that is one, and every string that is a FEN.
func wrapped(value []byte, line int) iter.Seq[*draft.Draft] {
	return func(yield func(*draft.Draft) bool) { unwrap(value, line, 0, yield) }
}

func unwrap(value []byte, line, depth int, yield draft.Yield) (goOn bool) {
	for member := range members(value) {
		d := draft.New()
		switch fen := fenIn(member); {
		case fen != "":
			d.SetTag(line, "FEN", fen)
			addMoves(d, nil, line)
			goOn = yield(d)
		case member[0] == '{' && readObject(d, member, line):
			goOn = yield(d)
		default:
			goOn = depth == deepestWrapping || unwrap(member, line, depth+1, yield)
		}
		if !goOn {
			return false
		}
	}
	return true
}

// members yields the values in an object or a list, in their order.
func members(value []byte) iter.Seq[json.RawMessage] {
	return func(yield func(json.RawMessage) bool) {
		if value[0] != '{' && value[0] != '[' {
			return
		}
		// The value has been decoded once, so nothing here can fail.
		decoder := json.NewDecoder(bytes.NewReader(value))
		decoder.Token()
		for decoder.More() {
			if value[0] == '{' {
				decoder.Token() // the member's name
			}
			var member json.RawMessage
			if decoder.Decode(&member) != nil || !yield(member) {
				return
			}
		}
	}
}

// fenIn returns a value that is a FEN, or "".
func fenIn(value []byte) string {
	const fewestSlashes = 7 // so that a damaged FEN gets its error
	var text string
	if value[0] != '"' || json.Unmarshal(value, &text) != nil {
		return ""
	}
	placement, _, _ := strings.Cut(strings.TrimSpace(text), " ")
	if strings.Count(placement, "/") < fewestSlashes || strings.ContainsAny(placement, ":.") {
		return ""
	}
	return text
}

// otherFEN returns a game's first FEN under any name, such as "start".
func otherFEN(object []byte) string {
	for member := range members(object) {
		if fen := fenIn(member); fen != "" {
			return fen
		}
	}
	return ""
}

// A tagTable is a game's tags. A puzzle app's "tags" are a list of themes instead.
type tagTable map[string]string

func (t *tagTable) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		return nil
	}
	return json.Unmarshal(text, (*map[string]string)(t))
}

// A moveList is a list of moves, or one string of them. A puzzle app may give
// only their number.
type moveList []string

func (l *moveList) UnmarshalJSON(text []byte) error {
	if text[0] >= '0' && text[0] <= '9' {
		return nil
	}
	if text[0] != '"' {
		return json.Unmarshal(text, (*[]string)(l))
	}
	var joined string
	err := json.Unmarshal(text, &joined)
	for move := range strings.FieldsSeq(strings.ReplaceAll(joined, ",", " ")) {
		if *l = append(*l, move); len(*l) > draft.MaxMoves {
			break
		}
	}
	return err
}

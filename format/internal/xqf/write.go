package xqf

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/record"
)

const endgameKind = 3

type writer struct {
	data     []byte
	encoding charset.Charset
	losses   *draft.Losses
}

// Encode returns a whole file.
func Encode(game *record.Game, encoding charset.Charset, losses *draft.Losses) ([]byte, error) {
	slots, err := draft.SlotsOf(game.Start)
	if err != nil {
		return nil, err
	}
	w := writer{make([]byte, headerSize), encoding, losses}
	copy(w.data, "XQ")
	w.data[atVersion] = lastPlainVersion
	for i, square := range slots {
		w.data[atPieces+i] = squareCode(square)
	}
	w.data[atTurn], w.data[atResult] = byte(game.Start.Turn), draft.ResultCode(game.Result)
	if !draft.HasStandardStart(game) {
		w.data[atKind] = endgameKind
	}
	losses.Counters(game)
	for _, tag := range game.Tags {
		w.tag(tag)
	}

	hasSibling := map[*record.Node]bool{}
	for node := range game.Root.All() {
		for i := 1; i < len(node.Children); i++ {
			hasSibling[node.Children[i-1]] = true
		}
		w.node(node, hasSibling[node])
	}
	w.data[headerSize+3] = 0xFF // XQStudio marks the root so
	return w.data, nil
}

func (w *writer) tag(tag record.Tag) {
	i := slices.IndexFunc(fields, func(f field) bool { return f.tag == tag.Name })
	if i < 0 || w.data[fields[i].offset] != 0 {
		w.losses.Tag(tag.Name)
		return
	}
	field := fields[i]
	var text []byte
	for _, r := range tag.Value {
		next := w.encode(string(r))
		if len(text)+len(next) >= field.size {
			w.losses.Add(fault.LostTagEnd.Errorf("more than %d bytes of the tag %s", field.size-1, tag.Name))
			break
		}
		text = append(text, next...)
	}
	w.data[field.offset] = byte(copy(w.data[field.offset+1:], text))
}

func (w *writer) node(node *record.Node, hasSibling bool) {
	var flags byte
	if len(node.Children) > 0 {
		flags |= 0xF0
	}
	if hasSibling {
		flags |= 0x0F
	}
	comment := w.encode(strings.ReplaceAll(w.losses.OnlyComment(node), "\n", "\r\n"))
	w.data = append(w.data, squareCode(node.Move.From)+fromBias, squareCode(node.Move.To)+toBias, flags, 0)
	w.data = append(binary.LittleEndian.AppendUint32(w.data, uint32(len(comment))), comment...)
}

func (w *writer) encode(text string) []byte {
	if text == "" {
		return nil
	}
	return w.losses.Encode([]byte(text), w.encoding)
}

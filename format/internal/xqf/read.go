package xqf

import (
	"bytes"
	"encoding/binary"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Read reads a whole file, and overwrites data as it does.
func Read(data []byte, encoding charset.Charset) *draft.Draft {
	d := draft.New()
	switch {
	case !Matches(data):
		d.Refuse(0, fault.Damaged.Errorf("this is not an XQF file"))
	case len(data) < headerSize:
		d.Refuse(0, fault.CutShort.Errorf("the XQF header is cut short: %d of %d bytes", len(data), headerSize))
	case data[atVersion] > lastVersion:
		d.Refuse(0, fault.UnknownVersion.Errorf("XQF version %d is unknown; the newest known is %d", data[atVersion], lastVersion))
	case isWiped(data[headerSize:]):
		d.Refuse(0, fault.Damaged.Errorf("the file has only zero bytes where its moves should be"))
	}
	if d.Refusal != nil {
		return d
	}

	header, body := data[:headerSize], data[headerSize:]
	records := records{rest: body, keys: keysOf(header), plain: header[atVersion] <= lastPlainVersion}
	for i := range body {
		body[i] -= records.keys.pad[i%len(padSource)]
	}
	if encoding == "" {
		encoding = detectEncoding(header, records)
	}

	for _, field := range fields {
		d.SetTag(0, field.tag, decode(field.in(header), encoding))
	}
	d.Game.Result = draft.ResultOfCode(header[atResult])
	if header[atTurn] == 1 {
		d.Game.Start.Turn = xiangqi.Black
	}
	d.Place(slotsIn(header, records.keys))
	readTree(d, records, encoding)
	d.Verify()
	return d
}

// isWiped reports whether the moves were overwritten with zeros, as by a download
// that broke off. They would read as a position alone, which needs just one record.
func isWiped(body []byte) bool {
	const recordSize = 8
	return len(body) > recordSize && bytes.Count(body, []byte{0}) == len(body)
}

func (f field) in(header []byte) []byte {
	return header[f.offset+1:][:min(int(header[f.offset]), f.size-1)]
}

// decode drops the half character at which a full field may end. Games that were
// copied from web pages keep those pages' spaces.
func decode(text []byte, encoding charset.Charset) string {
	if len(text) == 0 {
		return ""
	}
	return strings.ReplaceAll(strings.TrimSuffix(encoding.Decode(text), "\uFFFD"), "&nbsp;", " ")
}

// detectEncoding allows for files from Taiwan and from newer programs.
func detectEncoding(header []byte, records records) charset.Charset {
	const enough = 2048
	var sample []byte
	for _, field := range fields {
		sample = append(append(sample, field.in(header)...), ' ')
	}
	for next, ok := records.next(); ok && len(sample) < enough; next, ok = records.next() {
		if len(next.comment) > 0 {
			sample = append(append(sample, next.comment...), ' ')
		}
	}
	return charset.DetectOr(charset.GBK, sample)
}

func slotsIn(header []byte, k keys) draft.Slots {
	var slots draft.Slots
	for i := range slots {
		slot := i
		if header[atVersion] >= firstRotatedVersion {
			slot = (i + int(k.pieces) + 1) % len(slots)
		}
		slots[slot] = square(header[atPieces+i] - k.pieces)
	}
	return slots
}

func readTree(d *draft.Draft, records records, encoding charset.Charset) {
	root, ok := records.next()
	if !ok {
		d.Warnf(0, fault.CutShort, "the file is cut short before its first move")
		return
	}
	// A position alone may promise a move and then end.
	tree := d.Preorder(decode(root.comment, encoding), root.hasChild && len(records.rest) > 0)
	for tree.Open() {
		next, ok := records.next()
		if !ok {
			d.Warnf(0, fault.CutShort, "the file is cut short: more moves were to follow")
			return
		}
		tree.Add(next.move, decode(next.comment, encoding), next.hasChild, next.hasSibling)
	}
}

// records reads the moves that follow the header.
type records struct {
	rest  []byte
	keys  keys
	plain bool
}

type moveRecord struct {
	move                 xiangqi.Move
	comment              []byte
	hasChild, hasSibling bool
}

func (r *records) next() (found moveRecord, ok bool) {
	fixed, ok := r.take(4)
	if !ok {
		return found, false
	}
	found.move = xiangqi.Move{From: square(fixed[0] - fromBias - r.keys.from), To: square(fixed[1] - toBias - r.keys.to)}
	flags := fixed[2]
	found.hasChild, found.hasSibling = flags&0x80 != 0, flags&0x40 != 0
	if r.plain {
		found.hasChild, found.hasSibling = flags&0xF0 != 0, flags&0x0F != 0
	} else if flags&0x20 == 0 {
		return found, true
	}

	length, ok := r.take(4)
	if ok {
		found.comment, ok = r.take(binary.LittleEndian.Uint32(length) - r.keys.length)
	}
	return found, ok
}

func (r *records) take(size uint32) ([]byte, bool) {
	if uint64(size) > uint64(len(r.rest)) {
		return nil, false
	}
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken, true
}

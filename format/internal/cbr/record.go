// Package cbr reads CCBridge's records (CBR) and its libraries of them (CBL).
package cbr

import (
	"bytes"
	"encoding/binary"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// RecordMagic starts a record.
const RecordMagic = "CCBridge Record\x00"

// The layout of version 2. In version 1, everything from the result on lies earlier.
const (
	atVersion    = 19
	atResult     = 2076
	atTurn       = 2112
	atMoveNumber = 2116
	atBoard      = 2120
	atMoves      = 2214
)

// The flags of a move.
const (
	noChild    = 1
	hasSibling = 2
	hasComment = 4
)

type field struct {
	tag          string
	offset, size int
}

type version struct {
	fields  []field
	earlier int
	square  func(code int) xiangqi.Square
}

var versions = map[byte]version{
	1: {
		fields: []field{
			{"Title", 52, 128}, {"Event", 564, 64}, {"Round", 628, 64}, {"Date", 756, 64},
			{"Site", 820, 64}, {"Red", 948, 64}, {"Black", 1172, 64},
		},
		earlier: 256,
		square:  func(code int) xiangqi.Square { return draft.SquareFromTop(code/16, code%16) },
	},
	2: {
		fields: []field{
			{"Title", 180, 128}, {"Category", 308, 256}, {"Source", 564, 64}, {"EventType", 628, 64},
			{"Event", 692, 64}, {"Round", 756, 64}, {"Group", 820, 32}, {"Table", 852, 32},
			{"Date", 884, 64}, {"Site", 948, 64}, {"TimeControl", 1012, 64},
			{"Red", 1076, 64}, {"RedTeam", 1140, 64}, {"RedTime", 1204, 64}, {"RedElo", 1268, 32},
			{"Black", 1300, 64}, {"BlackTeam", 1364, 64}, {"BlackTime", 1428, 64}, {"BlackElo", 1492, 32},
			{"Arbiter", 1524, 64}, {"Recorder", 1588, 64}, {"Annotator", 1652, 64}, {"Author", 1780, 64},
		},
		square: boardSquare,
	},
}

func boardSquare(code int) xiangqi.Square {
	return draft.SquareFromTop(code%xiangqi.Files, code/xiangqi.Files)
}

// ReadRecord reads one record. Bytes after its moves are ignored.
func ReadRecord(data []byte) *draft.Draft {
	d := draft.New()
	if !bytes.HasPrefix(data, []byte(RecordMagic)) || len(data) <= atVersion {
		d.Refuse(0, fault.Damaged.Errorf("this is not a CBR record"))
		return d
	}
	version, known := versions[data[atVersion]]
	if !known {
		d.Refuse(0, fault.UnknownVersion.Errorf("CBR version %d is unknown; 1 and 2 are known", data[atVersion]))
		return d
	}
	if size := atMoves - version.earlier; len(data) < size {
		d.Refuse(0, fault.CutShort.Errorf("the CBR header is cut short: %d of %d bytes", len(data), size))
		return d
	}
	from := func(offset int) []byte { return data[offset-version.earlier:] }
	if len(bytes.TrimLeft(from(atTurn), "\x00")) == 0 { // even a heading has a side to move
		d.Refuse(0, fault.Damaged.Errorf("the record has only zero bytes where its position and moves should be"))
		return d
	}

	for _, field := range version.fields {
		d.SetTag(0, field.tag, text(data[field.offset:][:field.size]))
	}
	d.Game.Result = draft.ResultOfCode(from(atResult)[0])
	if from(atTurn)[0] == 2 {
		d.Game.Start.Turn = xiangqi.Black
	}
	d.Game.Start.MoveNumber = max(1, int(binary.LittleEndian.Uint16(from(atMoveNumber))))
	readBoard(d, from(atBoard)[:xiangqi.Squares])
	readTree(d, from(atMoves), version)
	d.Verify()
	return d
}

// text decodes UTF-16 up to the zero that ends it.
func text(data []byte) string {
	if len(data) < 2 || data[0]|data[1] == 0 {
		return ""
	}
	decoded, _, _ := strings.Cut(charset.UTF16.Decode(data), "\x00")
	return decoded
}

func readBoard(d *draft.Draft, board []byte) {
	kinds := []xiangqi.Kind{
		xiangqi.Chariot, xiangqi.Horse, xiangqi.Elephant, xiangqi.Advisor,
		xiangqi.General, xiangqi.Cannon, xiangqi.Soldier,
	}
	for i, code := range board {
		piece := xiangqi.NoPiece
		if side, kind := int(code>>4)-1, int(code&0x0F)-1; (side == 0 || side == 1) && kind >= 0 && kind < len(kinds) {
			piece = xiangqi.NewPiece(xiangqi.Color(side), kinds[kind])
		} else if code != 0 {
			d.Refuse(0, fault.BadStart.Errorf("starting position: the code %#02x on %v is no piece", code, boardSquare(i)))
		}
		d.Game.Start.Board[boardSquare(i)] = piece
	}
}

func readTree(d *draft.Draft, data []byte, version version) {
	var tree *draft.Preorder
	for tree == nil || tree.Open() {
		fixed, comment, rest, ok := cutMove(data)
		if !ok {
			d.Warnf(0, fault.CutShort, "the record is cut short: more moves were to follow")
			return
		}
		data = rest
		if tree == nil {
			// A position alone may promise a move and then end, or be padded with zeros.
			more := len(bytes.TrimLeft(rest[:min(len(rest), 4)], "\x00")) > 0
			tree = d.Preorder(comment, fixed[0]&noChild == 0 && more)
			continue
		}
		move := xiangqi.Move{From: version.square(int(fixed[2])), To: version.square(int(fixed[3]))}
		tree.Add(move, comment, fixed[0]&noChild == 0, fixed[0]&hasSibling != 0)
	}
}

func cutMove(data []byte) (fixed []byte, comment string, rest []byte, ok bool) {
	if len(data) < 4 {
		return nil, "", nil, false
	}
	fixed, rest = data[:4], data[4:]
	if fixed[0]&hasComment == 0 {
		return fixed, "", rest, true
	}
	if len(rest) < 4 || uint64(binary.LittleEndian.Uint32(rest)) > uint64(len(rest)-4) {
		return nil, "", nil, false
	}
	end := 4 + int(binary.LittleEndian.Uint32(rest))
	return fixed, text(rest[4:end]), rest[end:], true
}

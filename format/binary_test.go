package format_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// The files here are built from the formats' descriptions, not by the writers.

type storedMove struct {
	move, comment        string
	hasChild, hasSibling bool
}

var storedMoves = []storedMove{
	{"a0a0", "开始", true, false},
	{"h2e2", "", true, false},
	{"h9g7", "好棋", true, true},
	{"h0g2", "", false, false},
	{"h7e7", "", false, false},
}

const storedTree = "{开始} h2e2 h9g7 {好棋} (h7e7) h0g2"

func flag(set bool, value byte) byte {
	if set {
		return value
	}
	return 0
}

func xqfFile(t testing.TB, version byte, moves []storedMove) []byte {
	header := make([]byte, 1024)
	copy(header, []byte{'X', 'Q', version, 0x6B, 0, 0, 0, 0, 0x11, 0x82, 0x24, 0x48, 0x9C, 0x37, 0xE5, 0x5A})
	header[50], header[51] = 1, 2 // the side to move is wrong on purpose
	name := encode(t, "红方棋手", simplifiedchinese.GBK)
	header[304] = byte(copy(header[305:], name[:len(name)-1]))

	var kPos, kFrom, kTo, kLen int
	if version > 10 {
		f := func(x int) int { return 54*x*x + 221 }
		kPos = f(0x37) * 0x37 % 256
		kFrom = f(0xE5) * kPos % 256
		kTo = f(0x5A) * kFrom % 256
		kLen = (0x9C*256+0x37)%32000 + 767
	}
	squares := []int{0, 10, 20, 30, 40, 50, 60, 70, 80, 12, 72, 3, 23, 43, 63, 83, 9, 19, 29, 39, 49, 59, 69, 79, 89, 17, 77, 6, 26, 46, 66, 86}
	for i := range squares {
		slot := i
		if version >= 12 {
			slot = (i + kPos + 1) % 32
		}
		header[16+i] = byte(squares[slot] + kPos)
	}

	var body []byte
	for _, m := range moves {
		flags := flag(m.hasChild, 0x10) | flag(m.hasSibling, 0x01)
		if version > 10 {
			flags = flag(m.hasChild, 0x80) | flag(m.hasSibling, 0x40) | flag(m.comment != "", 0x20)
		}
		from, to := 10*(m.move[0]-'a')+m.move[1]-'0', 10*(m.move[2]-'a')+m.move[3]-'0'
		body = append(body, from+24+byte(kFrom), to+32+byte(kTo), flags, 0)
		if comment := encode(t, m.comment, simplifiedchinese.GBK); version <= 10 || m.comment != "" {
			body = append(binary.LittleEndian.AppendUint32(body, uint32(len(comment)+kLen)), comment...)
		}
	}
	for i := range body {
		if version > 10 {
			body[i] += "[(C) Copyright Mr. Dong Shiwei.]"[i%32] & (header[12+i%4]&header[3] | header[8+i%4])
		}
	}
	return append(header, body...)
}

func readBytes(data []byte) outcome { return readAll(data, format.ReadOptions{}) }

func TestXQF(t *testing.T) {
	for _, version := range []byte{10, 11, 12, 13, 15, 16, 18} {
		t.Run(fmt.Sprint("version ", version), func(t *testing.T) {
			file := xqfFile(t, version, storedMoves)
			o := readBytes(append(slices.Clone(file), "trailing bytes"...))
			o.expect(t, storedTree)
			if game := o.games[0]; game.Tags.Get("Red") != "红方棋" || game.Result != xiangqi.BlackWins || game.Start.FEN() != xiangqi.StartFEN {
				t.Errorf("the header is %q, %s, %s", game.Tags, game.Result, game.Start.FEN())
			}
			readBytes(file[:len(file)-1]).expect(t, "{开始} h2e2 h9g7 {好棋} h0g2", "cut short")
			readBytes(xqfFile(t, version, storedMoves[:1])).expect(t, "{开始}")
		})
	}
	illegal := append(slices.Clone(storedMoves[:2]), storedMove{move: "a9a0"})
	readBytes(xqfFile(t, 18, illegal)).expect(t, "{开始} h2e2", "move 1 (black, ply 2): a9a0 is illegal")
	readBytes(xqfFile(t, 19, storedMoves)).expect(t, "", "version 19 is unknown")
	readBytes(xqfFile(t, 10, nil)[:600]).expect(t, "", "header is cut short")
	readText("XQ club games\n1. h2e2").expect(t, "h2e2")
}

func TestXQFFromTaiwan(t *testing.T) {
	file := xqfFile(t, 10, []storedMove{{move: "a0a0"}})
	file[304] = byte(copy(file[305:], encode(t, "紅方棋手", traditionalchinese.Big5)))
	if tags := readBytes(file).games[0].Tags; tags.Get("Red") != "紅方棋手" {
		t.Errorf("the tags are %q", tags)
	}
}

func TestXQFFieldsKeepWithinTheirRoom(t *testing.T) {
	const atRed, atBlack, fullName = 304, 320, "fifteen letters"
	file := xqfFile(t, 10, storedMoves)
	copy(file[atRed+1:], fullName)
	file[atRed], file[atBlack] = 100, 100
	if red := readBytes(file).games[0].Tags.Get("Red"); red != fullName {
		t.Errorf("a length that is overstated gives %q", red)
	}
}

func TestAnIllegalMoveDeepInAVariationIsPlacedThere(t *testing.T) {
	moves := []storedMove{
		{move: "a0a0", hasChild: true},
		{move: "h2e2", hasSibling: true},
		{move: "c3c4", hasChild: true},
		{move: "a9a0"},
	}
	readBytes(xqfFile(t, 10, moves)).expect(t, "h2e2 (c3c4)", "move 1 (black, ply 2) of a variation: a9a0 is illegal")
}

func TestBinaryVariationsNestUpToTheLimit(t *testing.T) {
	// At each ply a soldier's move ends the line, and a horse's is a variation that goes on.
	nested := func(depth int) []byte {
		soldiers, horses := []string{"a3a4", "a6a5"}, []string{"h0g2", "h9g7", "g2h0", "g7h9"}
		moves := []storedMove{{move: "a0a0", hasChild: true}}
		for ply := range depth {
			moves = append(moves,
				storedMove{move: soldiers[ply%2], hasSibling: true},
				storedMove{move: horses[ply%4], hasChild: ply+1 < depth})
		}
		return xqfFile(t, 10, moves)
	}
	if o := readBytes(nested(1000)); len(o.messages) > 0 || o.games[0].Count() != 2000 {
		t.Errorf("variations at the limit are not read whole: %q", o.messages)
	}
	readBytes(nested(1001)).expect(t, "", "nest deeper than the limit of 1000")
}

func TestABinaryGameMayFillTheLimitButNotPassIt(t *testing.T) {
	const limit = 32 << 20
	file := make([]byte, limit+1)
	copy(file, cbrRecord(t, 2, "", storedMoves))
	readBytes(file[:limit]).expect(t, storedTree)
	readBytes(file).expect(t, "", "larger than the limit of 32 MiB")
}

func cbrRecord(t testing.TB, version byte, red string, moves []storedMove) []byte {
	utf16 := func(text string) []byte {
		return encode(t, text, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM))
	}
	atRed, earlier := 1076, 0
	if version == 1 {
		atRed, earlier = 948, 256
	}
	data := make([]byte, 2214-earlier)
	copy(data, "CCBridge Record\x00")
	data[19], data[2076-earlier] = version, 3
	copy(data[atRed:], utf16(red+"\x00garbage"))
	for square, piece := range xiangqi.Start().Setup().Board {
		if piece != xiangqi.NoPiece && len(moves) > 1 {
			kind := bytes.IndexByte([]byte(" rnbakcp"), piece.Letter()|0x20)
			data[2120-earlier+9*(9-square/9)+square%9] = 0x10<<piece.Color() | byte(kind)
		}
	}
	for _, m := range moves {
		data = append(data, flag(!m.hasChild, 1)|flag(m.hasSibling, 2)|flag(m.comment != "", 4), 0)
		for _, point := range []string{m.move[:2], m.move[2:]} {
			file, row := point[0]-'a', '9'-point[1]
			data = append(data, flag(version == 1, 16*file+row)|flag(version != 1, 9*row+file))
		}
		if comment := utf16(m.comment); m.comment != "" {
			data = append(binary.LittleEndian.AppendUint32(data, uint32(len(comment))), comment...)
		}
	}
	return data
}

func TestCBR(t *testing.T) {
	for _, version := range []byte{1, 2} {
		file := cbrRecord(t, version, "红方", storedMoves)
		o := readBytes(file)
		o.expect(t, storedTree)
		if game := o.games[0]; game.Tags.Get("Red") != "红方" || game.Result != xiangqi.Draw {
			t.Errorf("the header is %q, %s", game.Tags, game.Result)
		}
		readBytes(file[:len(file)-1]).expect(t, "{开始} h2e2 h9g7 {好棋} h0g2", "cut short")
		readBytes(file[:1000]).expect(t, "", "header is cut short")
		readBytes(append(file[:1000:1000], make([]byte, len(file)-1000)...)).expect(t, "", "only zero bytes")
	}
	readBytes(cbrRecord(t, 3, "", storedMoves)).expect(t, "", "version 3 is unknown")
}

func TestCBRMayBeCutAtAnyByteOfItsMoves(t *testing.T) {
	const atMoves = 2214
	file := cbrRecord(t, 2, "", storedMoves)
	firstMove := len(cbrRecord(t, 2, "", storedMoves[:1]))
	for size := atMoves; size < len(file); size++ {
		if size >= firstMove && size <= firstMove+2 {
			continue // a position alone also ends here, or in zeros
		}
		if o := readBytes(file[:size]); len(o.games) != 1 || !strings.Contains(fmt.Sprint(o.messages), "cut short") {
			t.Errorf("%d bytes give %d games, with %q", size, len(o.games), o.messages)
		}
	}
}

// cblFile holds a heading, a deleted record, a record of two blocks that the
// index counts as one, and an ordinary record.
func cblFile(t testing.TB) []byte {
	const capacity = 6
	long := slices.Clone(storedMoves)
	long[0].comment = "开始" + string(bytes.Repeat([]byte(" "), 2000))
	data := make([]byte, 66624+276*capacity)
	copy(data, "CCBridgeLibrary\x00")
	data[60] = capacity
	for i, moves := range [][]storedMove{{{move: "a9a9"}}, storedMoves, long, storedMoves} {
		entry := data[66624+276*i:]
		entry[0], entry[8] = 7-flag(i == 1, 2), 1
		record := cbrRecord(t, 2, fmt.Sprint(i), moves)
		data = append(append(data, record...), make([]byte, 4096-len(record)%4096)...)
	}
	return data
}

func TestCBL(t *testing.T) {
	file := cblFile(t)
	o := readBytes(file)
	o.expect(t, " | "+storedTree+" | "+storedTree)
	if red := o.games[1].Tags.Get("Red"); red != "2" {
		t.Errorf("the second game is record %s", red)
	}
	readBytes(file[:len(file)-4096]).expect(t, " | "+storedTree, "lists 4 records but holds 3")
	readBytes(file[:5000]).expect(t, "", "cut short before its first record")
	readText("CCBridge\x15 and so on").expect(t, "", "old, compressed CBL")
}

func TestCBLFollowsItsBlockCounts(t *testing.T) {
	const index, entry, block = 66624, 276, 4096
	const records = index + 6*entry
	want := " | " + storedTree + " | " + storedTree

	wiped := cblFile(t)
	clear(wiped[records+block:][:block])
	readBytes(wiped).expect(t, want)

	// The first record once needed more room, and a stale copy lies in its second block.
	file := cblFile(t)
	stale := slices.Insert(slices.Clone(file), records+block, file[records:][:block]...)
	stale[index+8] = 2
	readBytes(stale).expect(t, want)

	overstated := cblFile(t)
	overstated[index+2*entry+8] = 200
	readBytes(overstated).expect(t, want)
}

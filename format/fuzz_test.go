package format_test

import (
	"runtime/metrics"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
)

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// checkAnyInput holds for all input: reading does not panic, its memory is in
// proportion, and what it accepts can be written and read again.
func checkAnyInput(t *testing.T, data []byte, source format.Format) {
	before := allocated()
	o := readAll(data, format.ReadOptions{Format: source})
	if used := allocated() - before; used > 4<<20+4096*uint64(len(data)) {
		t.Fatalf("reading %d bytes allocated %d", len(data), used)
	}

	for _, game := range o.games {
		pgn, _ := write(t, format.WriteOptions{}, game)
		again := readAll(pgn, format.ReadOptions{Encoding: format.UTF8})
		if len(again.games) != 1 || !slices.Equal(again.games[0].MainLine(), game.MainLine()) || again.games[0].Count() != game.Count() {
			t.Fatalf("read back %s, with %q, from\n%s", again.trees(), again.messages, pgn)
		}
	}
}

func fuzz(f *testing.F, source format.Format, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkAnyInput(t, data, source) })
}

// FuzzText covers detection, the encodings, and the one parser of PGN, WXF
// files, FEN lists and pasted text.
func FuzzText(f *testing.F) {
	fuzz(f, "",
		"[Red \"a\\\"\"]\n[FEN \""+chariots+"\"]\n{a} 1. 车二平三! $3 ({b} 1. R+=5) 将5平6 ; c\n2. Rg9 1-0",
		"FORMAT WXF\nRED a ; 1 ;;\nSTART{\n1. C2.5 /* a */ h8+7 !2. H2+3 }END",
		"红方：甲\n结果: 红胜\n1.炮二平五马8进72.马二进三\n好棋（红优）\n黑方: 乙",
		"position fen "+handicap+" moves b2e2\n1. Che3 Hg8 *\n1. c4 c5 2. cxc5",
		"甲一（先胜）乙二\n1. 炮二平五 …………\n如改走：\n1. 兵七进一，卒7进1\n(1)马8进7也可。\n1. ………… 马8进7①\n黑胜",
		"【主变: 红胜】\n1. P2-5 M8.7 ①\n变①接主变第1回合\n{"+chariots+"}\n1. …… P8-5\n变②接变①第1回合\n1... B7.1",
		"初始局面:\n"+drawnBoard+"1. 车九平八",
		"a|"+chariots+"|h1g1\nhttps://a.test/?fen="+chariots[:len(chariots)-2]+"_b&moves=e9e8",
		"answer,fen,title\nh1g1,"+chariots+",\"a\nb\"",
		chariots+"\n"+chariots+"\nAnswers\n1. h1g1\n2. a",
		"<html><script>a</script><pre>[Red &quot;a&quot;]\n</pre><p>1. h2e2<br><td>h9g7",
		"1. \xc5\xda\xb6\xfe\xc6\xbd\xce\xe5", "\xff\xfeh\x002\x00e\x002\x00")
}

func FuzzXQF(f *testing.F) {
	fuzz(f, format.XQF, string(xqfFile(f, 10, storedMoves)), string(xqfFile(f, 18, storedMoves)))
}

func FuzzCBR(f *testing.F) {
	fuzz(f, format.CBR, string(cbrRecord(f, 1, "a", storedMoves)), string(cbrRecord(f, 2, "a", storedMoves)))
}

// FuzzCBL supplies the library's long header itself, so that changes fall where they matter.
func FuzzCBL(f *testing.F) {
	const atCapacity, atIndex = 60, 66624
	file := cblFile(f)
	f.Add(file[atCapacity:atCapacity+4], file[atIndex:])
	f.Fuzz(func(t *testing.T, capacity, rest []byte) {
		data := slices.Concat(file[:atIndex], rest)
		copy(data[atCapacity:atIndex], capacity)
		checkAnyInput(t, data, format.CBL)
	})
}

func FuzzCBF(f *testing.F) {
	fuzz(f, format.CBF, cbfRecord)
}

func FuzzDhtmlXQ(f *testing.F) {
	fuzz(f, format.DhtmlXQ,
		fields("movelist", "774770627967", "move_0_2_1", "7242", "move_1_2_2", "2324", "comment1_2", "a||&lt;", "result", "W"),
		fields("binit", "8979695949392919097717866646260600102030405060708012720323436383", "movelist", "7062"))
}

func FuzzJSON(f *testing.F) {
	fuzz(f, format.JSON, `{"fen":"`+handicap+`","moves":["h2e2"],"result":"1-0","tags":{"Event":"a"},`+
		`"tree":[{"move":"h2e2","glyphs":[1],"variations":[[{"move":"b2e2","intro":"a","comment":"b"}]]}]}`,
		`{"a":[{"fens":["`+chariots+`"]},{"start":"`+chariots+`","moves":"h1g1, e9e8"}]}`)
}

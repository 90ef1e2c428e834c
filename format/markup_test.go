package format_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const oneHorse = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR w - - 0 1"

const cbfRecord = `<?xml version="1.0" encoding="UTF-8"?>
<ChineseChessRecord Version="1.0">
 <Head>
  <Name>a &amp; b</Name>
  <Red>red-player</Red>
  <Black />
  <RecordResult>2</RecordResult>
  <FEN>` + oneHorse + `</FEN>
 </Head>
 <MoveList>
  <Move value="00-00">start</Move>
  <Move value="77-47" />
  <Move value="70-62" branch="1">main</Move>
  <Move value="79-67" end="1" />
  <Move value="72-42" end="1" />
 </MoveList>
</ChineseChessRecord>
`

func TestCBF(t *testing.T) {
	const want = "{start} h2e2 h9g7 {main} (h7e7) h0g2"
	o := readText(cbfRecord + strings.Replace(cbfRecord, ">main<", "><![CDATA[main]]><", 1))
	o.expect(t, want+" | "+want)
	if game := o.games[0]; game.Tags.Get("Title") != "a & b" || game.Result != xiangqi.BlackWins || game.Start.FEN() != oneHorse {
		t.Errorf("the header is %q, %s, %s", game.Tags, game.Result, game.Start.FEN())
	}
	readText("<ChineseChessRecord>"+strings.Repeat("<a>", 100)).expect(t, "", "nest deeper than the limit of 100")
	cut, _, _ := strings.Cut(cbfRecord, "79-67")
	readText(cut).expect(t, "{start} h2e2 h9g7 {main}", "the XML is damaged")
	readText(strings.Replace(cbfRecord, "79-67", "99-67", 1)).expect(t, "{start} h2e2 h9g7 {main} (h7e7)", "not on the board")
}

func fields(pairs ...string) string {
	text := "[DhtmlXQ]"
	for i := 0; i < len(pairs); i += 2 {
		text += "[DhtmlXQ_" + pairs[i] + "]" + pairs[i+1] + "[/DhtmlXQ_mismatch]<br>\n"
	}
	return text + "[/DhtmlXQ]"
}

func TestDhtmlXQ(t *testing.T) {
	game := fields(
		"move_2_3_1", "1927", // before its parent
		"comment2_3", "a||b<br>c &lt;d&gt;",
		"binit", "",
		"movelist", "7747 7062<wbr>\n7967",
		"move_0_2_2", "72427967",
		"comment0", "start",
		"redname", "red-player",
		"result", "L")
	const want = "{start} h2e2 h9g7 (h7e7 h0g2 {a\nb\nc <d>} (b0c2)) h0g2"
	o := readText("<html><title>[Event]</title>\n<div>" + game + "</div><p>1. h2e2</p>" + game)
	o.expect(t, want+" | "+want)
	if game := o.games[0]; game.Tags.Get("Red") != "red-player" || game.Result != xiangqi.BlackWins {
		t.Errorf("the header is %q, %s", game.Tags, game.Result)
	}

	readText(fields("movelist", "70627747")).expect(t, "h9g7 h2e2")
	readText(fields("movelist", "77477")).expect(t, "h2e2", "less than a move")
	readText(fields("movelist", "774770607967")).expect(t, "h2e2", "h9g9 is illegal")
	readText(fields("movelist", "7747", "move_0_9_1", "7062", "move_3_1_3", "2625")).
		expect(t, "h2e2", "variation 1 branches from a move that the game lacks", "variation 3 branches")
	readText(fields("movelist", "7747", "comment7", "lost")).expect(t, "h2e2", `"lost" is on a move that the game lacks`)
	readText(fields("binit", "0919", "movelist", "7747")).expect(t, "", "binit must be 64 digits")
	readText("[DhtmlXQ_movelist]77477062").expect(t, "h2e2 h9g7", "never closed")
}

func TestDhtmlXQCountsPliesAlongTheParentVariation(t *testing.T) {
	game := fields("movelist", "77477062", "move_0_2_1", "724279677062", "move_1_4_2", "1022", "comment2_2", "here")
	readText(game).expect(t, "h2e2 h9g7 (h7e7 {here} h0g2 h9g7 (b9c7))")
}

func TestJSONDamage(t *testing.T) {
	readText(`{"moves":["h2e2","a0a5"]}`+"\n"+`{"moves":[`+"\n"+`{"moves":["c3c4"]}`).
		expect(t, "h2e2 | c3c4", "game 1, line 1, move 1 (black, ply 2): a0a5 is illegal", "game 2, line 2: the JSON is damaged")
	readText(`{"file":"a.pgn","fen":"rnbak`).expect(t, "", "game 1, line 1: the JSON is damaged")
}

func TestJSONAsOtherToolsLayItOut(t *testing.T) {
	const first, second = `{"red": "a \\\"}{", "moves": ["h2e2", "h9g7"]}`, `{"tags": {"Event": "b"}, "moves": ["c3c4"]}`
	array := "[" + first + ", " + second + "]"
	indent := func(text string) string {
		var indented bytes.Buffer
		if err := json.Indent(&indented, []byte(text), "", "  "); err != nil {
			t.Fatal(err)
		}
		return indented.String()
	}
	for _, text := range []string{
		array,
		indent(array),
		indent(first) + "\n" + indent(second),
		first + second,
		"My games\n[\n" + first + ",\n" + second + "\n]",
		`{"moves": ["h2e2", "h9g7"], "nodes": 2.0}` + "\n" + `{"moves": ["c3c4"], "nodes": "1", "omitted": ""}`,
		`{"moves": ["炮二平五", "马8进7"]}` + "\n" + `{"moves": ["c3c4"]}`,
		`{"moves": ["h3e3", "h10g8"]}` + "\n" + `{"moves": ["P7+1"]}`,
	} {
		t.Run(text, func(t *testing.T) { readText(text).expect(t, "h2e2 h9g7 | c3c4") })
	}
	readText(`{"games": `+array+"}").expect(t, "h2e2 h9g7 | c3c4")
	readText(first+"\n"+`{"games": [1, {"a": "b"}]}`).expect(t, "h2e2 h9g7", "is no game")
	readText(`{"moves": ["h2e2", "oops", "h0g2"]}`).expect(t, "h2e2", `"oops" is not a move`)
	readText(indent(array)[:len(indent(array))-10]).expect(t, "h2e2 h9g7", "the JSON is damaged")
}

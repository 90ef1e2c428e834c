package format_test

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	opening  = "h2e2 h9g7 h0g2 i9h9"
	handicap = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/9/1C5C1/9/RN2K2NR w - - 0 1"
	chariots = "4k4/9/9/9/9/7R1/9/9/7R1/3K5 w"
)

func TestListsAsPeoplePasteThem(t *testing.T) {
	for _, text := range []string{
		"1. C2.5 h8+7 2. H2+3 r9.8",
		"1.C2=5 H8+7 2.H2+3 R9=8",
		"1.C2.5H8+72.H2+3R9.8",
		"1. C2=5, H8+7; 2. H2+3, R9=8.",
		"h2e2 h9g7 h0g2 i9h9",
		"\x1b[31m1. h2e2\x1b[0m h9g7 2. h0\x00g2 i9h9",
		"h2→e2 h9→g7 h0→g2 i9→h9",
		`["h2e2", "h9g7", "h0g2", "i9h9"]`,
		"\"1\",\"C2=5\",\"H8+7\"\n\"2\",\"H2+3\",\"R9=8\"",
		"No;Red;Black\n1;C2=5;H8+7\n2;H2+3;R9=8",
		"1. C2=5 ; H8+7\n2. H2+3 ; R9=8",
		"h2e2,h9g7,h0g2,i9h9",
		"h2e2h9g7h0g2i9h9",
		"h3e3 h10g8 h1g3 i10h10",
		"1. H2-E2 1... H9-G7 2. H0-G2 2. ... I9-H9",
		"1 h2e2 2 h9g7 3 h0g2 4 i9h9",
		"1.\nh2e2\nh9g7 2.\nh0g2 i9h9",
		"> 1. h2e2 h9g7\n> 2. h0g2 i9h9",
		"| 1 | C2=5 | H8+7 |\n|---|---|---|\n| 2 | H2+3 | R9=8 |",
		"1. Che2 Hg7 2. Hg2 Rh9",
		"1. Che3 Nhg8 2. Nhg3 Rih10",
		"1.炮二平五马8进72.马二进三车9平8",
		"炮二平五马8进7马二进三车9平8",
		"1、炮二平五，马８进７；2、马二进三，车９平８。",
		"（1）炮二平五　马８进７\n（2）马二进三　车９平８",
		"1) 炮二平五 马 8 进 7\n2) 马二进三 车 9 平 8",
		"第1回合：红：炮二平五 黑：马8进7\n第2回合 红：马二进三 黑：车9平8",
		"1. 砲二平五 馬八進七 2. 傌二進三 車九平八",
		"红方：炮二平五\n黑方：马8进7\n红方：马二进三\n黑方：车9平8",
		"Red: C2.5\nBlack: H8+7\nRed: H2+3\nBlack: R9.8",
		"1. Red: h2e2 Black: h9g7\n2. Red: h0g2 Black: i9h9",
		"1. 炮二平五—马8进7\n2. 马二进三-车9平8",
		"[1] 炮二平五 马8进7\n【2】马二进三 车9平8",
		"①炮二平五 马8进7\n⒉马二进三 车9平8",
		"#1 C2.5 H8+7\n2·H2+3 R9.8",
		"“炮二平五 马8进7 马二进三 车9平8”",
		"['h2e2', 'h9g7', 'h0g2', 'i9h9']",
		"[\n \"h2e2\",\n \"h9g7\",\n \"h0g2\",\n \"i9h9\"\n]",
		"2023\nh2e2 h9g7 h0g2 i9h9",
		"Moves: 1. C2=5 H8+7 2. H2+3 R9=8",
		"着法：1.炮二平五 马8进7\n2.马二进三 车9平8",
		"炮二平五 马8进7\n1. 炮二平五 马8进7 2. 马二进三 车9平8",
		"1. 炮二平五 马8进7 *\n2. 马二进三* 车9平8",
		"1. 炮二平五 马8进7 2. 马二进三 车9平8\n\n棋谱由某网站生成\nPage 1 of 1\n2024-05-06 printed\n\x1a",
		"1. 炮二平五 马8进7 2. 马二进三 车9平8 1-0\n====\n推荐 炮二平五 的新书\nhttp://example.com/",
		"position startpos moves h2e2 h9g7 h0g2 i9h9\ngo depth 5",
		xiangqi.StartFEN + " moves h2e2 h9g7 h0g2 i9h9",
		"FORMAT WXF\nSTART{ 1. C2.5 h8+7\n2. H2+3 r9.8 }END",
		`[Event "a"][Red "b"] 1. h2e2 h9g7 2. h0g2 i9h9 *`,
	} {
		t.Run(text, func(t *testing.T) { readText(text).expect(t, opening) })
	}
}

func TestCommentsAndVariations(t *testing.T) {
	for text, want := range map[string]string{
		"{a} 1. h2e2 {b\r\n\r\nc} h9g7 ; d\n% escaped\n2. h0g2 * {e}":           "{a} h2e2 {b\n\nc} h9g7 {d} h0g2 {e}",
		"1. h2e2! h9g7 $2 $14 2. h0g2?!":                                        "h2e2! h9g7?$14 h0g2?!",
		"1. 炮二平五 马8进7\n卒7进1 也可以\n2. 马二进三":                                       "h2e2 h9g7 {卒7进1 也可以} h0g2",
		"1. h2e2 // c3c4 is quieter":                                            "h2e2 {c3c4 is quieter}",
		"1. h2e2 ; c3c4 is quieter":                                             "h2e2 {c3c4 is quieter}",
		chariots + " 红先胜":                                                       "{红先胜}",
		"1. C2.5 H8+7 !!2. H2+3 /* a\nb */ R9.8":                                "h2e2 h9g7 h0g2!! {a\nb} i9h9",
		"1. h2e2 ({or} 1. c3c4 (1. g0e2) g6g5 (1... b7c7)) (1. b0c2) 1... h9g7": "h2e2 ({or} c3c4 g6g5 (b7c7)) (g0e2) (b0c2) h9g7",
		"1. 炮二平五（好棋） 马8进7 (0:12)\n红方可改走兵三进一。\n2. 马二进三 将军 车9平8\n红胜":                "h2e2 {好棋} h9g7 {0:12\n红方可改走兵三进一。} h0g2 {将军} i9h9 {红胜}",
		"1. 炮二平五 马8进7\n炮二平五是最常见的开局\n红方: 稳健\n2. 马二进三":                              "h2e2 h9g7 {炮二平五是最常见的开局\n红方: 稳健} h0g2",
		"[Event \"a\"]\n1. h2e2 {quoted:\n[Event \"b\"]\n1. c3c4} h9g7":           "h2e2 {quoted:\n[Event \"b\"]\n1. c3c4} h9g7",
		"[Event \"a\"]\n1. h2e2 {see\nSTART{ and [DhtmlXQ_title]} h9g7":           "h2e2 {see\nSTART{ and [DhtmlXQ_title]} h9g7",
		"[FEN \"" + chariots + "\"]\n1. 车二平三 (1. 车二平一 将5平6 2. 车一退四) 将5平6 2. 车三进八": "h1g1 (h4i4 e9f9 i4i0) e9f9 g1g9",
	} {
		t.Run(text, func(t *testing.T) { readText(text).expect(t, want) })
	}
}

func TestDamageIsReportedAndTheRestKept(t *testing.T) {
	for _, c := range []struct {
		text, want string
		phrases    []string
	}{
		{"[Format \"ICCS\"]\n\n1. b2e2 h7e7 2. e2e7 g9e7", "b2e2 h7e7", []string{"game 1, line 3, move 2 (red, ply 3): e2e7 is illegal"}},
		{"1. h2e2 h9g7 2. h0h5 (2. h0g2) i9h9 (2... c6c5)", "h2e2 h9g7 h0g2", []string{"3 moves are left out", "a variation now continues"}},
		{"1. h2e2 (1. c3c4 c6c4 2. h0g2) h9g7", "h2e2 (c3c4) h9g7", []string{"move 1 (black, ply 2) of a variation: c6c4 is illegal"}},
		{"[FEN \"4k4/9/9/9/9/9/9/9/9/R2K5 b - - 0 7\"]\n7... e9e8 8. a0b1", "e9e8", []string{"move 8 (red, ply 2): a0b1 is illegal"}},
		{"1. 炮二平五 马8进 2. 马二进三 车9平8", "h2e2 {马8进}", []string{`ply 2): "马8进" is not a move`}},
		{"炮二平五\n马8迸7\n马二进三", "h2e2 {马8迸7}", []string{`line 2, move 1 (black, ply 2): "马8迸7" is not a move`}},
		{"1. C2=5 oops 2. H2+3 R9=8", "h2e2 {oops}", []string{`"oops" is not a move`}},
		{"1. C2=5 H8+7 2. oops", "h2e2 h9g7 {oops}", []string{`"oops" is not a move`}},
		{"C2=5\noops\nH2+3", "h2e2 {oops} b9c7", []string{`"oops" is not a move`}},
		{"1. C2=5 2. H2+3 R9+1 3. P7+1", "h2e2 b9c7 a0a1 g6g5", []string{"number 2 does not fit"}},
		{"1. C2=5 H8+7\n3. H2+3 R9=8", opening, []string{"line 2: the move number 3 does not fit"}},
		{"1. 炮二平X 马8进7\n2. 马二进三", "", []string{`error: game 1, line 1, move 1 (red, ply 1): "炮二平X" is not a move`}},
		{"炮二平X\n马8进7", "b0c2", []string{`"炮二平X" is not read as moves`}},
		{chariots + "\n1. 帅六进一 将5进1 2. 车二平三", "d0d1 e9e8", []string{"车二平三 is ambiguous: it could be h1g1 or h4g4"}},
		{"2. H2+3 H8+7", "h0g2 h9g7", []string{"start at number 2, but no position is given"}},
		{"1. Ra2 Ra8", "", []string{`Ra2 is ambiguous: it could be a0a1 or a0a2; add [Format "WinBoard"]`}},
		{"[Event \"a\"]\n1. h2e2 {open h9g7\n\n[Event \"b\"]\n1. c3c4 {shut}", "h2e2 {open h9g7} | c3c4 {shut}", []string{"line 2: this comment is never closed"}},
		{"[Event \"a\"]\n1. h2e2 (1. c3c4\n[Event \"b\"]\n1. c3c4", "h2e2 (c3c4) | c3c4", []string{"variation is never closed"}},
		{"1. h2e2 h9g7) 2. h0g2", "h2e2 h9g7 h0g2", []string{"ends no variation"}},
		{"[Result \"1-0\"]\n1. h2e2 0-1", "h2e2", []string{"1-0, which is kept, but the moves end with 0-1"}},
		{"[Result \"maybe\"]\n1. h2e2", "h2e2", []string{`"maybe" is not understood`}},
		{"[FEN \"4k4/9\"]\n1. h2e2\n[Event \"b\"]\n1. c3c4", "c3c4", []string{"error: game 1, line 1"}},
		{"[FEN \"4k4/9/9/9/9/9/9/9/9/R8 w\"]\n1. a0a1", "", []string{"the red general is missing"}},
		{"4k4/9/9/9/9/9/9/c8/9/R2B1K3 r - - 0 1", "", []string{"red elephant stands on d0"}},
		{"[Variant \"janggi\"]\n1. a3a4", "", []string{"janggi, not xiangqi"}},
		{"1... 马8进7 2. 炮二平五", "h9g7 h2e2", []string{"the moves start with black"}},
		{chariots + "\ne9e8 h1g1", "e9e8 h1g1", []string{"the moves start with black"}},
		{"Dear club,\nthe meeting is at 7.", "", []string{"no game found"}},
		{"", "", []string{"the input is empty"}},
		{"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x00\x08", "", []string{"neither text nor XQF"}},
		{"PK\x03\x04", "", []string{"unpack it first"}},
	} {
		t.Run(c.text, func(t *testing.T) { readText(c.text).expect(t, c.want, c.phrases...) })
	}
}

func TestWhereOneGameEndsAndTheNextBegins(t *testing.T) {
	for text, want := range map[string]string{
		"1. h2e2 h9g7\n\nSecond game\n1. c3c4 g6g5":                     "h2e2 h9g7 | c3c4 g6g5",
		"h2e2 h9g7 1-0 c3c4 0-1":                                        "h2e2 h9g7 | c3c4",
		"[Event \"a\"]\n1. h2e2\n[Event \"b\"]\n1. c3c4":                "h2e2 | c3c4",
		"[Event \"a\"]\n*\n[Red \"b\"]\n1. c3c4":                        " | c3c4",
		"[Event \"a\"]\n[Date \"1\"]\n[Date \"2\"]\n1. c3c4":            "c3c4",
		"红方: 甲\n1. 炮二平五\n红方: 乙\n1. 兵七进一":                                "h2e2 | c3c4",
		"红方: 甲\n1. 炮二平五\n红方: 乙\n说明\n1. 兵七进一":                            "h2e2 | {说明} c3c4",
		chariots + "\n" + handicap + " moves b2e2\n" + chariots:         " | b2e2 | ",
		"FORMAT WXF\nSTART{\n}END\nFORMAT WXF\nSTART{\n1. C2.5\n}END\n": " | h2e2",
	} {
		t.Run(text, func(t *testing.T) { readText(text).expect(t, want) })
	}
}

func TestHeaders(t *testing.T) {
	for _, text := range []string{
		"[Red \"a \\\"b\\\"\"]\n[Black \"c\"]\n[Result \"0-1\"]\n1. h2e2",
		"[white \"a \"b\"\"]\n[BLACK c]\n1. h2e2 0–1",
		"[ Red  \"a \"b\"\" ]\n[Black “c”]\n[Result \"黑勝\"]\n1. h2e2",
		"红方：a \"b\"\n布局: 中炮进三兵\n黑方 : c\n结果: 红先负\n1. 炮二平五",
		"1. 炮二平五\n结果: 黑方胜\n紅方: a \"b\"\nBlack: c",
		"红方：a \"b\"　黑方：c 结果：黑胜\n1. 炮二平五",
		"【红方】a \"b\"\n【黑方】 c\n【结果】黑胜\n1. 炮二平五",
		"RED a \"b\" ; 1200 ;;\nBLACK\tc;;;\nRESULT 0-1\nSTART{\n1. C2.5 }END",
	} {
		t.Run(text, func(t *testing.T) {
			o := readText(text)
			o.expect(t, "h2e2")
			if game := o.games[0]; game.Tags.Get("Red") != `a "b"` || game.Tags.Get("Black") != "c" || game.Result != xiangqi.BlackWins {
				t.Errorf("the header is %q, %s", game.Tags, game.Result)
			}
		})
	}
}

func TestResultsAreReadInEitherScript(t *testing.T) {
	for want, spellings := range map[xiangqi.Result]string{
		xiangqi.RedWins:   "红胜,紅勝,紅方勝,黑負,黒負,先勝,红胜（超时）,Red wins.,2:0",
		xiangqi.BlackWins: "黑胜,黒勝,後勝,红负,紅負,紅先負,Black won!,0 - 2",
		xiangqi.Draw:      "和棋,紅先和,引分,½-½,1⁄2-1⁄2,Drawn,1:1",
		xiangqi.Ongoing:   "未知,*,0-0",
	} {
		for spelling := range strings.SplitSeq(spellings, ",") {
			o := readText("[Result \"" + spelling + "\"]\n1. h2e2")
			if got := o.games[0].Result; got != want || len(o.messages) > 0 {
				t.Errorf("%s reads as %s with %q, want %s", spelling, got, o.messages, want)
			}
		}
	}
}

func TestTheFENTagNeedsNoSetUp(t *testing.T) {
	readText("[FEN \""+handicap+"\"]\n[Format \"ICCS\"]\n\n1. b2e2 h7e7 2. e2e7 g9e7").expect(t, "b2e2 h7e7 e2e7 g9e7")
}

func TestBlackMayStartAfterAPlainNumber(t *testing.T) {
	fen := "[FEN \"" + strings.Replace(oneHorse, " w ", " b ", 1) + "\"]\n"
	for _, moves := range []string{"1. 马8进7 2. 炮二平五 车9平8", "1. 马8进7 炮二平五 2. 车9平8", "1. …… 马8进7 2. 炮二平五 车9平8"} {
		readText(fen+moves).expect(t, "h9g7 h2e2 i9h9")
	}
}

func TestARecordPlaysOnPastAVerdict(t *testing.T) {
	moves := strings.Repeat("h0g2 h9g7 g2h0 g7h9 ", 40) + "h2e2"
	o := readText(moves + " 0-1")
	o.expect(t, moves)
	if o.games[0].Result != xiangqi.BlackWins {
		t.Errorf("the result is %s", o.games[0].Result)
	}
}

func TestLimitsRefuseOneGameOnly(t *testing.T) {
	const next = "\n[Event \"next\"]\n1. c3c4"
	readText(strings.Repeat("h0g2 h9g7 g2h0 g7h9\n", 125_001)+next).expect(t, "c3c4", "limit of 500000 moves")
	readText("1. h2e2 "+strings.Repeat("(1. c3c4 ", 1001)+next).expect(t, "c3c4", "nest deeper than the limit of 1000")
	readText("[Event \"a\"]\n"+strings.Repeat("[Note \"b\"]\n", 1000)+"1. h2e2"+next).expect(t, "c3c4", "limit of 1000 tags")
	readText(strings.Repeat("a", 33<<20)).expect(t, "", "line 1 is longer than the limit of 32 MiB")
}

func TestWarningsPastTheLimitStillCountTheirLostMoves(t *testing.T) {
	o := readText("1. h2e2 " + strings.Repeat("(1. a0a9) ", 150))
	if len(o.messages) != 101 || o.games[0].Omitted != 150 {
		t.Fatalf("there are %d warnings, and %d moves are left out", len(o.messages), o.games[0].Omitted)
	}
	if last := o.messages[100]; !strings.HasSuffix(last, "further problems are not listed; 50 moves are left out") {
		t.Errorf("the last warning is %q", last)
	}
}

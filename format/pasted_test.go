package format_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const blackToMove = "3k5/9/9/9/9/9/9/9/R8/4K4 b - - 0 7"

// expectStarts checks the position of each game.
func (o outcome) expectStarts(t *testing.T, fens ...string) {
	t.Helper()
	var got []string
	for _, game := range o.games {
		got = append(got, game.Start.FEN())
	}
	if fmt.Sprintf("%q", got) != fmt.Sprintf("%q", fens) {
		t.Errorf("the games start from %q, want %q", got, fens)
	}
}

func TestAFENIsFoundWhereverItStands(t *testing.T) {
	spaced := func(space string) string { return strings.ReplaceAll(blackToMove, " ", space) }
	for _, line := range []string{
		"开局 Fen 串：" + blackToMove,
		"开局: " + blackToMove,
		"Start position: " + blackToMove,
		"Thế cờ (" + blackToMove + ")",
		"第1局 " + blackToMove,
		"初始局面:\n" + blackToMove,
		"{" + blackToMove + "}",
		"a study|" + blackToMove + "|",
		`7,"` + blackToMove + `",`,
		"https://a.test/#/" + spaced("%20"),
		spaced("_"),
		"https://a.test/#/" + spaced("%20") + "\nFEN: " + blackToMove,
		blackToMove + "\nhttps://a.test/#/" + spaced("%20"),
		"例1.单车1 (" + blackToMove + ")",
		"see www.a.test/query/?" + spaced("%20"),
		"https://a.test/analysis/xiangqi?fen=" + spaced("_") + "&side=red",
		"https://a.test/editor?side=red&fen=" + url.QueryEscape(blackToMove),
	} {
		t.Run(line, func(t *testing.T) {
			readText(line).expectStarts(t, blackToMove)
			o := readText("A title\n" + line + "\n7. ... 将4进1\n8. 车九平六")
			o.expect(t, "d9d8 a1d1")
			o.expectStarts(t, blackToMove)
		})
	}
	readText("https://a.test/#/"+spaced("%20")+"%20moves%20d9d8a1d1").expect(t, "d9d8 a1d1")
	readText("https://a.test/a/b/c/d/e/f/g\n1. h2e2 {"+blackToMove+"} h9g7").expect(t, "h2e2 {"+blackToMove+"} h9g7")
	readText("Start: 3k5/9/9/9/9/9/9/R8/4K4 w\n1. h2e2").expect(t, "", "error: game 1, line 1")
}

func TestAMentionedFENIsTheStartIfTheMovesFitIt(t *testing.T) {
	for _, layout := range []string{
		"{FEN: %s}",
		"; %s",
		"[Event \"a\"]\n{%s}",
		`[StartPosition "%s"]`,
		`<p><input value="%s"></p>`,
		`<p><a href="https://a.test/#/%s">a board</a></p>`,
		"%% %s",
		"[Event \"a\"]\n%%FEN: %s",
		"<script>\nboard({fen: '%s', size: 9})\n</script>",
	} {
		t.Run(layout, func(t *testing.T) {
			above := fmt.Sprintf(layout, blackToMove) + "\n"
			readText(above+"7. ... 将4进1 8. 车九平六").expectStarts(t, blackToMove)
			readText(above+firstRound).expectStarts(t, xiangqi.StartFEN)
		})
	}
	readText(`[FinalFEN "`+handicap+`"] 1. h2e2`).expectStarts(t, xiangqi.StartFEN)
	readText(blackToMove+"\n"+blackToMove).expectStarts(t, blackToMove, blackToMove)
	readText(handicap[:30]+"\n"+handicap[30:]+"\n1. c3c4").expect(t, "c3c4", "line 2")
}

func TestAHiddenFENBelongsToItsOwnGame(t *testing.T) {
	const moves = "7. ... 将4进1 8. 车九平六\n"
	script := `<script>load({"fen":"` + strings.ReplaceAll(blackToMove, "/", `\/`) + `"})</script>`
	readText("<p>"+moves+"</p>"+script).expectStarts(t, blackToMove)
	readText("<p>1. h2e2</p><script>f('"+handicap+"')</script>").expectStarts(t, handicap)

	const game = "[Event \"a\"]\n1. h2e2 *\n"
	readText(game+"% "+handicap+"\n"+game+game).expectStarts(t, xiangqi.StartFEN, handicap, xiangqi.StartFEN)
	readText("1. h2e2\n% "+handicap+"\n1... c6c5").expectStarts(t, xiangqi.StartFEN)
}

func TestListsOfPositions(t *testing.T) {
	for _, layout := range []string{
		"first|%s|d9d8 a1d1\nsecond|%s",
		`["%s", "%s"]`,
		`{"fens": ["%s", "%s"]}`,
		`[{"fen": "%s", "tags": ["mate"]}, {"fen": "%s", "moves": 3}]`,
		"{\n  \"name\": \"a\",\n  \"fens\": [\n    \"%s\",\n    \"%s\"\n  ]\n}",
		`[{"fen": "%s", "type": "a"}, {"fen": "%s"}]`,
		"[\n  {\"fen\": \"%s\", \"moves\": \"d9d8 a1d1\"},\n  {\"position\": \"%s\"}\n]",
		"{\"puzzles\": [\n  {\"start\": \"%s\", \"moves\": [\"d9d8\"]},\n  {\"fen\": \"%s\"}\n]}",
	} {
		t.Run(layout, func(t *testing.T) {
			o := readText(fmt.Sprintf(layout, blackToMove, handicap))
			if o.expectStarts(t, blackToMove, handicap); len(o.messages) > 0 {
				t.Errorf("the messages are %q", o.messages)
			}
		})
	}
	o := readText("单车|" + blackToMove + "|d9d8 a1d1")
	if o.expect(t, "d9d8 a1d1"); o.games[0].Tags.Get("Title") != "单车" {
		t.Errorf("the tags are %q", o.games[0].Tags)
	}
}

const drawnBoard = `　１　２　３　４　５　６　７　８　９
 ┌─┬─┬[将]┬─┬─┬─┬─┐
 │　│　│　│＼│／│　│　│　│
 ├─┼─┼─┼─※─┼─┼─┼─┤
 │　│　│　│／│＼│　│　│　│
 ├─╬─┼─┼─┼─┼─┼─╬─┤
 │　│　│　│　│　│　│　│　│
 ╠─┼─╬─┼─╬─┼─╬─┼─╣
 │　│　│　│　│　│　│　│　│
 ├─┴─┴─┴─┴─┴─┴─┴─┤
 │　　楚　河　　　　汉　界　　　│
 ├─┬─┬─┬─┬─┬─┬─┬─┤
 │　│　│　│　│　│　│　│　│
 ╠─┼─╬─┼─╬─┼─╬─┼─╣
 │　│　│　│　│　│　│　│　│
 ├─╬─┼─┼─┼─┼─┼─╬─┤
 │　│　│　│＼│／│　│　│　│
(车)┼─┼─┼─※─┼─┼─┼─┤
 │　│　│　│／│＼│　│　│　│
 └─┴─┴─┴(帅)┴─┴─┴─┘
　九　八　七　六　五　四　三　二　一
`

func TestADrawnBoardIsReadOrRefused(t *testing.T) {
	const placement = "3k5/9/9/9/9/9/9/9/R8/4K4"
	const moves = "\n1. 车九平八 将4进1\n"
	letters := ". . . k . . . . .\n" + strings.Repeat(". . . . . . . . .\n", 7) + "R . . . . . . . .\n. . . . K . . . .\n"
	upsideDown := "....K....\n........R\n" + strings.Repeat(".........\n", 7) + ".....k...\n"
	half := len(letters) / 2
	withRiver := strings.ReplaceAll(letters[:half]+"the river\n"+letters[half:], ".", "□")
	for _, board := range []string{"标题: a\n初始局面:\n" + drawnBoard, drawnBoard, letters, upsideDown, withRiver} {
		o := readText(board + moves + board + "\n1. …… 将4进1")
		o.expect(t, "a1b1 d9d8 | d9d8")
		o.expectStarts(t, placement+" w - - 0 1", placement+" b - - 0 1")
	}

	noSides := strings.NewReplacer("[", "", "]", "", "(", "", ")", "").Replace(drawnBoard)
	readText(noSides+firstRound).expect(t, "", "error: game 1, line 1: the starting position is a drawing that cannot be read")
	readText(strings.ReplaceAll(letters, ".", " ")+firstRound).expect(t, "", "error: game 1, line 1: the starting position is a drawing")
	readText(noSides+"FEN: "+placement+moves).expect(t, "a1b1 d9d8")
	readText(firstRound+drawnBoard+secondRound).expect(t, opening)
}

func TestABoardDrawnInVietnameseLetters(t *testing.T) {
	const empty = ". . . . . . . . .\n"
	board := "x m t s tg s t m x\n" + empty + ". p . . . . . p .\nb . b . b . b . b\n" + empty +
		empty + "B . B . B . B . B\n. P . . . . . P .\n" + empty + "X . T S Tg S T M X\n"
	o := readText(board + "1. P2-5 M8.7")
	o.expect(t, "h2e2 h9g7")
	o.expectStarts(t, "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/R1BAKABNR w - - 0 1")

	noGenerals := strings.NewReplacer("Tg", "T", "tg", "t").Replace(board)
	readText(noGenerals+"1. P2-5").expect(t, "", "the starting position is a drawing that cannot be read")
	readText(strings.ToUpper(board)+"1. P2-5").expect(t, "", "error: game 1")
}

func TestPlayersAndResultsInWords(t *testing.T) {
	const moves = firstRound + secondRound
	for text, want := range map[string]string{
		"甲队 棋一（先胜）乙队 棋二\n（某日弈于某地）\n" + moves:                                           "甲队 棋一|乙队 棋二|1-0",
		"第3局 棋一 先負 棋二\n" + moves:                                                       "棋一|棋二|0-1",
		"棋一红先和棋二\n日期: 2020\n" + moves:                                                  "棋一|棋二|1/2-1/2",
		"Alpha One vs Beta Two 0-1\n" + moves:                                          "Alpha One|Beta Two|0-1",
		"Alpha vs. Beta\n" + moves + "Red won by resignation.":                         "Alpha|Beta|1-0",
		"Kỳ Một (Tiên thắng) Kỳ Hai\n" + moves:                                         "Kỳ Một|Kỳ Hai|1-0",
		"Trắng: Kỳ Một\nĐen: Kỳ Hai\nKết quả: Đen thắng\n" + moves:                     "Kỳ Một|Kỳ Hai|0-1",
		"先手：甲\n後手：乙\n結果：紅勝ち\n" + moves:                                                 "甲|乙|1-0",
		"Punane: a\nMust: b\n" + moves + "Must võitis":                                 "a|b|0-1",
		moves + "黑胜\n\n棋谱由某网站生成":                                                       "||0-1",
		moves + "至此，红方认负。":                                                             "||0-1",
		firstRound + "2. 马二进三（和）":                                                      "||1/2-1/2",
		firstRound + "2. 马二进三 Đỏ thắng":                                                "||1-0",
		"结果: 和棋\n" + moves + "红胜":                                                      "||1/2-1/2",
		moves + "如改走卒7进1，红胜。":                                                          "||*",
		moves + "{红胜}":                                                                 "||*",
		"中炮 胜 屏风马\n" + moves:                                                           "||*",
		"How red wins the centre\n" + moves:                                            "||*",
		"某年某杯赛 棋一 先胜 棋二（2020年5月1日弈于某地）\n" + moves:                                      "棋一|棋二|1-0",
		"【棋一 先胜 棋二】\n" + moves:                                                         "棋一|棋二|1-0",
		"# 棋一VS棋二\n" + moves:                                                           "棋一|棋二|*",
		"标题: 棋一 先负 棋二\n" + moves:                                                       "棋一|棋二|0-1",
		"棋一（后胜）棋二\n" + moves:                                                           "棋二|棋一|0-1",
		"棋一（黑）对 棋二（红）\n" + moves:                                                       "棋二|棋一|*",
		"Alpha (Black) vs Beta (Red) 1-0\n" + moves:                                    "Beta|Alpha|1-0",
		"Kỳ Hòa Một vs Kỳ Thắng\n" + moves:                                             "Kỳ Hòa Một|Kỳ Thắng|*",
		"Mã Một hậu thua Kỳ Hai\n" + moves:                                             "Kỳ Hai|Mã Một|1-0",
		"Red: a, Black: b, Result: 0-1\n" + moves:                                      "a|b|0-1",
		"Đi tiên: a - Đi hậu: b\n" + moves + "Đen nhận thua.":                          "a|b|1-0",
		"<table><tr><td>红方<td>棋一<tr><td>黑方<td>棋二<tr><td>结果<td>和棋</table><pre>" + moves: "棋一|棋二|1/2-1/2",
		moves + "至此黑方认负。以下如卒7进1，黑胜。":                                                   "||1-0",
		moves + "黑如补士则丢车，黑方认负。":                                                        "||1-0",
		"Alpha – Beta 0:1\n" + moves:                                                   "Alpha|Beta|0-1",
		"Alpha vs Beta, Club Cup 2019\n" + moves:                                       "Alpha|Beta|*",
		"甲 対 乙\n" + strings.Repeat("介绍。\n", 20) + moves:                                "甲|乙|*",
		firstRound + "2. 马二进三，红胜。":                                                     "||1-0",
		moves + "黑：应该补士。":                                                              "||*",
		moves + "双方握手言和":                                                               "||1/2-1/2",
		moves + "Black wins on time":                                                   "||0-1",
		moves + "まで4手で後手の勝ち":                                                           "||0-1",
		moves + "如红方贪吃，黑胜。":                                                            "||*",
		"车兵 胜 单缺士\n" + moves:                                                           "||*",
		"How to draw Xiangqi games\n" + moves:                                          "||*",
		chariots + "\n前车平三\n红胜":                                                        "||*",
	} {
		t.Run(text, func(t *testing.T) {
			o := readText(text)
			if len(o.games) != 1 || len(o.messages) > 0 {
				t.Fatalf("read %s, with %q", o.trees(), o.messages)
			}
			game := o.games[0]
			if got := game.Tags.Get("Red") + "|" + game.Tags.Get("Black") + "|" + string(game.Result); got != want {
				t.Errorf("read %s, want %s", got, want)
			}
		})
	}

	o := readText("棋一（先胜）棋二\n" + moves + "\n棋三（先负）棋四\n" + moves)
	o.expect(t, opening+" | "+opening)
	if game := o.games[1]; game.Tags.Get("Red") != "棋三" || game.Result != xiangqi.BlackWins {
		t.Errorf("the second header is %q, %s", game.Tags, game.Result)
	}
}

func TestSavedPages(t *testing.T) {
	for _, text := range []string{
		"<!DOCTYPE html>\n<title>1. c3c4</title><style>p { a: b }</style>\n<script>\nplay('1. c3c4')\n</script>" +
			"<p>1.&nbsp;<b>C2</b>=5\nH8+7<br>2. H2+3 <!-- R1+1 --> R9=8</p>",
		"<table>\n<tr>\n<td>1.</td>\n<td>炮二平五</td><td>马8进7</td></tr><tr><td>2.<td>马二进三<td>车9平8</table>",
		"1. 炮二平五 马8进7<br/>2. 马二进三 车9平8<br/>",
		"<b>1. C2=5 H8+7</b>\n<b>2. H2+3 R9=8</b>",
		"<html><pre>\n[Red &quot;a&quot;]\n\n1. h2e2 h9g7\n2. h0g2 i9h9 *</pre>",
		"<div><textarea>FORMAT WXF\nSTART{\n1. C2.5 H8+7 2. H2+3 R9.8 }END</textarea></div>",
	} {
		t.Run(text, func(t *testing.T) { readText(text).expect(t, opening) })
	}
	page := "<html>\n<p>" + firstRound + "<p>好。\n<p>2. 马二进四"
	readBytes(encode(t, page, simplifiedchinese.GBK)).expect(t, "h2e2 h9g7 {好。}", "line 4, move 2")
	readText("1. h2e2 {a<br>b} h9g7").expect(t, "h2e2 {a<br>b} h9g7")
}

func TestDocumentsAreRefusedByName(t *testing.T) {
	var docx bytes.Buffer
	archive := zip.NewWriter(&docx)
	if _, err := archive.Create("[Content_Types].xml"); err != nil || archive.Close() != nil {
		t.Fatal("cannot make the archive")
	}
	for text, name := range map[string]string{
		`{\rtf1\ansi 1. h2e2\par}`:         "RTF",
		"\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1": "Word/Office",
		docx.String():                      "Word/Office",
		"%PDF-1.7\n1. h2e2":                "PDF",
	} {
		readText(text).expect(t, "", "this "+name+" document cannot be read, so save it as plain text")
	}
}

func TestEscapesFromWebPages(t *testing.T) {
	readText(fields("movelist", "7747", "comment1", `C8\u003D5\u003f \u0026lt;`)).expect(t, "h2e2 {C8=5? &lt;}")

	game := readText(`1. h2e2 {&nbsp;a&nbsp;b \u003F}`).games[0]
	for target, want := range map[format.Format]string{format.XQF: `h2e2 {a b \u003F}`, format.DhtmlXQ: tree(game)} {
		data, _ := write(t, format.WriteOptions{Format: target}, game)
		readBytes(data).expect(t, want)
	}
}

func TestAnyStandardEncodingCanBeNamed(t *testing.T) {
	const moves = "\n1. h2e2"
	for _, c := range []struct {
		name, red string
		data      []byte
	}{
		// This encoding has the tone as a character of its own.
		{"Windows-1258", "Kỳ Một", encode(t, "Đo\u0309: Ky\u0300 Mô\u0323t"+moves, charmap.Windows1258)},
		{"cp1257", "Šõber", encode(t, "Punane: Šõber"+moves, charmap.Windows1257)},
		{"euc-kr", "장기", encode(t, "Red: 장기"+moves, korean.EUCKR)},
		{"iso-2022-jp", "あか", encode(t, "紅方：あか"+moves, japanese.ISO2022JP)},
		{"utf-16be", "棋", encode(t, "Red: 棋"+moves, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM))},
		{"sjis", "あか", encode(t, "紅方：あか"+moves, japanese.ShiftJIS)},
	} {
		encoding, err := format.ParseEncoding(c.name)
		if err != nil {
			t.Fatal(err)
		}
		o := readAll(c.data, format.ReadOptions{Encoding: encoding})
		if o.expect(t, "h2e2"); o.games[0].Tags.Get("Red") != c.red {
			t.Errorf("in %s the tags are %q", c.name, o.games[0].Tags)
		}
	}
	if _, err := format.ParseEncoding("morse"); err == nil {
		t.Error("an unknown encoding is accepted")
	}
}

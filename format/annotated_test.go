package format_test

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	firstRound  = "1. 炮二平五 马8进7\n"
	secondRound = "2. 马二进三 车9平8\n"
)

// between is the opening, with a comment between its two rounds.
func between(comment string) string { return "h2e2 h9g7 {" + comment + "} h0g2 i9h9" }

func TestAnUnmarkedCommentMayHoldAnything(t *testing.T) {
	for _, comment := range []string{
		"兵三进一也可。",
		"兵三进一",
		"另有变化：\n兵七进一，卒7进1，马八进七，双方平稳。",
		"有两种走法：\n（1）兵七进一，卒7进1。\n（2）兵三进一，卒3进1。",
		"①兵七进一 卒7进1\n②兵三进一 卒3进1",
		"如改走：\n2. 兵三进一 卒3进1\n3. 马八进九 象7进5\n红优。",
		"也有人这样开局：\n1. 兵七进一 卒7进1\n较为平稳。",
		"马二进三。",
		"另有：\n2. 马二进三 卒7进1 3. 车一平二 车9平8\n红优。",
		"2. 兵三进一 卒3进1 3. 马八进九 也是常见的走法。",
		"1.兵七进一，卒7进1，马八进七。\n2.兵三进一，红优。",
		"出子，看住中卒。",
		"稳健（如炮8平5，\n则成顺炮）。",
		"红胜",
		"局面：均势",
		"FEN: " + chariots,
		"比分暂为 1-0",
	} {
		t.Run(comment, func(t *testing.T) {
			for _, gap := range []string{"", "\n"} {
				o := readText(firstRound + gap + comment + "\n" + gap + secondRound)
				if o.expect(t, between(comment)); o.games[0].Result != xiangqi.Ongoing {
					t.Errorf("the result is %s", o.games[0].Result)
				}
			}
		})
	}
}

func TestAnnotatedLayouts(t *testing.T) {
	for text, want := range map[string]string{
		"1. 炮二平五 …………\n\n马8进7最常见。\n\n1. ………… 炮8平5\n2. 马二进三":                 "h2e2 {马8进7最常见。} h7e7 h0g2",
		"1. C2=5 ....\nH8+7 is usual.\n1. .... C8=5\n2. H2+3":               "h2e2 {H8+7 is usual.} h7e7 h0g2",
		"1.炮二平五 马8进7 正着。2.马二进三 车9平8 出车，如卒7进1，亦可。3.车一平二":                     "h2e2 h9g7 {正着。} h0g2 i9h9 {出车，如卒7进1，亦可。} i0h0",
		"1. 炮二平五 马8进7 兵三进一，卒3进1，也可。\n" + secondRound:                        between("兵三进一，卒3进1，也可。"),
		"1.炮二平五① 马8进7\n2.马二进三(2) 车9平8\n\n注：①中炮。":                            "h2e2 {①} h9g7 h0g2 {2} i9h9 {注：①中炮。}",
		firstRound + "好。\n" + secondRound + "\n车一平二，卒7进1，红优。\n\nwww.a.test": between("好。") + " {车一平二，卒7进1，红优。}",
		firstRound + secondRound + "车一平二是正着。":                               opening + " {车一平二是正着。}",
		firstRound + secondRound + "1-0\n3. 车一平二，红优":                        opening,
		"**1. 炮二平五 马8进7**\n\n好。\n\n**2. 马二进三 车9平8**":                        between("好。"),
		"1/ P2-5 M8.7\n2/ M2.3 X9-8":                                    opening,
		"1- P2-5 M8.7\n2- M2.3 X9-8":                                    opening,
		"1.炮二平五① 马8进7\n①兵七进一 卒7进1":                                      "h2e2 {①} h9g7 {①兵七进一 卒7进1}",
		blackToMove + "\n1. 将4进1 车九平八\n好。\n2. 将4退1 车八平七":                "d9d8 a1b1 {好。} d8d9 b1c1",
		"本局以 1.炮二平五 马8进7 开局。\n" + firstRound + secondRound:              opening,
		"兵七进一 卒7进1 马八进七\n也是常见的开局。\n" + firstRound + secondRound:         opening,
		"[Red \"a\"]\n" + firstRound + "兵三进一 也可。\n" + secondRound + "*": between("兵三进一 也可。"),
	} {
		t.Run(text, func(t *testing.T) { readText(text).expect(t, want) })
	}
}

func TestRemarksBesideTheMovesLoseNone(t *testing.T) {
	for _, text := range []string{
		"1. 炮二平五 好 马8进7 好\n2. 马二进三 好 车9平8 好",
		"1. 炮二平五 00:05 马8进7 00:03 2. 马二进三 00:10 车9平8 00:04",
		"1. 炮二平五\n马8进7\n2. 马二进三\n车9平8 好棋。",
		"1. 红 炮二平五 黑 马8进7\n2. 红方 马二进三 黑方 车9平8",
		"1.炮二平五 马8进7\n跳马。2.马二进三 车9平8",
		firstRound + "2. 马二进三，车9平8，红优。",
		"炮二平五 好棋 马8进7 马二进三 车9平8",
		"炮二平五将 马8进7\n马二进三 车9平8杀",
		"炮二平五\n马8进7\n马二进三\n车9平8，黑胜。",
		"炮二平五\n马8进7\n好。\n马二进三\n车9平8",
		"炮二平五 马8进7\n跳马。 马二进三 车9平8",
		"炮二平五 马8进7\n着法：马二进三 车9平8",
		"1. 炮二平五\n着法：马8进7\n2. 着法： 马二进三 车9平8",
		"C2=5 H8+7\nMoves: H2+3 R9=8",
		"炮二平五\n马8进7\n马二进三\n车9平8，好棋",
		"C2=5 H8+7\nH2+3 R9=8, good move.",
		firstRound + "跳马。2.\n马二进三 车9平8",
		"1. C2=5 H8+7 good 2.\nH2+3 R9=8",
		"1\n炮二平五\n马8进7\n好。 2\n马二进三\n车9平8",
		"红：C2=5 H8+7\n红：H2+3 R9=8",
		firstRound + secondRound + "图2 " + chariots,
		firstRound + secondRound + "https://a.test/#/" + strings.ReplaceAll(chariots, " ", "%20"),
	} {
		if o := readText(text); len(o.games) != 1 || iccs(o.games[0]) != opening {
			t.Errorf("from %q, read %s", text, o.trees())
		}
	}
}

func TestAMoveThatIsNotPlayedIsKeptAsAComment(t *testing.T) {
	for below, comment := range map[string]string{
		"车一平二，好棋":                "车一平二，好棋",
		"如改走 3.\n车一平二 马2进3":      "如改走 3.\n车一平二 马2进3",
		"红方可走 3.\n车一平二，马2进3，红优。": "红方可走 3.\n车一平二，马2进3，红优。",
		"好。\n红方可走车一平二。\n谢谢观看":    "好。\n红方可走车一平二。",
	} {
		t.Run(below, func(t *testing.T) {
			readText(firstRound+secondRound+below).expect(t, opening+" {"+comment+"}")
		})
	}
}

func TestSupposedMovesBelowTheGameAreNotPlayed(t *testing.T) {
	const more = "\n3. 车一平二 马2进3\n4. 兵七进一"
	for comment, want := range map[string]string{
		"如改走：" + more:                     opening,
		"黑方认负。以下着法为：" + more:              opening,
		"If the game had gone on:" + more: opening,
		"变化：\n2. 兵三进一 卒3进1" + more:        opening,
		"如图形势，着法如下：" + more:               opening + " i0h0 b9c7 c3c4",
		"若求稳可飞相，实战是：" + more:              opening + " i0h0 b9c7 c3c4",
	} {
		if o := readText(firstRound + secondRound + comment); len(o.games) != 1 || iccs(o.games[0]) != want {
			t.Errorf("with %q, read %s", comment, o.trees())
		}
	}
}

// Both second rounds have the right number. Only the third shows which was played.
func TestLegalityChoosesBetweenLinesWithOneNumber(t *testing.T) {
	const horses, soldiers = "2. 马二进三 车9平8", "2. 兵三进一 卒3进1"
	text := firstRound + "甲。\n" + horses + "\n乙。\n" + soldiers + "\n丙。\n"
	for third, want := range map[string]string{
		"3. 车一平二": opening + " i0h0",
		"3. 兵三进一 卒3进1\n4. 兵三平四": "h2e2 h9g7 g3g4 c6c5 g4g5 c5c4 g5f5",
	} {
		if o := readText(text + third); len(o.games) != 1 || iccs(o.games[0]) != want {
			t.Errorf("with %q, read %s", third, o.trees())
		}
	}
}

func TestASlipInAnAnnotatedGameIsReported(t *testing.T) {
	readText(firstRound+"好。\n2. 马二进四 车9平8\n再出车。\n3. 车一平二").
		expect(t, "h2e2 h9g7 {好。}", "line 3, move 2 (red, ply 3): 马二进四 (h0f1) is illegal")
	readText(firstRound+"好。\n3. 车一进一 车9平8").
		expect(t, "h2e2 h9g7 {好。}", `line 2, move 2 (red, ply 3): "好。" is not a move`)
}

func TestAnnotatedGamesFollowEachOther(t *testing.T) {
	game := firstRound + "兵三进一也可。\n" + secondRound + "\n"
	want := between("兵三进一也可。")
	// So many fill several passages.
	const count = 1000
	o := readText(strings.Repeat(game, count))
	if o.trees() != want+strings.Repeat(" | "+want, count-1) || len(o.messages) > 0 {
		t.Errorf("read %d games, with %.3q", len(o.games), o.messages)
	}
}

func TestVariationsBelowTheGame(t *testing.T) {
	const game = "标题: 练习\n \n【主变: 黑胜】\n  1. 炮二平五 马８进７ ①\n  2. 马二进三 车９平８ ③\n \n" +
		"变①接主变第1回合\n{rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b}\n" +
		"  1. ………… 炮８平５\n  2. 马二进三 ②\n车一进一也可。\n  2. ………… 马８进７\n红胜\n\n" +
		"变②接变①第2回合\n  2. 车一进一 马８进７\n\n" +
		"变③接主变第2回合\n  2. ………… 卒７进１\n均势。\n\n棋谱由 http://a.test/ 生成\n"
	const want = "h2e2 h9g7 (h7e7 h0g2 {车一进一也可。} (i0i1 h9g7) h9g7 {红胜}) h0g2 i9h9 (g6g5 {均势。})"
	o := readText(game + game)
	o.expect(t, want+" | "+want)
	if second := o.games[1]; second.Result != xiangqi.BlackWins || second.Tags.Get("Title") != "练习" {
		t.Errorf("the header is %q, %s", second.Tags, second.Result)
	}
	readText(firstRound+"变①接主变第9回合\n9. 兵三进一").expect(t, "h2e2 h9g7", "line 2: variation 1 replaces a move that the game lacks; 1 move")
}

func TestVietnameseIsChosenForTheWholeGame(t *testing.T) {
	// P8.4 is a cannon's advance here, and in WXF a soldier's step sideways.
	const want = "h2e2 h9g7 (h7h3) c3c4"
	for _, text := range []string{
		"1. P2-5 M8.7 (1... P8.4) 2. B7.1",
		"FORMAT WXF\nSTART{\n1. P2-5 m8.7 (1... p8.4) 2. B7.1\n}END",
		"1. Pháo 2 bình 5 Mã 8 tiến 7 (1... P8.4)\n2. Tốt 7 tiến 1",
		"Đỏ: P2-5\nĐen: M8.7 (P8.4)\nĐỏ: B7.1",
	} {
		t.Run(text, func(t *testing.T) { readText(text).expect(t, want) })
	}
	// As WXF, C2.5 would be the central cannon.
	readText("1. M2.3 M8.7 2. X1-2 (2. C8.5)").expect(t, "h0g2 h9g7 i0h0", "C8.5 is illegal")
}

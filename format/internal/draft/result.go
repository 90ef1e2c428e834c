package draft

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// resultWords are spelt as plainResult leaves them. One that names no side is Red's result.
var resultWords = func() map[string]xiangqi.Result {
	words := map[string]xiangqi.Result{}
	add := func(result xiangqi.Result, list string) {
		for word := range strings.FieldsSeq(list) {
			words[word] = result
		}
	}
	add(xiangqi.RedWins, "1-0 1:0 2-0 2:0 w win 胜 胜ち 先胜 后负 thắng tiênthắng hậuthua hậubại")
	add(xiangqi.BlackWins, "0-1 0:1 0-2 0:2 l loss 负 负け 先负 后胜 thua tiênthua tiênbại hậuthắng")
	add(xiangqi.Draw, "1/2-1/2 1/2 1/2:1/2 0.5-0.5 0,5-0,5 1-1 1:1 = d draw drawn drawagreed agreeddraw gamedrawn "+
		"同意和棋 握手言和 和 和局 和棋 红先和 黑先和 先和 后和 平局 正和 双和 议和 議和 言和 引分 引分け 引き分け "+
		"hòa hoà hòacờ hoàcờ cờhòa cờhoà tiênhòa tiênhoà hậuhòa hậuhoà đồngýhòa đồngýhoà viik")
	add(xiangqi.Ongoing, "* ? - 0-0 unknown 未知 未完 未定 不详 多种结果")

	const (
		red   = "red white 红 红先 红棋 赤 先手 đỏ trắng bênđỏ bêntrắng punane punase punased"
		black = "black 黑 黑先 黑后 黑棋 后手 đen bênđen must musta mustad"
		wins  = "win wins won 胜 获胜 獲胜 胜ち の胜ち 胜利 の胜利 thắng võitis võitsid võidab võit"
		loses = "loses lost resigns resigned 负 认负 認负 认输 認輸 停钟认负 遂停钟认负 投子认负 超时负 负け の负け 投了 " +
			"thua xinthua chịuthua nhậnthua đầuhàng kaotas kaotasid alistus alistusid"
	)
	combine := func(result xiangqi.Result, sides, verbs string) {
		for side := range strings.FieldsSeq(sides) {
			for verb := range strings.FieldsSeq(verbs) {
				words[side+verb] = result
			}
		}
	}
	combine(xiangqi.RedWins, red, wins)
	combine(xiangqi.RedWins, black, loses)
	combine(xiangqi.BlackWins, black, wins)
	combine(xiangqi.BlackWins, red, loses)
	return words
}()

var plainResult = strings.NewReplacer(
	" ", "", "方", "", "½", "1/2", "⁄", "/", "紅", "红", "黒", "黑", "勝", "胜", "負", "负", "後", "后", "雙", "双")

// aroundResult matches words that add nothing to a result: "so", "both sides", "on time".
var aroundResult = regexp.MustCompile(`^(?:至此|最[终終后後]|[终終]局|[双雙]方|and |hai bên |まで\d+手で)+| (?:by |on time).*`)

// ParseResult reads a result in figures, or in one of the site's languages.
func ParseResult(text string) (xiangqi.Result, bool) {
	if result, ok := resultWords[text]; ok {
		return result, true
	}
	text = strings.ToLower(halfwidth.String(norm.NFC.String(text)))
	text = plainResult.Replace(aroundResult.ReplaceAllString(text, ""))
	if before, _, found := strings.Cut(text, "("); found {
		text = before // 红胜(超时)
	}
	if result, ok := resultWords[strings.TrimRight(text, ".!")]; ok {
		return result, true
	}
	return xiangqi.Ongoing, false
}

// ParseVerdict is ParseResult for a remark that no label calls a result. It takes
// only spellings that could mean nothing else.
func ParseVerdict(text string) (xiangqi.Result, bool) {
	const longest = 60 // bytes
	if len(text) > longest {
		return xiangqi.Ongoing, false
	}
	text = strings.Trim(halfwidth.String(text), " ()[]【】")
	result, ok := ParseResult(text)
	isWord := strings.ContainsFunc(text, unicode.IsLetter) && (len(text) > len("win") || text[0] >= utf8.RuneSelf)
	isScore := slices.Contains([]string{string(result), "½-½", "1:0", "0:1"}, text)
	return result, ok && result != xiangqi.Ongoing && (isWord || isScore)
}

// ChineseResult returns the usual word for a result.
func ChineseResult(result xiangqi.Result) string {
	return [...]string{"未知", "红胜", "黑胜", "和棋"}[ResultCode(result)]
}

var resultCodes = [...]xiangqi.Result{xiangqi.Ongoing, xiangqi.RedWins, xiangqi.BlackWins, xiangqi.Draw}

// ResultOfCode reads the result byte of XQF and CCBridge files.
func ResultOfCode(code byte) xiangqi.Result {
	if int(code) < len(resultCodes) {
		return resultCodes[code]
	}
	return xiangqi.Ongoing
}

// ResultCode undoes ResultOfCode.
func ResultCode(result xiangqi.Result) byte {
	for code, known := range resultCodes {
		if known == result {
			return byte(code)
		}
	}
	return 0
}

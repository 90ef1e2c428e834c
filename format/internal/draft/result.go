package draft

import (
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var resultWords = func() map[string]xiangqi.Result {
	words := map[string]xiangqi.Result{}
	for result, list := range map[xiangqi.Result]string{
		xiangqi.RedWins:   "1-0 1:0 2-0 2:0 w win redwins redwin redwon whitewins 红胜 红先胜 先胜 黑负 黑先负 黑后负 胜",
		xiangqi.BlackWins: "0-1 0:1 0-2 0:2 l loss blackwins blackwin blackwon 黑胜 黑先胜 黑后胜 后胜 红负 红先负 先负 负",
		xiangqi.Draw:      "1/2-1/2 1/2 1/2:1/2 0.5-0.5 0,5-0,5 1-1 1:1 = d draw drawn 和 和局 和棋 红先和 黑先和 先和 平局 正和 引分",
		xiangqi.Ongoing:   "* ? - 0-0 unknown 未知 未完 未定 不详 多种结果",
	} {
		for word := range strings.FieldsSeq(list) {
			words[word] = result
		}
	}
	return words
}()

var plainResult = strings.NewReplacer(
	" ", "", "方", "", "½", "1/2", "⁄", "/", "紅", "红", "黒", "黑", "勝", "胜", "負", "负", "後", "后")

// ParseResult reads a result in figures, English or Chinese.
func ParseResult(text string) (xiangqi.Result, bool) {
	if result, ok := resultWords[text]; ok {
		return result, true
	}
	text = plainResult.Replace(strings.ToLower(halfwidth.String(text)))
	if before, _, found := strings.Cut(text, "("); found {
		text = before // 红胜(超时)
	}
	if result, ok := resultWords[strings.TrimRight(text, ".!")]; ok {
		return result, true
	}
	return xiangqi.Ongoing, false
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

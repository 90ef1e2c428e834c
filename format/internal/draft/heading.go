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

// A Heading names the players in a line of words, as in 广东 张三（先胜）上海 李四.
type Heading struct {
	Red, Black string
	Result     xiangqi.Result
}

var (
	bracketed = regexp.MustCompile(`[(（【\[]([^()（）【】\[\]]+)[)）】\]]`)
	// Without spaces, only these results cannot be part of a name.
	unspaced = regexp.MustCompile(`[红紅]?先[胜勝负負和]`)
	// In Chinese, "one opening 对 another" is the usual title, so 对 needs a side's name before it.
	unspacedVersus = regexp.MustCompile(`(?i)([\p{Han}）])vs\.?|([红紅黑黒]方?[)）])\s*[对對対]`)
	// movesSecond matches a result that is told of the player who has Black.
	movesSecond = regexp.MustCompile(`(?i)^\s*(?:[后後][胜勝负負和]|hậu)`)

	redLabel   = regexp.MustCompile(`^[红紅]方[\s:：　]*|\s*[(（](?i:[红紅]方?|先|red|đỏ)[)）]$`)
	blackLabel = regexp.MustCompile(`^[黑黒]方[\s:：　]*|\s*[(（](?i:[黑黒]方?|[后後]|black|đen)[)）]$`)
	gameLabel  = regexp.MustCompile(`^(?:.*[赛賽杯][\s　]+)?(?:第\S{1,4}?[局盘盤轮輪][\s　:：]*)?(?:.*[:：])?`)
	dateLabel  = regexp.MustCompile(`[(（][^()（）]*(?:\d[年./-]\d|弈[于於])[^()（）]*[)）]$|, [^,]*\b\d{4}$`)

	versus  = []string{"vs", "vs.", "v.", "versus", "対"}
	joiners = slices.Concat(versus, []string{"对", "對", "-", "–", "—"})
	// givenNames mean "wins" and "draws" in small letters.
	givenNames = []string{"Thắng", "Hòa", "Hoà", "THẮNG", "HÒA", "HOÀ"}
)

// ParseHeading reads two names with a result or "vs" between them, or with a
// result after them.
func ParseHeading(line string) (Heading, bool) {
	const longest = 200 // bytes
	if len(line) > longest {
		return Heading{}, false
	}
	line = dateLabel.ReplaceAllString(unspacedVersus.ReplaceAllString(undecorated(line), "$1$2 vs "), "")
	for _, at := range bracketed.FindAllStringSubmatchIndex(line, -1) {
		if heading, ok := headingAround(line[:at[0]], line[at[2]:at[3]], line[at[1]:]); ok {
			return heading, true
		}
	}
	words := strings.FieldsFunc(line, halfwidth.IsSpace)
	const longestResult = 3 // words
	for length := longestResult; length > 0; length-- {
		for i := 1; i+length <= len(words); i++ {
			verdict := strings.Join(words[i:i+length], " ")
			if _, ok := ParseVerdict(verdict); ok && !slices.Contains(givenNames, verdict) {
				return headingAround(strings.Join(words[:i], " "), verdict, strings.Join(words[i+length:], " "))
			}
		}
	}
	if at := unspaced.FindStringIndex(line); at != nil {
		return headingAround(line[:at[0]], line[at[0]:at[1]], line[at[1]:])
	}
	return headingOfPair(words, versus, xiangqi.Ongoing)
}

// undecorated takes off the marks that set a whole line apart as a title.
func undecorated(line string) string {
	line = strings.Trim(norm.NFC.String(line), "#*=《》 ")
	if strings.HasPrefix(line, "【") && strings.Index(line, "】") == len(line)-len("】") {
		return strings.Trim(line, "【】")
	}
	return line
}

func headingAround(before, verdict, after string) (Heading, bool) {
	result, ok := ParseVerdict(verdict)
	switch {
	case !ok:
		return Heading{}, false
	case halfwidth.Trim(after) == "":
		before = strings.TrimRight(before, " ,，:：")
		return headingOfPair(strings.FieldsFunc(before, halfwidth.IsSpace), joiners, result)
	}
	return newHeading(before, after, result, movesSecond.MatchString(verdict))
}

func headingOfPair(words, joiners []string, result xiangqi.Result) (Heading, bool) {
	at := slices.IndexFunc(words, func(word string) bool { return slices.Contains(joiners, strings.ToLower(word)) })
	if at < 0 {
		return Heading{}, false
	}
	return newHeading(strings.Join(words[:at], " "), strings.Join(words[at+1:], " "), result, false)
}

// newHeading gives Red to the first name, unless the words say otherwise.
func newHeading(first, second string, result xiangqi.Result, blackFirst bool) (Heading, bool) {
	red, black := halfwidth.Trim(gameLabel.ReplaceAllString(first, "")), halfwidth.Trim(second)
	if blackFirst || blackLabel.MatchString(red) || redLabel.MatchString(black) {
		red, black = black, red
	}
	red = strings.Trim(redLabel.ReplaceAllString(red, ""), " -–—")
	black = strings.Trim(blackLabel.ReplaceAllString(black, ""), " -–—")
	return Heading{red, black, result}, IsName(red) && IsName(black)
}

// openingWords and pieceWords show that a title sets two openings or endings against each other.
var openingWords = []string{"炮", "砲", "屏风", "屏風", "反宫", "反宮", "cannon", "horse", "chariot", "defen", "pháo", "phong mã", "cung mã", "đề mã"}

const pieceWords = "单單双雙高低底全缺一二三车車马馬兵卒士仕象相将將"

// IsName tells a player, perhaps with a team, from part of a sentence.
func IsName(text string) bool {
	const mostCharacters, mostWords = 40, 6
	words := strings.Fields(text)
	switch lower := strings.ToLower(text); {
	case !strings.ContainsFunc(text, unicode.IsLetter), utf8.RuneCountInString(text) > mostCharacters, len(words) > mostWords:
		return false
	case len(words) > 1 && (startsSmall(words[0]) || startsSmall(words[len(words)-1])):
		return false
	case strings.Trim(text, pieceWords) == "", slices.ContainsFunc(openingWords, func(word string) bool { return strings.Contains(lower, word) }):
		return false
	}
	return !strings.ContainsAny(text, "，。！？；：!?;:")
}

func startsSmall(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLower(first)
}

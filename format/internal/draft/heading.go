package draft

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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
	unspaced  = regexp.MustCompile(`[红紅]?先[胜勝负負和]`)
	sideLabel = regexp.MustCompile(`^[红紅黑黒]方[\s:：　]*|\s*[(（](?i:[红紅黑黒]方?|先|red|black|đỏ|đen)[)）]$`)
	versus    = []string{"vs", "vs.", "v.", "versus", "对", "對", "対"}
	dashes    = []string{"-", "–", "—"}
)

// ParseHeading reads two names with a result or "vs" between them, or with a
// result after them. The result is Red's.
func ParseHeading(line string) (Heading, bool) {
	const longest = 200 // bytes
	if len(line) > longest {
		return Heading{}, false
	}
	for _, at := range bracketed.FindAllStringSubmatchIndex(line, -1) {
		if result, ok := ParseVerdict(line[at[2]:at[3]]); ok {
			if heading, ok := headingAround(line[:at[0]], result, line[at[1]:]); ok {
				return heading, true
			}
		}
	}
	words := strings.FieldsFunc(line, halfwidth.IsSpace)
	const longestResult = 3 // words
	for length := longestResult; length > 0; length-- {
		for i := 1; i+length <= len(words); i++ {
			if result, ok := ParseVerdict(strings.Join(words[i:i+length], " ")); ok {
				return headingAround(strings.Join(words[:i], " "), result, strings.Join(words[i+length:], " "))
			}
		}
	}
	if at := unspaced.FindStringIndex(line); at != nil {
		result, _ := ParseResult(line[at[0]:at[1]])
		return headingAround(line[:at[0]], result, line[at[1]:])
	}
	// In Chinese, "one opening 对 another" is the usual title.
	return headingOfPair(words, versus[:4], xiangqi.Ongoing)
}

func headingAround(before string, result xiangqi.Result, after string) (Heading, bool) {
	if halfwidth.Trim(after) == "" {
		before = strings.TrimRight(before, " ,，:：")
		return headingOfPair(strings.FieldsFunc(before, halfwidth.IsSpace), slices.Concat(versus, dashes), result)
	}
	return newHeading(before, result, after)
}

func headingOfPair(words, joiners []string, result xiangqi.Result) (Heading, bool) {
	at := slices.IndexFunc(words, func(word string) bool { return slices.Contains(joiners, strings.ToLower(word)) })
	if at < 0 {
		return Heading{}, false
	}
	return newHeading(strings.Join(words[:at], " "), result, strings.Join(words[at+1:], " "))
}

var gameLabel = regexp.MustCompile(`^(?:第\S{1,4}?[局盘盤轮輪][\s　:：]*|.*[:：])`)

func newHeading(red string, result xiangqi.Result, black string) (Heading, bool) {
	plainName := func(name string) string {
		return strings.Trim(sideLabel.ReplaceAllString(halfwidth.Trim(name), ""), " -–—")
	}
	heading := Heading{plainName(gameLabel.ReplaceAllString(red, "")), plainName(black), cmp.Or(result, xiangqi.Ongoing)}
	return heading, isName(heading.Red) && isName(heading.Black)
}

// openingWords show that a title sets two openings or pieces against each other.
var openingWords = []string{"炮", "砲", "屏风", "屏風", "单车", "單車", "士象", "cannon", "horse", "chariot", "defen", "pháo", "mã"}

// isName tells a player, perhaps with a team, from part of a sentence.
func isName(text string) bool {
	const mostCharacters, mostWords = 40, 6
	first, _ := utf8.DecodeRuneInString(text)
	lower := strings.ToLower(text)
	words := strings.Fields(text)
	switch {
	case utf8.RuneCountInString(text) < 2 && !unicode.IsLetter(first), utf8.RuneCountInString(text) > mostCharacters:
		return false
	case len(words) > mostWords, len(words) > 1 && unicode.IsLower(first), !strings.ContainsFunc(text, unicode.IsLetter):
		return false
	case slices.ContainsFunc(openingWords, func(word string) bool { return strings.Contains(lower, word) }):
		return false
	}
	return !strings.ContainsAny(text, "，。！？；：!?;:")
}

package charset

import (
	"sync"
	"unicode/utf8"
)

// frequent holds the characters of moves, headers, places and names. Big5
// nearly always decodes as GBK without error, but not to these.
const frequent = "帅帥将將仕士相象马馬车車炮砲兵卒进進退平前中后後一二三四五六七八九１２３４５６７８９" +
	"红紅黑方胜勝负負和局棋赛賽杯盃年月日第届屆全国國个個人团團体體队隊先手轮輪对對子大师師的不是" +
	"广廣东東北京上海江苏蘇浙河湖南山西龙龍川台臺湾灣香港" +
	"王李张張刘劉陈陳杨楊赵趙黄黃周吴吳徐孙孫胡朱高林何郭罗羅梁宋郑鄭谢謝韩韓唐冯馮许許吕呂蒋蔣柳洪华華天文明"

// A scorer rates each two-byte code by how likely it is in a game record.
type scorer struct {
	charset Charset
	scores  *[1 << 16]int8
}

// scorers is in order of preference.
var scorers = sync.OnceValue(func() []scorer {
	return []scorer{newScorer(GBK, rateGBK), newScorer(Big5, rateBig5), newScorer(ShiftJIS, rateShiftJIS)}
})

// Ratings of a two-byte code.
const (
	invalid     = -6
	rare        = -1
	punctuation = 1
	common      = 2
	telling     = 6
)

func newScorer(charset Charset, rate func(lead, trail byte) int8) scorer {
	scores := new([1 << 16]int8)
	for code := 0x8000; code < len(scores); code++ {
		scores[code] = rate(byte(code>>8), byte(code))
	}
	for _, r := range frequent {
		if code, _ := charset.Encode(utf8.AppendRune(nil, r)); len(code) == 2 {
			scores[int(code[0])<<8|int(code[1])] = telling
		}
	}
	return scorer{charset, scores}
}

func rateGBK(lead, trail byte) int8 {
	switch {
	case trail >= '0' && trail <= '9':
		return rare // half of a four-byte GB18030 code
	case trail < 0x40:
		return invalid
	case trail < 0xA1:
		return rare
	case lead >= 0xB0 && lead <= 0xD7:
		return common
	case lead >= 0xD8 && lead <= 0xF7, lead >= 0xA1 && lead <= 0xA3, lead == 0xA9:
		return punctuation
	}
	return rare
}

func rateBig5(lead, trail byte) int8 {
	switch {
	case lead < 0xA1, trail < 0x40, trail > 0x7E && trail < 0xA1:
		return invalid
	case lead <= 0xA3:
		return punctuation
	case lead <= 0xC5, lead == 0xC6 && trail < 0x7F:
		return common
	}
	return rare
}

func rateShiftJIS(lead, trail byte) int8 {
	switch {
	case trail < 0x40, lead >= 0xA0 && lead < 0xE0:
		return invalid
	case lead == 0x82, lead == 0x83:
		return common
	case lead == 0x81, lead >= 0x88 && lead <= 0x98:
		return punctuation
	}
	return rare
}

// A tally is the evidence in a sample of text that is not UTF-8.
type tally struct {
	scores  [3]int // as scorers
	pairs   int
	inWords int // pairs that look like an accented letter within a Western word
}

func count(sample []byte) tally {
	const enough = 200
	var t tally
	all := scorers()
	afterLetter := false
	for i := 0; i < len(sample) && t.pairs < enough; i++ {
		if sample[i] < utf8.RuneSelf {
			afterLetter = isLetter(sample[i])
			continue
		}
		var trail, next byte
		if i+1 < len(sample) {
			trail = sample[i+1]
		}
		if i+2 < len(sample) {
			next = sample[i+2]
		}
		for s := range all {
			t.scores[s] += int(all[s].scores[int(sample[i])<<8|int(trail)])
		}
		t.pairs++
		if trail < 0x40 || next < utf8.RuneSelf && (afterLetter || isLetter(trail) && isLetter(next)) {
			t.inWords++
		}
		afterLetter = false
		i++
	}
	return t
}

func isLetter(b byte) bool { return b|0x20 >= 'a' && b|0x20 <= 'z' }

// best returns the likeliest encoding, and its lead over the next.
func (t tally) best() (charset Charset, lead int) {
	winner := 0
	for s, score := range t.scores {
		if score > t.scores[winner] {
			winner = s
		}
	}
	if 2*t.inWords > t.pairs && t.scores[winner] <= common*t.pairs {
		return Latin, 0
	}
	lead = t.scores[winner] - max(t.scores[(winner+1)%3], t.scores[(winner+2)%3])
	return scorers()[winner].charset, lead
}

// Detect returns the likeliest encoding of text that is not UTF-8.
func Detect(sample []byte) Charset {
	charset, _ := count(sample).best()
	return charset
}

// DetectOr returns the encoding of a binary file's strings: usual, unless the
// evidence for another is strong.
func DetectOr(usual Charset, sample []byte) Charset {
	if census := takeCensus(sample); census.broken == 0 && census.long > 0 {
		return UTF8
	}
	if charset, lead := count(sample).best(); lead >= telling {
		return charset
	}
	return usual
}

// A census counts the UTF-8 sequences beyond ASCII. Short ones turn up by
// chance in GBK and Big5; runs of long ones do not.
type census struct {
	short, long, broken int
}

func takeCensus(text []byte) census {
	const enough = 64
	var c census
	for i := 0; i < len(text) && c.short+c.long+c.broken < enough; {
		r, size := utf8.DecodeRune(text[i:])
		i += size
		switch {
		case size == 2:
			c.short++
		case size > 2:
			c.long++
		case r == utf8.RuneError:
			c.broken++
		}
	}
	return c
}

// mostlyUTF8 allows for a few damaged characters.
func (c census) mostlyUTF8() bool {
	return c.broken == 0 || c.long > c.broken
}

package spelling

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func scanEach(t *testing.T, line string) (tokens []Token) {
	t.Helper()
	for text := range strings.FieldsSeq(line) {
		token, rest, ok := Scan(text)
		if !ok || rest != "" {
			t.Fatalf("%q is not one move", text)
		}
		tokens = append(tokens, token)
	}
	return tokens
}

func TestSpellingShowsTheNotation(t *testing.T) {
	for want, line := range map[Letters]string{
		VietnameseLetters: "M8.7 x1-2 S6.5 T7.5 Tg5.1 P8/1 Pt-5 Bg7.1",
		WXFLetters:        "H8+7 C2=5 P7+1 R1.2 +C.5",
		AnyLetters:        "P2-5 B7.1 C2.5 h2e2 Che3 炮二平五",
	} {
		for _, token := range scanEach(t, line) {
			if token.Letters() != want {
				t.Errorf("%s shows %d, want %d", token, token.Letters(), want)
			}
		}
	}
}

func TestSettledTokensKeepOneReading(t *testing.T) {
	pos, _ := xiangqi.ParseFEN("3k5/9/9/4P4/9/9/9/9/4C4/4K4 w")
	for letters, want := range map[Letters]string{AnyLetters: "[e6f6]", WXFLetters: "[e6f6]", VietnameseLetters: "[e1e5]"} {
		tokens := scanEach(t, "P5.4")
		Settle(tokens, letters)
		if moves, _, _ := Resolve(pos, tokens, AnyRanks); fmt.Sprint(moves) != want {
			t.Errorf("settled as %d, P5.4 is %v; want %s", letters, moves, want)
		}
	}
	tokens := scanEach(t, "P2-5")
	Settle(tokens, WXFLetters)
	if moves, _, failure := Resolve(xiangqi.Start(), tokens, AnyRanks); failure == nil {
		t.Errorf("as WXF, P2-5 is %v", moves)
	}
}

func TestVietnameseMovesEndWhereTheNextThingStarts(t *testing.T) {
	for text, want := range map[string]string{
		"P2-5M8.7":                  "P2-5",
		"M8.72.M2.3":                "M8.7",
		"M8.7. Đỏ":                  "M8.7",
		"Pháo 2 bình 5 Mã 8 tiến 7": "Pháo 2 bình 5",
		"Mã 8 tiến 12. Xe 1 bình 2": "",
		"c4. 5. Hg3":                "c4",
		"c47.Hg3":                   "c4",
		"B 1/2-1/2":                 "",
	} {
		if token, _, _ := Scan(text); token.String() != want {
			t.Errorf("%q starts with the move %q, want %q", text, token, want)
		}
	}
}

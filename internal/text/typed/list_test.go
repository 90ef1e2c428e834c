package typed

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestAListIsCutIntoMoves(t *testing.T) {
	for list, want := range map[string]string{
		"":                                   "",
		" h2e2,h9g7，ｈ０ｇ２\n":                  "h2e2|h9g7|h0g2",
		"1. C2.5 1... H8+7 2.27.8 nonsense!": "C2.5|H8+7|27.8|nonsense!",
		"1. Pháo 2 bình 5! Mã 8 tiến 7, M2.3": "Pháo 2 bình 5!|Mã 8 tiến 7|M2.3",
	} {
		if got := strings.Join(Split(list), "|"); got != want {
			t.Errorf("%q is cut into %q, want %q", list, got, want)
		}
	}
}

func TestTheListAndThenTheReaderChooseBetweenWXFAndVietnamese(t *testing.T) {
	const cannon, soldier, refused = "e1e5", "e6f6", ""
	both, _ := xiangqi.ParseFEN("3k5/9/9/4P4/9/9/9/9/4C4/4K4 w")
	cannonOnly, _ := xiangqi.ParseFEN("3k5/9/9/9/9/4C4/4P4/9/9/4K4 w")
	for _, test := range []struct {
		style      notation.Style
		position   xiangqi.Position
		list, want string
	}{
		{notation.WXF, both, "P5.4", soldier},
		{notation.Vietnamese, both, "P5.4", cannon},
		{notation.WXF, both, "P5.4 Tg4.1", cannon},
		{notation.Vietnamese, both, "P5.4 K4+1", soldier},
		{notation.WXF, both, "P5.4:1 Tg4.1", refused},
		{notation.WXF, cannonOnly, "P5.4", "e4e8"},
		{notation.WXF, cannonOnly, "P5.4 K4+1", refused},
	} {
		texts, got := Split(test.list), refused
		if move, err := ParserFor(test.style, texts...)(test.position, texts[0]); err == nil {
			got = move.String()
		}
		if got != test.want {
			t.Errorf("%s under %s starts with %q, want %q", test.list, test.style, got, test.want)
		}
	}
}

package format_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestColumnsAreReadDownwards(t *testing.T) {
	const want = opening + " i0h0 g6g5 h0h6 b9c7 c3c4"
	for _, text := range []string{
		"1. 炮二平五 马8进7   4. 车二进六 马2进3\n2. 马二进三 车9平8   5. 兵七进一 1-0\n3. 车一平二 卒7进1",
		"1 C2.5 H8+7\t3 R1.2 P7+1\t5 P7+1\n2 H2+3 R9.8\t4 R2+6 H2+3\n1-0",
	} {
		o := readText(text + "\n\n1. c3c4")
		o.expect(t, want+" | c3c4")
		if o.games[0].Result != xiangqi.RedWins {
			t.Errorf("the result of %q is %s", text, o.games[0].Result)
		}
	}
	readText("1. h2e2 h9g7 3. i0h0 好 g6g5\n2. h0g2 {a} i9h9 4. h0h6").
		expect(t, "h2e2 h9g7 h0g2 {a} i9h9 i0h0 {好} g6g5 h0h6")
	readText("1. h2e2 h9g7 4. c3c4 g6g5\n2. h0g2 i9h9").
		expect(t, "h2e2 h9g7 c3c4 g6g5 h0g2 i9h9", "the move number 4 does not fit")
}

func TestChineseMayBeWrappedAtAnyCharacter(t *testing.T) {
	for _, text := range []string{
		"1.炮二平五马8进72.马二进三车9平8",
		"炮二平五　马８进７　马二进三　车９平８",
	} {
		for width := 3; width < 20; width++ {
			var lines []string
			for line := range slices.Chunk([]rune(text), width) {
				lines = append(lines, string(line))
			}
			for _, ending := range []string{"\n", "\r\n\r\n"} {
				wrapped := strings.Join(lines, ending)
				t.Run(wrapped, func(t *testing.T) { readText(wrapped).expect(t, opening) })
			}
		}
	}
}

func TestALineBreakMakesNoMoveOfWhatIsNone(t *testing.T) {
	readText("1. 炮二平五 马8进\n2. 马二进三").expect(t, "h2e2 {马8进}", `"马8进" is not a move`)
	readText("1. 炮二平五 {或马\n二进三} 马8进7").expect(t, "h2e2 {或马\n二进三} h9g7")
}

func TestTextKeepsAPositionApartFromTheNextGame(t *testing.T) {
	for _, comment := range []string{"", "a study"} {
		position, named := record.New(xiangqi.Start()), readText("Red: a\n1. h2e2").games[0]
		position.Root.Comment, position.Result = comment, xiangqi.Draw
		data, _ := write(t, format.WriteOptions{Format: format.Text}, position, named)
		o := readBytes(data)
		o.expect(t, tree(position)+" | h2e2")
		if o.games[0].Result != xiangqi.Draw || o.games[0].Tags.Get("Red") != "" || o.games[1].Tags.Get("Red") != "a" {
			t.Errorf("the headers of %q are mixed up", data)
		}
	}
}

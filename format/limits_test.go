package format_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

// Each of these parts is a few bytes in the file, but would be dozens in memory.
func TestAFileOfTinyPartsIsRefusedBeforeTheyAreBuilt(t *testing.T) {
	const parts, mostPerByte = 600_000, 20
	var tags strings.Builder
	for i := range parts / 10 {
		fmt.Fprintf(&tags, `"%d":"a",`, i)
	}
	for _, test := range []struct{ text, refusal string }{
		{`{"moves":[],"tree":[` + strings.Repeat("{},", parts) + `{}]}`, "limit of 500000 moves"},
		{`{"moves":[],"tags":{` + tags.String() + `"a":"b"}}`, "limit of 1000 tags"},
		{"<ChineseChessRecord>\n<Move " + strings.Repeat("a ", parts) + "/>", "line 2: an XML tag is longer than the limit of 64 KiB"},
		{"<ChineseChessRecord><Move " + strings.Repeat(`a=">" `, parts) + "/>", "an XML tag is longer"},
		{`[FEN "` + strings.Repeat("a ", parts) + `"]`, "the FEN is longer than the limit of 64 KiB"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		readText(test.text).expect(t, "", test.refusal)
		runtime.ReadMemStats(&after)
		if perByte := (after.TotalAlloc - before.TotalAlloc) / uint64(len(test.text)); perByte > mostPerByte {
			t.Errorf("%.30s: each byte took %d in memory", test.text, perByte)
		}
	}
}

func TestACommentDoesNotCountAsParts(t *testing.T) {
	long := strings.Repeat("<a,:", 30_000)
	cbf := strings.Replace(cbfRecord, ">main<", "><![CDATA["+long+"]]><", 1)
	readText(cbf).expect(t, "{start} h2e2 h9g7 {"+long+"} (h7e7) h0g2")
	readText(`{"moves":["h2e2"],"comment":"`+long+`"}`).expect(t, "{"+long+"} h2e2")
}

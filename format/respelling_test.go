package format_test

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/width"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/notation"
)

func replacing(old, new string) func(string) string {
	return func(text string) string { return strings.ReplaceAll(text, old, new) }
}

func titled(title string) func(string) string {
	return func(text string) string { return title + "\n\n" + text }
}

var placement = regexp.MustCompile(`(\w+/){9}`)

// exceptFEN changes all lines but those with a position, in which letter case is colour.
func exceptFEN(change func(string) string) func(string) string {
	return func(text string) string {
		lines := strings.Split(text, "\n")
		for i, line := range lines {
			if !placement.MatchString(line) {
				lines[i] = change(line)
			}
		}
		return strings.Join(lines, "\n")
	}
}

var respellings = map[string]func(string) string{
	"CRLF":           replacing("\n", "\r\n"),
	"CR":             replacing("\n", "\r"),
	"blank lines":    replacing("\n", "\n\n"),
	"no blank lines": replacing("\n\n", "\n"),
	"indented":       replacing("\n", " \n\t"),
	"no-break space": replacing(" ", "\u00A0"),
	"BOM":            func(text string) string { return "\uFEFF" + text },
	"full width":     width.Widen.String,
	"upper case":     exceptFEN(strings.ToUpper),
	"lower case":     exceptFEN(strings.ToLower),
	"title":          titled("Red wins in round 1 (2024)"),
	"Chinese title":  titled("第1局 炮二平五对马8进7：名局欣赏"),
	"label title":    titled("Report: club games"),
	"numbered title": titled("# 1. Games of 2024\n=====\n[repost]"),
}

func checkRespellings(t *testing.T, text string) {
	t.Helper()
	summary := func(o outcome) (lines []string) {
		for _, game := range o.games {
			lines = append(lines, describe(game))
		}
		return lines
	}
	want := readText(text)
	for name, respell := range respellings {
		got := readText(respell(text))
		if len(want.games) == 0 || !slices.Equal(summary(got), summary(want)) || len(got.messages) != len(want.messages) {
			t.Errorf("%s: read %.200q, %q\nwant %.200q", name, summary(got), got.messages, summary(want))
		}
	}
}

func TestRespeltTextGivesTheSameGame(t *testing.T) {
	games := readText(`[Red "a"] [Result "1/2-1/2"]
		1. c3c4 {good} c6c5 (1... h7e7 2. b0c2) 2. c4c5 g9e7 3. c5d5 h9g7 4. g0e2 b7c7 5. h2h6 i9h9 6. h6e6 g7e6
		[FEN "` + handicap + `"] 1. b2e2 h7e7 2. e2e7 g9e7 3. a0a1 1-0`).games
	for _, style := range notation.Styles() {
		for _, target := range []format.Format{format.PGN, format.Text} {
			t.Run(string(target)+"/"+string(style), func(t *testing.T) {
				text, _ := write(t, format.WriteOptions{Format: target, Notation: style}, games...)
				checkRespellings(t, string(text))
			})
		}
	}
	for _, target := range []format.Format{format.WXF, format.DhtmlXQ} {
		t.Run(string(target), func(t *testing.T) {
			text, _ := write(t, format.WriteOptions{Format: target}, games...)
			checkRespellings(t, string(text))
		})
	}
	t.Run("cbf", func(t *testing.T) { checkRespellings(t, cbfRecord) })
}

func TestEncodingsAreDetected(t *testing.T) {
	for _, c := range []struct {
		red, moves string
		encoding   encoding.Encoding
	}{
		{"红方棋手", "炮二平五 马８进７", simplifiedchinese.GBK},
		{"紅方棋手", "炮二平五 馬８進７", simplifiedchinese.GBK},
		{"紅方棋手", "炮二平五 馬８進７", traditionalchinese.Big5},
		{"許功蓋", "炮二平五 馬８進７", traditionalchinese.Big5}, // second bytes that are backslashes
		{"甲队", "h2e2 h9g7", simplifiedchinese.GBK},
		{"甲隊", "h2e2 h9g7", traditionalchinese.Big5},
		{"棋友😀", "炮二平五 马８进７", simplifiedchinese.GB18030},
		{"あかの人", "砲二平五 馬８進７", japanese.ShiftJIS},
		{"rød-spiller café", "h2e2 h9g7", charmap.Windows1252},
		{"rød-spiller café", "h2e2 h9g7", unicode.UTF8},
		{"quân đỏ", "h2e2 h9g7", unicode.UTF8BOM},
		{"红方棋手", "炮二平五 马８进７", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
		{"红方棋手", "炮二平五 马８进７", unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
		{"红方棋手", "炮二平五 马８进７", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	} {
		data := encode(t, "[Red \""+c.red+"\"]\r\n1. "+c.moves+"\r\n", c.encoding)
		for entry, err := range format.Read(iotest.OneByteReader(bytes.NewReader(data)), format.ReadOptions{}) {
			if err != nil || entry.Game.Tags.Get("Red") != c.red || tree(entry.Game) != "h2e2 h9g7" || len(entry.Warnings) > 0 {
				t.Errorf("%s in %v reads as %+v, %v", c.red, c.encoding, entry.Game, err)
			}
		}
	}
}

func TestJoinedFilesKeepTheirOwnEncodings(t *testing.T) {
	const game = "[Red \"紅方棋手\"]\n\n1. 炮二平五 馬８進７\n2. 馬二進三 車９平８\n\n"
	data := []byte(strings.Repeat("[Red \"plain\"]\n1. h2e2\n", 500))
	encodings := []encoding.Encoding{traditionalchinese.Big5, simplifiedchinese.GBK, unicode.UTF8BOM, traditionalchinese.Big5, unicode.UTF8}
	for _, to := range encodings {
		data = append(data, encode(t, game, to)...)
	}
	o := readAll(data, format.ReadOptions{})
	if len(o.games) != 500+len(encodings) || len(o.messages) > 0 {
		t.Fatalf("read %d games, with %q", len(o.games), o.messages)
	}
	for i, game := range o.games[500:] {
		if game.Tags.Get("Red") != "紅方棋手" || tree(game) != opening {
			t.Errorf("the game in %v is %q %s", encodings[i], game.Tags, tree(game))
		}
	}
}

func TestOptionsOverrideDetection(t *testing.T) {
	data := encode(t, "[Red \"棋\"]\n1. h2e2", traditionalchinese.Big5)
	if o := readAll(data, format.ReadOptions{Encoding: format.Big5}); o.games[0].Tags.Get("Red") != "棋" {
		t.Errorf("the tags are %q", o.games[0].Tags)
	}
	readAll(data, format.ReadOptions{Encoding: format.UTF8}).expect(t, "h2e2", "line 1: some bytes are not valid utf-8")
	readAll(data, format.ReadOptions{Format: format.XQF}).expect(t, "", "not an XQF file")
	readAll(data, format.ReadOptions{Format: "doc"}).expect(t, "", "unknown format")
}

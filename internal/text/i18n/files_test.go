package i18n

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
)

func TestEveryFaultHasItsMessage(t *testing.T) {
	for _, code := range fault.Codes() {
		var want []string
		for _, name := range code.Details {
			want = append(want, "{{."+name+"}}")
		}
		slices.Sort(want)
		for _, l := range languages {
			m, found := l.catalogue().messages["files."+code.Name]
			if !found || !slices.Equal(placeholders(m.text), want) {
				t.Errorf("%s in %s is %q, want a message with %v", code.Name, l.Tag, m.text, want)
			}
		}
	}
}

func TestReadersMakeNoErrorWithoutACode(t *testing.T) {
	readers := os.DirFS("../../../format/internal")
	names, err := fs.Glob(readers, "*/*.go")
	if err != nil || len(names) == 0 {
		t.Fatalf("found no source: %v", err)
	}
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		source, err := fs.ReadFile(readers, name)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(source)) {
			// An error that wraps another is told by that one's words.
			wrapsNothing := strings.Contains(line, "fmt.Errorf(") && !strings.Contains(line, "%w")
			if wrapsNothing || strings.Contains(line, "errors.New(") {
				t.Errorf("%s has no code from package fault in: %s", name, line)
			}
		}
	}
}

func firstFault(input string) error {
	for entry, err := range format.Read(strings.NewReader(input), format.ReadOptions{}) {
		if err != nil {
			return err
		}
		if len(entry.Warnings) > 0 {
			return entry.Warnings[0]
		}
	}
	return nil
}

func TestFileFaults(t *testing.T) {
	cases := []struct{ tag, input, want string }{
		{"et", "", "Üheski tuntud vormingus partiid ei leitud."},
		{"vi", "PK\x03\x04", "Đây là tệp nén. Hãy giải nén trước."},
		{"zh-Hans", "[Result \"maybe\"]\n\n1. h2e2", "第 1 局 · 第 1 行：无法识别结果“maybe”，按未知处理。"},
		{"zh-Hant", "[Variant \"shogi\"]\n\n1. h2e2", "第 1 局 · 第 1 行：這是 shogi 的棋譜，不是象棋。"},
		{"en", "1. h2e2 h9g7\n2. 兵二进一 b9c7", "Game 1 · Line 2 · Move 2, Red: No piece can play “兵二进一” here. Moves left out: 2."},
		{"zh-Hans", "1. 炮二平五 马8进7 2. 帅五进二", "第 1 局 · 第 1 行 · 第 2 回合，红方：不能走 帅五进二。"},
		{"ja", `{"moves": ["h2e2"], "fen": 7}`, "第 1 局 · 1 行目：棋譜が壊れているか、想定した形式ではありません。\nthe JSON is damaged: "},
	}
	for _, c := range cases {
		l, err := Match(c.tag, ""), firstFault(c.input)
		if err == nil {
			t.Errorf("%q has no fault", c.input)
			continue
		}
		got := l.FileFault(err)
		if problem, ok := errors.AsType[*format.Problem](err); ok {
			got = l.InGame(problem, got, true)
		}
		if !strings.HasPrefix(got, c.want) || strings.Count(got, "\n") != strings.Count(c.want, "\n") {
			t.Errorf("%q gives %q, want %q", c.input, got, c.want)
		}
	}
	if got := Match("ja", "").FileFault(io.ErrClosedPipe); got != "ファイルを処理できませんでした。\n"+io.ErrClosedPipe.Error() {
		t.Errorf("an error without a code gives %q", got)
	}
}

func TestLosses(t *testing.T) {
	writer, err := format.NewWriter(io.Discard, format.WriteOptions{Format: format.XQF})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for entry, err := range format.Read(strings.NewReader("[Mood \"calm\"]\n\n1. h2e2! h9g7?"), format.ReadOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		losses, err := writer.Write(entry.Game)
		if err != nil {
			t.Fatal(err)
		}
		got = Match("zh-Hans", "").Losses(losses)
	}
	if want := []string{"标签 Mood", "着法标记（如 ! 和 ?）"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

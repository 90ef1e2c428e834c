package trf

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// evening returns the sample file, with each text in turn replaced by the next.
func evening(tb testing.TB, changes ...string) string {
	tb.Helper()
	data, err := os.ReadFile("testdata/evening.trf")
	if err != nil {
		tb.Fatal(err)
	}
	text := string(data)
	for change := range slices.Chunk(changes, 2) {
		if !strings.Contains(text, change[0]) {
			tb.Fatalf("the sample has no %q", change[0])
		}
		text = strings.ReplaceAll(text, change[0], change[1])
	}
	return text
}

func mustRead(tb testing.TB, text string) *File {
	tb.Helper()
	file, err := Read(strings.NewReader(text))
	if err != nil {
		tb.Fatalf("%v in:\n%s", err, text)
	}
	return file
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\ngot  %+v\nwant %+v", what, got, want)
	}
}

const pointsLine = "162  W 2.0    D 1.0    L 0.0    P 2.0\n"

func TestRead(t *testing.T) {
	f := mustRead(t, evening(t))
	same(t, "header", []string{f.Name, f.City, f.Arbiter, f.Clock}, []string{"Thursday evening", "Riverside", "TestArbiter", "15 min + 10 s"})
	same(t, "start", f.Start, time.Date(2026, 3, 5, 0, 0, 0, 0, time.UTC))
	same(t, "first player", f.Table.Players[0], crosstable.Player{Name: "RedHorse", Rating: 1900, Rounds: []crosstable.Entry{
		{Opponent: 3, Side: xiangqi.Black, Outcome: crosstable.Win},
		{Opponent: 5, Side: xiangqi.Red, Outcome: crosstable.ForfeitWin},
		{Opponent: 2, Side: xiangqi.Red, Outcome: crosstable.Pending},
	}})
	same(t, "last player", f.Table.Players[4].Rounds, []crosstable.Entry{
		{Outcome: crosstable.PairingBye}, {Opponent: 1, Side: xiangqi.Black, Outcome: crosstable.ForfeitLoss},
		{Outcome: crosstable.Absent}, {Outcome: crosstable.HalfBye},
	})
	same(t, "details", f.Details[:2], []Details{
		{Number: 1, Sex: "w", Title: "FM", Federation: "EST", ID: "1234567", Born: "1990/01/02"},
		{Number: 2, Sex: "m", Unrated: []int{1}},
	})
	same(t, "next round", f.NextRound(), 4)

	f.Table.Players = nil
	same(t, "settings", f.Table, crosstable.Table{
		Rounds: 5, Points: crosstable.XiangqiPoints(), FirstSide: xiangqi.Black, Avoid: [][2]int{{2, 5}},
	})
}

func encoded(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	text, err := e.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestFilesAsOtherProgramsSaveThem(t *testing.T) {
	lines := strings.SplitAfter(evening(t), "\n")
	slices.Reverse(lines)
	forms := map[string]string{
		"CR":                      evening(t, "\n", "\r"),
		"CR LF and a BOM":         "\uFEFF" + evening(t, "\n", "\r\n"),
		"UTF-16":                  encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), evening(t)),
		"spaces and blank lines":  evening(t, "\n", "    \n\n  ") + "\x1A",
		"a title":                 "Results of the evening\n\n" + evening(t),
		"lines in another order":  strings.Join(lines, ""),
		"JaVaFo's lines":          evening(t, "142 5", "XXR 5", "152 B", "XXC rank black1", pointsLine, "XXS WW=2 BW=2 D=1\nXXA    1  0.0\n"),
		"bbpPairings' lines":      evening(t, pointsLine, "BBW  2.0\nBBD  1.0\n"),
		"no points or colour":     evening(t, pointsLine, "", "152 B\n", ""),
		"decimal commas":          evening(t, ".0", ",0"),
		"other dates":             evening(t, "2026/03/05", "5.3.2026", "2026/03/12", "2026-03-12"),
		"other capitals":          evening(t, " - H", " - h", "3 b 1", "3 B 1", "XXP", "xxp"),
		"old marks for byes":      evening(t, " - H", " - =", " - F", " - +", " - Z", " -  "),
		"a blank for an absence":  evening(t, "0000 - Z", "        "),
		"a forfeit has no colour": evening(t, "5 w +", "5 - +", "1 b -", "1 - -"),
		"requests on their lines": evening(t, "Z  0000 - H", "Z\n240 H 004 0005", "XXP 2 5", "260 001 005    2    5"),
		"names padded by width":   evening(t, "测试红马    ", "测试红马"),
		"names padded by bytes":   evening(t, "测试红马        ", "测试红马", "Müü    ", "Müü"),
	}
	want := mustRead(t, evening(t))
	for name, text := range forms {
		same(t, name, mustRead(t, text), want)
	}

	western, chinese := evening(t, "测试红马", "Test"), evening(t, "Jõesõdur, Müü", "测试黑炮     ", "测试红马    ", "测试红马")
	same(t, "Windows-1252", mustRead(t, encoded(t, charmap.Windows1252, western)), mustRead(t, western))
	same(t, "GBK", mustRead(t, encoded(t, simplifiedchinese.GBK, chinese)), mustRead(t, chinese))
}

func TestWhatAFileLeavesOpen(t *testing.T) {
	f := mustRead(t, evening(t, "142 5\n", "", "2026/03/05", "05/03/2026", "XXP 2 5", "260 001 001    2    5\nXXZ 1 5"))
	same(t, "rounds", []any{f.OpenEnded, f.Table.Rounds}, []any{true, 3})
	same(t, "an ambiguous date", []any{f.Start.IsZero(), f.Other[0]}, []any{true, "042 05/03/2026"})
	same(t, "a pair to avoid in the past", f.Table.Avoid, nil)
	same(t, "an absence", f.Table.Players[0].Entry(4).Outcome, crosstable.Absent)

	f = mustRead(t, "001    7      RedHorse\n001    3\nXXP 7 3")
	same(t, "gaps", []int{f.Number(1), f.Number(2)}, []int{3, 7})
	same(t, "a list of names", f.Table, crosstable.Table{
		Players: []crosstable.Player{{}, {Name: "RedHorse"}},
		Points:  crosstable.Points{Win: 1, Draw: 0.5, Bye: 1}, Avoid: [][2]int{{2, 1}},
	})
}

func TestFaultsNameTheirPlace(t *testing.T) {
	var crowd, everybody strings.Builder
	for number := 1; number <= MaxPlayers; number++ {
		fmt.Fprintf(&crowd, "001 %4d\n", number)
		fmt.Fprintf(&everybody, " %d", number)
	}
	cases := []struct {
		text         string
		code         *fault.Code
		line, column int
	}{
		{"", fault.TRFEmpty, 0, 0},
		{strings.Repeat("\n", MaxBytes+1), fault.TRFLarge, 0, 0},
		{crowd.String() + "001 9999", fault.TRFPlayers, MaxPlayers + 1, 1},
		{crowd.String() + "XXP" + everybody.String(), fault.TRFAvoided, MaxPlayers + 1, 5},
		{evening(t, "Z  0000 - H", "Z"+strings.Repeat("  0000 - Z", MaxRounds)), fault.TRFRounds, 16, 92 + 10*MaxRounds},
		{evening(t, "RedHorse", "RedHorse!"), fault.TRFColumns, 12, 53},
		{evening(t, "3 b 1", "3 b  1"), fault.TRFColumns, 12, 100},
		{evening(t, "001    1", "001\t   1"), fault.TRFColumns, 12, 4},
		{regexp.MustCompile(" +").ReplaceAllString(evening(t), " "), fault.TRFColumns, 12, 9},
		{evening(t, "1800", "18oo"), fault.TRFNumber, 13, 49},
		{evening(t, "142 5", "142 five"), fault.TRFNumber, 9, 5},
		{evening(t, "D 1.0", "D 0.3"), fault.TRFPoints, 11, 17},
		{evening(t, "D 1.0", "D NaN"), fault.TRFPoints, 11, 17},
		{evening(t, "3 b 1", "3 b x"), fault.TRFCode, 12, 99},
		{evening(t, "3 b 1", "3 - 1"), fault.TRFCode, 12, 97},
		{evening(t, "152 B", "152 green"), fault.TRFCode, 10, 5},
		{evening(t, "XXP 2 5", "XXA    1  1.0"), fault.TRFUnsupported, 17, 1},
		{evening(t, "XXP 2 5", "BBZ  1.0"), fault.TRFUnsupported, 17, 6},
		{evening(t, "001    4", "001    2"), fault.TRFTwice, 15, 5},
		{evening(t, "3 b 1", "8 b 1"), fault.TRFNobody, 12, 92},
		{evening(t, "XXP 2 5", "XXP 2 6"), fault.TRFNobody, 17, 7},
		{evening(t, "3 b 1", "4 b 1"), fault.TRFOpponent, 12, 92},
		{evening(t, "3 b 1", "1 b 1"), fault.TRFOpponent, 12, 92},
		{evening(t, "3 w 1", "3 b 1"), fault.TRFColours, 14, 107},
		{evening(t, "1 b -", "1 b 0"), fault.TRFResults, 12, 109},
	}
	for _, c := range cases {
		_, err := Read(strings.NewReader(c.text))
		place, _ := errors.AsType[*Error](err)
		if place == nil {
			place = &Error{}
		}
		if cause, ok := errors.AsType[*fault.Error](err); !ok || cause.Code != c.code || place.Line != c.line || place.Column != c.column {
			t.Errorf("got %v; want %s at line %d, column %d", err, c.code.Name, c.line, c.column)
		}
	}
}

package notation_test

import (
	"bufio"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/width"

	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	start         = xiangqi.StartFEN
	twoCannons    = "3k5/9/9/9/9/2C6/9/2C6/9/4K4 w"
	twoAdvisors   = "3a1k3/9/3a5/9/9/9/P8/9/9/4K4 b"
	twoAndTwo     = "4k4/9/9/2P3P2/2P3P2/9/9/9/9/3K5 w"
	threeSoldiers = "4k4/9/2P6/2P6/2P3P2/9/9/9/9/3K5 w"
	fourSoldiers  = "4k4/2P6/2P6/2P6/2P6/9/9/9/9/3K5 w"
	threeAndTwo   = "4k4/9/9/9/9/2p3p2/2p3p2/6p2/9/3K5 b"
	twoChariots   = "4k4/9/9/9/9/7R1/9/9/7R1/3K5 w"
)

func position(t testing.TB, fen string) xiangqi.Position {
	t.Helper()
	pos, err := xiangqi.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return pos
}

func TestEveryStyleWritesOneStrictForm(t *testing.T) {
	for _, c := range []struct{ fen, want string }{
		{start, "h2e2 C2=5 炮二平五 炮二平五 Che3 Che2 P2-5"},
		{start + " moves h2e2", "h9g7 H8+7 马８进７ 馬８進７ Hg8 Hg7 M8.7"},
		{start, "c3c4 P7+1 兵七进一 兵七進一 Pc5 c4 B7.1"},
		{start, "b2b9 C8+7 炮八进七 炮八進七 Cxb10 Cxb9 P8.7"},
		{start + " moves a0a1 h9g7", "i0i1 R1+1 车一进一 車一進一 Rii2 Rii1 X1.1"},
		{twoCannons, "c4c6 C++2 前炮进二 前炮進二 Cc7 Cc6 Pt.2"},
		{twoCannons, "c2c3 C-+1 后炮进一 後炮進一 C3c4 C2c3 Ps.1"},
		{twoAdvisors, "d7e8 A4-5 士４退５ 士４退５ A8e9 A7e8 S4/5"},
		{twoAndTwo, "g6g7 13+1 一兵进一 一兵進一 Pg8 g7 Bt3.1"},
		{twoAndTwo, "c6c7 17+1 三兵进一 三兵進一 Pc8 c7 Bt7.1"},
		{threeSoldiers, "c6d6 27=6 中兵平六 中兵平六 Pd7 cd6 Bg-6"},
		{threeSoldiers, "g5g6 P3+1 兵三进一 兵三進一 Pg7 g6 B3.1"},
		{fourSoldiers, "c5b5 47=8 四兵平八 四兵平八 Pb6 cb5 B47-8"},
		{threeAndTwo, "g4f4 37=6 五卒平６ 五卒平６ Pf5 gf4 Bs7-6"},
		{twoChariots, "h4e4 R+=5 前车平五 前車平五 Re5+ Re4+ Xt-5"},
		{"4k4/R8/9/9/9/9/9/9/8R/3K5 w", "i1i9 R1+8 车一进八 車一進八 Ri10# Ri9# X1.8"},
	} {
		pos, want := position(t, c.fen), strings.Fields(c.want)
		move, _ := xiangqi.ParseMove(want[0])
		for i, style := range notation.Styles() {
			if got := style.Format(pos, move); got != want[i] {
				t.Errorf("%s in %s is %s, want %s", move, style, got, want[i])
			}
			if got, err := style.Parse(pos, want[i]); got != move {
				t.Errorf("%s reads as %v, %v; want %v", want[i], got, err, move)
			}
		}
	}
}

func TestParseIsGenerous(t *testing.T) {
	for _, c := range []struct{ fen, want, spellings string }{
		{start, "h2e2", "H2-E2,H2E2,H2e2,ｈ２ｅ２,C2.5,c2=5,Ｃ２＝５,砲二平五,包2平5,炮贰平伍,炮 2 平 5, 炮二平五！,Ch2e2,Ch3-e3,che2,CHE3"},
		{start, "h0g2", "N2+3,h2+3,傌二進三,馬二上三,Ng3,Hg2,hg2"},
		{start, "g0e2", "B3+5,E3+5,象三进五,Bge3"},
		{start, "e0e1", "将五进一,帥５進１,K5+1"},
		{start, "h2h9", "h3h10,h2xh9,Cxh10,C2+7"},
		{twoCannons, "c4d4", "前炮平六,+C.6,C+.6,炮前平六,前七平六,前炮七平六"},
		{twoCannons, "c2c1", "後砲下一,-C-1,C--1"},
		{twoAdvisors, "d9e8", "士4进5,后士进5,A-+5"},
		{twoAdvisors, "d7e8", "士4退5,前士退5,A+-5"},
		{twoAndTwo, "c5b5", "四兵平八,后七平八,后兵七平八,后兵平八,Pd.8,27=8,27.8,-7.8,二七平八"},
		{threeSoldiers, "c6d6", "中兵平六,二兵平六,P..6,P==6,Pb.6,.7.6,２兵平６"},
		{fourSoldiers, "c8d8", "一兵平六,前兵平六,Pa.6,P+.6"},
		{fourSoldiers, "c5d5", "四兵平六,后兵平六"},
		{twoChariots, "h4h8", "车二进四,R2+4"},
	} {
		for text := range strings.SplitSeq(c.spellings, ",") {
			if got, err := notation.Parse(position(t, c.fen), text); err != nil || got.String() != c.want {
				t.Errorf("%s reads as %v, %v; want %s", text, got, err, c.want)
			}
		}
	}
}

func TestFaultsAreToldApart(t *testing.T) {
	for _, c := range []struct {
		fen, text string
		fault     notation.Fault
		message   string
	}{
		{start, "", notation.Malformed, "not a move"},
		{start, "炮二平", notation.Malformed, "not a move"},
		{start, "h2e22", notation.Malformed, "not a move"},
		{start, "j2e2", notation.Malformed, "not a move"},
		{start, "C2=0", notation.Malformed, "not a move"},
		{start, "h2e2 h9g7", notation.Malformed, "not a move"},
		{start, "b2b8", notation.Illegal, "b2b8 is illegal"},
		{start, "h3e3", notation.Illegal, "h3e3 is illegal"},
		{start, "马二进四", notation.Illegal, "马二进四 (h0f1) is illegal"},
		{start, "炮三平五", notation.Illegal, "no piece that fits"},
		{start, "前炮平五", notation.Illegal, "no piece that fits"},
		{start, "Hxg3", notation.Illegal, "Hxg3"}, // there is nothing to capture
		{twoChariots, "车二平三", notation.Ambiguous, "h1g1 or h4g4"},
		{start, "Ce3", notation.Ambiguous, "b2e2 or h2e2"},
		{start, "Ce2", notation.Ambiguous, "b2e2 or h2e2"}, // with ranks from 1 it is illegal
		{start, "Ra2", notation.Ambiguous, "a0a1 or a0a2"},
	} {
		_, err := notation.Parse(position(t, c.fen), c.text)
		if !errors.Is(err, c.fault) || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%q gives %v; want a %v that says %q", c.text, err, c.fault, c.message)
		}
	}
	_, err := notation.Parse(xiangqi.Start(), "H2+4")
	if cause, ok := errors.AsType[*xiangqi.MoveError](err); !ok || cause.Cause != xiangqi.RefusedHorseLeg {
		t.Errorf("%v does not lead to the blocked leg", err)
	}
}

func TestLaterMovesDecide(t *testing.T) {
	for _, c := range []struct {
		fen, line, want string
		fault           error
	}{
		{twoChariots, "车二平三 将５平６ 车三进八", "h1g1 e9f9 g1g9", nil},
		{twoChariots, "车二平三 将５平６ 车三退四", "h4g4 e9f9 g4g0", nil},
		{twoChariots, "车二平三 将５平６ 车三退四 将６退１", "h4g4 e9f9 g4g0", notation.Illegal},
		{twoChariots, "帅六进一 将５进１ 车二平三 将５平６", "d0d1 e9e8", notation.Ambiguous},
		{start, "h3e3 h10g8", "h2e2 h9g7", nil},
		{start, "h3e3 h8e8", "", notation.Illegal},
		{start, "h2e2 馬８進７ pass c3c4", "h2e2 h9g7", notation.Malformed},
		{start, "h2e2 h2e2 pass", "h2e2", notation.Illegal},
		{start, "", "", nil},
		{start, "Ra2 Ra8 Che3", "a0a1 a9a7 h2e2", nil},
		{start, "che2 hg7 c4 c5 cxc5", "h2e2 h9g7 c3c4 c6c5 c4c5", nil},
	} {
		moves, err := notation.ParseLine(position(t, c.fen), strings.Fields(c.line))
		got := strings.Join(notation.ICCS.FormatLine(position(t, c.fen), moves), " ")
		if got != c.want || !errors.Is(err, c.fault) {
			t.Errorf("%s reads as %s, %v; want %s, %v", c.line, got, err, c.want, c.fault)
		}
	}
}

func TestEveryLegalMoveReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, fen := range []string{start, start, twoAndTwo, threeSoldiers, fourSoldiers, threeAndTwo, twoAdvisors} {
		first := position(t, fen)
		pos := first
		var line []xiangqi.Move
		for moves := pos.LegalMoves(); len(moves) > 0 && len(line) < 120; moves = pos.LegalMoves() {
			for _, move := range moves {
				for _, style := range notation.Styles() {
					text := style.Format(pos, move)
					if got, err := style.Parse(pos, text); got != move {
						t.Fatalf("%s: %v is written %s, which reads as %v, %v", pos.FEN(), move, text, got, err)
					}
				}
			}
			line = append(line, moves[random.IntN(len(moves))])
			pos, _ = pos.Play(line[len(line)-1])
		}
		for _, style := range notation.Styles() {
			texts := style.FormatLine(first, line)
			for i := range texts {
				texts[i] = width.Widen.String(texts[i])
			}
			if got, err := notation.ParseLine(first, texts); !slices.Equal(got, line) {
				t.Errorf("a full-width line in %s reads as %v, %v", style, got, err)
			}
		}
	}
}

func TestTandemSamples(t *testing.T) {
	file, err := os.Open("../../shared/formats/samples/notation/tandem.jsonl")
	if err != nil {
		t.Skip("the samples in ../shared are absent")
	}
	defer file.Close()
	for lines := bufio.NewScanner(file); lines.Scan(); {
		var sample map[string]string
		if err := json.Unmarshal(lines.Bytes(), &sample); err != nil {
			t.Fatal(err)
		}
		pos := position(t, sample["fen"])
		move, _ := xiangqi.ParseMove(sample["move"])
		for _, key := range []string{"chinese", "wxf_xqbase", "wxf_fairy"} {
			if got, err := notation.Parse(pos, sample[key]); got != move {
				t.Errorf("%s: %s reads as %v, %v", sample["fen"], sample[key], got, err)
			}
		}
		if strings.EqualFold(sample["tandem"], "n 2") {
			// Fairy-Stockfish drops the tandem mark where the other horse would leave the board.
			sample["wxf_fairy"] = "H" + sample["wxf_xqbase"][1:]
		}
		for style, key := range map[notation.Style]string{notation.Chinese: "chinese", notation.WXF: "wxf_fairy"} {
			if got := style.Format(pos, move); got != sample[key] {
				t.Errorf("%s: %v is written %s, want %s", sample["fen"], move, got, sample[key])
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"炮二平五", "前兵七平八", "Pa.6", "27=8", "H2-E2", "C3xc10+", "cd6", "Xt9.1", "Tượng 3 tiến 5", "B27-6"} {
		f.Add(seed)
	}
	positions := []xiangqi.Position{xiangqi.Start(), position(f, twoAndTwo), position(f, threeAndTwo)}
	f.Fuzz(func(t *testing.T, text string) {
		for _, pos := range positions {
			move, err := notation.Parse(pos, text)
			if err == nil && !pos.IsLegal(move) {
				t.Errorf("%q reads as the illegal %v", text, move)
			}
			if _, ok := errors.AsType[*notation.Error](err); err != nil && (!ok || err.Error() == "") {
				t.Errorf("%q gives the untyped error %v", text, err)
			}
		}
	})
}

package notation_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// In twoWays, P5.4 and C7.1 are legal in both WXF and Vietnamese notation.
const twoWays = "3k5/9/9/4P4/9/9/2P6/2C6/4C4/4K4 w"

func TestVietnameseIsReadAsPeopleWriteIt(t *testing.T) {
	for _, c := range []struct{ fen, want, spellings string }{
		{start, "h2e2", "P2-5,p2-5,P2–5,P2 - 5,P 2-5,Ｐ２－５,P2-5!?,Pháo 2 bình 5,PHÁO 2 BÌNH 5,phao 2 binh 5,Pháo2bình5,P2 bình 5,Pháo 2-5"},
		{start, "h0g2", "M2.3,m2.3,M2 . 3,Mã 2 tiến 3,Mã 2 tấn 3,ma 2 tien 3,Mã\u00a02\u00a0tiến\u00a03"},
		{start, "g0e2", "T3.5,V3.5,Tượng 3 tiến 5,Tuong 3 tien 5,Tươ\u0323ng 3 tiê\u0301n 5"},
		{start, "e0e1", "Tg5.1,TG5.1,tg5.1,Tg.1,Tướng 5 tiến 1,Tuong 5 tien 1,Soái 5 tấn 1"},
		{start, "d0e1", "S6.5,Sĩ 6 tiến 5,Sỹ 6 tiến 5"},
		{start, "c3c4", "B7.1,C7.1,b7.1,Tốt 7 tiến 1,Chốt 7 tiến 1,Binh 7 tiến 1,B7 tiến 1"},
		{start, "b2b1", "P8/1,Pháo 8 thoái 1,Pháo 8 lui 1,Pháo 8 lùi 1"},
		{start + " moves h2e2", "i9i8", "x9.1,Xe 9 tiến 1"},
		{twoCannons, "c4a4", "Pt-9,PT-9,Pt7-9,P7t-9,Pháo trước bình 9,Pháo trước 7 bình 9,Tiền pháo bình 9"},
		{twoCannons, "c2c1", "Ps/1,Ps7/1,Pháo sau thoái 1,Hậu pháo thoái 1"},
		{twoCannons, "e0f0", "Tg5-4,Tuong 5 binh 4"},
		{twoAdvisors, "d7e8", "S4/5,St/5"},
		{twoAdvisors, "d9e8", "S4.5,Ss.5"},
		{threeSoldiers, "c6d6", "Bg-6,Bg7-6,Cg-6,B27-6,Binh giữa bình 6,binh giua binh 6,Trung binh bình 6"},
		{fourSoldiers, "c8d8", "Bt-6,B17-6"},
		{twoAndTwo, "c5b5", "Bs7-8,Bs-8"},
	} {
		for text := range strings.SplitSeq(c.spellings, ",") {
			for _, form := range []string{text, norm.NFD.String(text)} {
				if got, err := notation.Parse(position(t, c.fen), form); err != nil || got.String() != c.want {
					t.Errorf("%+q reads as %v, %v; want %s", form, got, err, c.want)
				}
			}
		}
	}
}

func TestVietnameseFaults(t *testing.T) {
	for fault, texts := range map[notation.Fault]string{
		notation.Illegal:   "Tượng 5 tiến 1,Tướng 3 tiến 5,M2.4,Pt-5,B7/1",
		notation.Malformed: "M2,M.3,M2.0,M2. 3,M2+3,Mã 2 tiến,Pháo bình 5,v2.5,v1.3.2,T5/2020,M2.3đ,Maximum 2.3",
	} {
		for text := range strings.SplitSeq(texts, ",") {
			if move, err := notation.Vietnamese.Parse(xiangqi.Start(), text); !errors.Is(err, fault) {
				t.Errorf("%q gives %v, %v; want a %v", text, move, err, fault)
			}
		}
	}
	// As WXF this names no piece, so the Vietnamese reading explains it.
	_, err := notation.Parse(xiangqi.Start(), "P2-9")
	if cause, ok := errors.AsType[*xiangqi.MoveError](err); !ok || cause.Move.String() != "h2a2" {
		t.Errorf("%v is not about the cannon", err)
	}
}

func TestTheLineThenTheReaderThenLegalityChooseTheNotation(t *testing.T) {
	for _, c := range []struct {
		style           notation.Style
		fen, line, want string
		fault           error
	}{
		{notation.WXF, twoWays, "P5.4", "e6f6", nil},
		{notation.Chinese, twoWays, "C7.1", "c2i2", nil},
		{notation.Vietnamese, twoWays, "P5.4", "e1e5", nil},
		{notation.Vietnamese, twoWays, "C7.1", "c3c4", nil},
		{notation.WXF, twoWays, "P5.4 Tg4.1", "e1e5 d9d8", nil},
		{notation.Vietnamese, twoWays, "P5.4 K4+1", "e6f6 d9d8", nil},
		{notation.WXF, start, "P2-5 P8-5 B7.1", "h2e2 h7e7 c3c4", nil},
		{notation.Vietnamese, start, "C2.5 C8.5", "h2e2 h7e7", nil},
		{notation.WXF, start, "h2e2 P8-5", "h2e2 h7e7", nil},
		{notation.WXF, start, "P2-5 P8-5 B7.2", "h2e2 h7e7", notation.Illegal},
		// A slip in one notation does not pass as a move in the other.
		{notation.WXF, start, "C2=5 H8+7 C7.1", "h2e2 h9g7", notation.Illegal},
		{notation.WXF, start, "M2.3 M8.7 C2.5", "h0g2 h9g7", notation.Illegal},
	} {
		moves, err := c.style.ParseLine(position(t, c.fen), strings.Fields(c.line))
		got := strings.Join(notation.ICCS.FormatLine(position(t, c.fen), moves), " ")
		if got != c.want || !errors.Is(err, c.fault) {
			t.Errorf("%s under %s reads as %s, %v; want %s, %v", c.line, c.style, got, err, c.want, c.fault)
		}
	}
}

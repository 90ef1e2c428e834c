package typed

import (
	"errors"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestCoordinatesCountRanksAsTheLabelsDo(t *testing.T) {
	for _, test := range []struct {
		style      notation.Style
		text, want string
	}{
		{notation.Algebraic, "h3e3", "h2e2"},
		{notation.Algebraic, " H3-E3! ", "h2e2"},
		{notation.Algebraic, "ｈ３ｅ３", "h2e2"},
		{notation.Algebraic, "h3xh10", "h2h9"},
		{notation.Algebraic, "a1a2", "a0a1"},
		{notation.Algebraic, "h0g2", "h0g2"},
		{notation.Algebraic, "Che3", "h2e2"},
		{notation.Algebraic, "C2=5", "h2e2"},
		{notation.WinBoard, "h2e2", "h2e2"},
		{notation.WXF, "h2e2", "h2e2"},
	} {
		if move, err := Move(test.style, xiangqi.Start(), test.text); err != nil || move.String() != test.want {
			t.Errorf("%q under %s is %v, %v; want %s", test.text, test.style, move, err, test.want)
		}
	}
}

func TestAFaultQuotesWhatWasTyped(t *testing.T) {
	for text, fault := range map[string]notation.Fault{"h2e2": notation.Illegal, "h3e3 h8e8": notation.Malformed} {
		_, err := Move(notation.Algebraic, xiangqi.Start(), text)
		if unread, ok := errors.AsType[*notation.Error](err); !ok || unread.Fault != fault || unread.Text != text {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

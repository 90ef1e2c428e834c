package load

import (
	"fmt"
	"strings"
	"testing"
)

func TestAReceiptFindsWhatWasLostOrInvented(t *testing.T) {
	acknowledged := receipt{id: "g", script: []string{"h2e2", "h9g7", "h0g2"}, plies: 2, resigned: true}
	for _, test := range []struct{ moves, reason, want string }{
		{"h2e2 h9g7", "resignation", "<nil>"},
		{"h2e2 h9g7 h0g2", "resignation", "<nil>"}, // stored, but killed before the acknowledgement
		{"h2e2", "resignation", "2 moves were acknowledged, but 1 are stored"},
		{"h2e2 b9c7", "resignation", "never sent"},
		{"h2e2 h9g7 h0g2 i9h9", "resignation", "never sent"},
		{"h2e2 h9g7", "", "resignation is not stored"},
	} {
		fault := acknowledged.check(storedGame{Moves: strings.Fields(test.moves), Reason: test.reason})
		if !strings.Contains(fmt.Sprint(fault), test.want) {
			t.Errorf("%+v: got %v", test, fault)
		}
	}
}

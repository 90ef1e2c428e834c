package explorer

import (
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
)

func TestEachSystemIsAnotherOpening(t *testing.T) {
	seen := map[ecco.Code]bool{"": true, "A00": true}
	for _, line := range slices.Concat(Systems()...) {
		if seen[line.Opening()] {
			t.Errorf("%v is %q again", line.Moves, line.Opening())
		}
		seen[line.Opening()] = true
	}
}

package trf

import (
	"errors"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/pairing"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
)

// FuzzRead checks that a file is either refused with a code, or can be paired,
// written and read again.
func FuzzRead(f *testing.F) {
	f.Add(evening(f))
	f.Add("XXR 3\nXXC white1\nBBW 2\n001    1\n001    3\nXXZ 1\n240 H 2 3\n260 1 2 1 3\nXXS W=2 PAB=1")
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Read(strings.NewReader(text))
		if err != nil {
			if _, coded := errors.AsType[*fault.Error](err); !coded {
				t.Fatalf("%v has no code", err)
			}
			return
		}
		if _, _, err := pairing.Nearest(t.Context(), &file.Table, file.NextRound()); err != nil {
			t.Fatal(err)
		}
		again := mustRead(t, written(t, file))
		same(t, "the table", again.Table, file.Table)
	})
}

package i18n

import (
	"slices"
	"testing"

	"golang.org/x/text/language"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/notation"
)

func TestEveryLanguageIsFullyDescribed(t *testing.T) {
	for _, tag := range Tags() {
		l, _ := Lookup(tag)
		if script, _ := language.MustParse(tag).Script(); string(l.Script) != script.String() {
			t.Errorf("%s has the script %q, but the CLDR says %s", tag, l.Script, script)
		}
		if !slices.Contains(artwork.PieceSets(), l.Pieces) {
			t.Errorf("%s has the unknown pieces %q", tag, l.Pieces)
		}
		for _, style := range []notation.Style{l.Notation, l.CommandNotation} {
			if !slices.Contains(notation.Styles(), style) {
				t.Errorf("%s has the unknown notation %q", tag, style)
			}
		}
	}
}

func TestWhatReadersOfEachScriptKnow(t *testing.T) {
	want := map[Script]struct{ chinese, traditional bool }{
		Latin:          {false, false},
		SimplifiedHan:  {true, false},
		TraditionalHan: {true, true},
		Japanese:       {true, true},
	}
	for _, l := range Languages() {
		reads, known := want[l.Script]
		if !known || l.ReadsChinese() != reads.chinese || l.ReadsTraditional() != reads.traditional {
			t.Errorf("%s reads Chinese: %v, traditional: %v; want %+v", l.Tag, l.ReadsChinese(), l.ReadsTraditional(), reads)
		}
	}
}

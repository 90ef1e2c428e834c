package ecco

import (
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

func TestEveryCodeHasItsOwnNameInEachLanguage(t *testing.T) {
	if len(Codes()) != 260 {
		t.Errorf("there are %d codes", len(Codes()))
	}
	for _, language := range i18n.Languages() {
		owners := map[string]Code{}
		for _, code := range Codes() {
			name := code.Name(language)
			if name == "" || strings.Contains(name, "ecco.") || owners[name] != "" {
				t.Errorf("%s in %s is %q, like %q", code, language.Tag, name, owners[name])
			}
			owners[name] = code
		}
		if name := Code("A09").Name(language) + Code("").Name(language); name != "" {
			t.Errorf("a code that is not assigned is called %q", name)
		}
	}
}

func TestEveryWordIsUsed(t *testing.T) {
	unused := i18n.English().Messages("ecco.word.")
	for _, n := range builtIn().names {
		for _, word := range slices.Concat(n.redSystem, n.blackSystem, n.red, n.black, n.both) {
			delete(unused, "ecco.word."+word)
		}
	}
	if len(unused) > 0 {
		t.Errorf("no name has %v", unused)
	}
}

func TestComposingNames(t *testing.T) {
	for _, test := range []struct {
		code      Code
		tag, want string
	}{
		{"B00", "en", "Central Cannon Opening"},
		{"A28", "en", "Elephant Opening into Screen Horses vs Left Central Cannon"},
		{"A34", "en", "Elephant Opening with Right Horse vs Left Cross-Palace Cannon: Both 7th-File Soldiers"},
		{"B44", "en", "5-6 Cannons with Left Proper Horse vs Sandwiched Horses: " +
			"Black's Right File Chariot, Edge Cannon and 7th-File Soldier"},
		{"D41", "zh-Hans", "中炮进中兵对左三步虎骑河车转列炮"},
		{"D29", "zh-Hans", "顺炮直车对横车——红两头蛇对黑双横车"},
		{"D29", "zh-Hant", "順炮直車對橫車——紅兩頭蛇對黑雙橫車"},
		{"D29", "ja", "順炮・直車 対 横車（紅：両頭蛇、黒：双横車）"},
		{"D28", "et", "Samasuunalised kahurid (liinivanker) vs reavanker – punasel kahepäine madu"},
		{"D28", "vi", "Thuận Pháo trực Xe đối hoành Xe – Đỏ Lưỡng đầu xà"},
	} {
		if got := test.code.Name(i18n.Match(test.tag, "")); got != test.want {
			t.Errorf("%s in %s is %q, want %q", test.code, test.tag, got, test.want)
		}
	}
}

package club

import (
	"errors"
	"strings"
	"testing"
)

func collide(a, b name) bool {
	return a.key == b.key || a.lowerShape == b.lowerShape || a.writtenShape == b.writtenShape
}

func mustParse(t *testing.T, typed string) name {
	t.Helper()
	parsed, err := parseName(typed)
	if err != nil {
		t.Fatalf("%+q: %v", typed, err)
	}
	return parsed
}

func TestNamesInAnyScriptAreKept(t *testing.T) {
	for _, text := range []string{
		"red-player", "炮", "馬後炮", "そっぽの象", "ルーク・ナイト", "佐々", "二〇", "Mã Hồi", "Vanker Öö", "Ладья", "장기", "Ίππος",
		"ปืนใหญ่", "हाथी", "حصان", "می\u200cخواهم", "ශ්\u200dරී", "מלך", "d'horse", "7", strings.Repeat("車", MaxNameLength),
	} {
		if got := mustParse(t, text).text; got != text {
			t.Errorf("%+q became %+q", text, got)
		}
	}
}

func TestNamesAreNormalised(t *testing.T) {
	for typed, want := range map[string]string{
		"  left \t cannon\n": "left cannon",
		"ｒｅｄ\u3000１":         "red 1",
		"ｶﾉﾝ":                "カノン",
		"Ma\u0303":           "Mã",
		"Ma\u200b\u0303":     "Mã",
		"d’horse":            "d'horse",
		"\ufeffho\u00adrse":  "horse",
		"\u202ehorse":        "horse",
		"ho\u200drse\u3164":  "horse",
		"葛\U000e0100":        "葛",
	} {
		if got := mustParse(t, typed).text; got != want {
			t.Errorf("%+q became %+q, want %+q", typed, got, want)
		}
	}
}

func TestLookAlikeNamesCollide(t *testing.T) {
	for _, pair := range [][2]string{
		{"elephant", "ELEPHANT"}, {"elephant", "eIephant"}, {"elephant", "e1ephant"}, {"river", "RIVER"},
		{"horse", "h\u043erse"}, {"HORSE", "H0RSE"}, {"Horse", "\u041d\u039frse"}, {"mate", "rnate"}, {"mate", "MATE"},
		{"ape", "\u0430\u0440\u0435"}, {"horse", "hor\u200bse"}, {"horse", "𝐡𝐨𝐫𝐬𝐞"}, {"straße", "STRASSE"},
		{"車", "\uf902"}, {"馬", "\u2fba"}, {"力士", "カ士"}, {"میخواهم", "می\u200cخواهم"},
	} {
		if !collide(mustParse(t, pair[0]), mustParse(t, pair[1])) {
			t.Errorf("%+q and %+q can both be registered", pair[0], pair[1])
		}
	}
}

func TestDifferentNamesDoNotCollide(t *testing.T) {
	for _, pair := range [][2]string{{"Mã", "Má"}, {"Ma", "Mã"}, {"车", "車"}, {"tail", "tall"}, {"red 1", "red 2"}, {"öö", "oo"}} {
		if collide(mustParse(t, pair[0]), mustParse(t, pair[1])) {
			t.Errorf("%q keeps %q from being registered", pair[0], pair[1])
		}
	}
}

func TestBadNamesAreRefused(t *testing.T) {
	for typed, want := range map[string]error{
		"": ErrNameLength, " \u200b ": ErrNameLength, "\u3164": ErrNameLength, "..": ErrNameLength,
		strings.Repeat("a", MaxNameLength+1): ErrNameLength,
		"Guest":                              ErrNameTaken, "GUEST": ErrNameTaken, "访客": ErrNameTaken, "C0mputer": ErrNameTaken,
	} {
		if _, err := parseName(typed); !errors.Is(err, want) {
			t.Errorf("%+q: got %v, want %v", typed, err, want)
		}
	}
	for typed, want := range map[string]rune{
		"<b>": '<', "a/b": '/', "a\x00": 0, "=1+1": '=', "horse🐴": '🐴', "a\xff": '\ufffd', "a\u2800": '\u2800',
		"\u0301a": '\u0301', "é\u0301": '\u0301', "a\u0300\u0301\u0302\u0303\u0304": '\u0304',
	} {
		_, err := parseName(typed)
		if bad, ok := errors.AsType[*CharacterError](err); !ok || bad.Character != want {
			t.Errorf("%+q: got %v, want %U named", typed, err, want)
		}
	}
}

// A name as it is shown must find its own account, and register as itself.
func FuzzName(f *testing.F) {
	for _, seed := range []string{"Mã Hồi", "İstanbul", "می\u200cخواهم", "ｶﾞ", "a \u200b b", "ǅ", "ŉ"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		parsed, err := parseName(typed)
		if err != nil {
			return
		}
		if again, err := parseName(parsed.text); err != nil || again != parsed || NameKey(typed) != parsed.key {
			t.Errorf("%+q is read as %+q, and that as %+q (%v)", typed, parsed, again, err)
		}
	})
}

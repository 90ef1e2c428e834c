package i18n

import (
	"strings"
	"testing"
)

func TestMatch(t *testing.T) {
	tests := []struct {
		want        string
		preferences []string
	}{
		{"en", nil},
		{"en", []string{"", "*", "und", "not a tag", "fr-CH, de;q=0.9"}},
		{"zh-Hans", []string{"zh"}},
		{"zh-Hans", []string{"zh-CN,zh;q=0.9,en;q=0.8"}},
		{"zh-Hans", []string{"zh-SG"}},
		{"zh-Hans", []string{"zh-Hans-HK"}},
		{"zh-Hant", []string{"zh-TW,zh;q=0.9"}},
		{"zh-Hant", []string{"zh-HK"}},
		{"zh-Hant", []string{"zh-MO"}},
		{"zh-Hant", []string{"ZH-hant"}},
		{"zh-Hant", []string{"yue"}},
		{"ja", []string{"ja_JP.UTF-8"}},
		{"et", []string{"fi-FI,fi;q=0.9,et;q=0.8,en;q=0.7"}},
		{"vi", []string{"en;q=0.2, vi-VN;q=0.9"}},
		{"vi", []string{"ja;q=0,vi;q=0.1"}},
		{"vi", []string{"nonsense-tag-here!,vi"}},
		{"ja", []string{"ja,en"}},
		{"en", []string{"en-GB,ja;q=0.9"}},
		{"et", []string{"", "et", "ja"}},
		{"ja", []string{"ko", "ja"}},
		{"ja", []string{"ja," + strings.Repeat("fr,", 1<<16)}},
		{"en", []string{strings.Repeat("a-", 1<<16)}},
	}
	for _, test := range tests {
		if got := Match(test.preferences...).Tag; got != test.want {
			t.Errorf("Match(%.60q) = %s, want %s", test.preferences, got, test.want)
		}
	}
}

func TestLookupRefusesUnsupportedLanguages(t *testing.T) {
	for _, tag := range []string{"", "ko", "und-TW", "C", "../en"} {
		if l, ok := Lookup(tag); ok {
			t.Errorf("Lookup(%q) = %s, want none", tag, l.Tag)
		}
	}
}

package i18n

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
)

const sampleArea = `
description = "Kirjeldus"
greeting = "Tere, {{.Name}}!"
moves = { one = "{{.Count}} käik", other = "{{.Count}} käiku" }

[menu]
other = "Muu"
id = "Tunnus"
`

func sampleLanguage(t testing.TB) *Language {
	files := fstest.MapFS{"messages/sample.et.toml": {Data: []byte(sampleArea)}}
	c, err := loadCatalogue(files, "et")
	if err != nil {
		t.Fatal(err)
	}
	return &Language{Tag: "et", catalogue: func() *catalogue { return c }}
}

func TestTranslate(t *testing.T) {
	tests := []struct {
		id   string
		args []any
		want string
	}{
		{"sample.description", nil, "Kirjeldus"},
		{"sample.menu.other", nil, "Muu"},
		{"sample.menu.id", nil, "Tunnus"},
		{"sample.greeting", []any{"Name", "<b>{{.Name}}"}, "Tere, <b>{{.Name}}!"},
		{"sample.moves", []any{"Count", 1}, "1 käik"},
		{"sample.moves", []any{"Count", uint8(1)}, "1 käik"},
		{"sample.moves", []any{"Count", 0}, "0 käiku"},
		{"sample.moves", []any{"Count", "1 200"}, "1 200 käiku"},
		{"rules.side.red", nil, "Red"},
		{"sample.absent", nil, "sample.absent"},
	}
	l := sampleLanguage(t)
	for _, test := range tests {
		if got := l.T(test.id, test.args...); got != test.want {
			t.Errorf("T(%q, %v) = %q, want %q", test.id, test.args, got, test.want)
		}
		if got, want := l.Has(test.id), test.want != test.id; got != want {
			t.Errorf("Has(%q) = %v, want %v", test.id, got, want)
		}
	}
}

func TestMessagesForScripts(t *testing.T) {
	got := sampleLanguage(t).Messages("sample.moves", "sample.greeting", "rules.side.red")
	want := map[string]any{
		"sample.greeting": "Tere, {{.Name}}!",
		"sample.moves":    map[string]string{"one": "{{.Count}} käik", "other": "{{.Count}} käiku"},
		"rules.side.red":  "Red",
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBrokenFileIsNamedAndSparesTheOthers(t *testing.T) {
	for _, broken := range []string{`a = "unclosed`, `a = 1`, "\"a.b\" = 'x'\na.b = 'y'"} {
		c, err := loadCatalogue(fstest.MapFS{
			"messages/broken.et.toml": {Data: []byte(broken)},
			"messages/sample.et.toml": {Data: []byte(sampleArea)},
		}, "et")
		if err == nil || !strings.Contains(err.Error(), "broken.et.toml") {
			t.Errorf("%q: error %v does not name the file", broken, err)
		}
		if _, kept := c.messages["sample.greeting"]; !kept {
			t.Errorf("%q: the sound file was dropped", broken)
		}
	}
}

func BenchmarkTranslate(b *testing.B) {
	l := sampleLanguage(b)
	for _, id := range []string{"sample.description", "sample.moves"} {
		b.Run(id, func(b *testing.B) {
			for b.Loop() {
				l.T(id, "Count", 2)
			}
		})
	}
}

package i18n

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEveryFileBelongsToALanguage(t *testing.T) {
	entries, err := messageFiles.ReadDir("messages")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		known := slices.ContainsFunc(languages, func(l *Language) bool {
			return strings.HasSuffix(entry.Name(), "."+l.Tag+".toml")
		})
		if !known {
			t.Errorf("%s is not named AREA.TAG.toml with a tag from language.go", entry.Name())
		}
	}
}

func TestEveryLanguageHasEveryMessage(t *testing.T) {
	english := English().catalogue().messages
	for _, l := range languages {
		t.Run(l.Tag, func(t *testing.T) {
			c, err := loadCatalogue(messageFiles, l.Tag)
			if err != nil {
				t.Error(err)
			}
			missingByArea := map[string][]string{}
			for _, id := range slices.Sorted(maps.Keys(english)) {
				if translated, found := c.messages[id]; found {
					checkTranslation(t, id, english[id], translated)
				} else {
					area, key, _ := strings.Cut(id, ".")
					missingByArea[area] = append(missingByArea[area], key)
				}
			}
			for area, keys := range missingByArea {
				t.Errorf("%s.%s.toml lacks %s", area, l.Tag, strings.Join(keys, ", "))
			}
			for id := range c.messages {
				if _, found := english[id]; !found {
					t.Errorf("%s has no English original", id)
				}
			}
		})
	}
}

// placeholder is the only template syntax that scripts can fill in too.
var placeholder = regexp.MustCompile(`\{\{\.(\w+)\}\}`)

func placeholders(text string) []string {
	names := placeholder.FindAllString(text, -1)
	slices.Sort(names)
	return slices.Compact(names)
}

func checkTranslation(t *testing.T, id string, original, translated message) {
	t.Helper()
	forms := translated.forms
	if forms == nil {
		forms = map[string]string{"other": translated.text}
	}
	for form, text := range forms {
		if strings.TrimSpace(text) == "" && strings.TrimSpace(original.text) != "" {
			t.Errorf("%s is empty", id)
		}
		if strings.Contains(placeholder.ReplaceAllString(text, ""), "{{") {
			t.Errorf("%s has a placeholder that is not written {{.Name}}: %q", id, text)
		}
		got, want := placeholders(text), placeholders(original.text)
		if form != "other" {
			// "One move" may spell its number out.
			got, want = placeholders(text+"{{.Count}}"), placeholders(original.text+"{{.Count}}")
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s has the placeholders %v, but English has %v", id, got, want)
		}
	}
}

// idUse matches T("a.b") in Go, t("a.b") in TypeScript, and {{t "a.b"}} or
// {{.T "a.b"}} in templates. An id that ends in a dot, or is followed by "+",
// is only the start of one.
var idUse = regexp.MustCompile(`\b[tT](?:\(\s*|\s+)["'` + "`" + `]([\w-]+\.[\w.-]*)["'` + "`" + `](\s*\+)?`)

// problemUse matches the ids of the API's problems: the first text in a call of
// Refuse or Recognise.
var problemUse = regexp.MustCompile(`\b(?:Refuse|Recognise)\([^"\n]*"([\w-]+\.[\w.-]*)"(\s*\+)?`)

// unknownIDs returns the ids that source uses and English does not have.
func unknownIDs(source string) []string {
	var unknown []string
	uses := slices.Concat(idUse.FindAllStringSubmatch(source, -1), problemUse.FindAllStringSubmatch(source, -1))
	for _, match := range uses {
		id := match[1]
		isPrefix := strings.HasSuffix(id, ".") || match[2] != ""
		if !English().Has(id) && !(isPrefix && len(English().Messages(id)) > 0) {
			unknown = append(unknown, id)
		}
	}
	return unknown
}

func TestUnknownIDsAreNoticed(t *testing.T) {
	source := `l.T("go.a", "Count", 1); t(
		'script.b'); {{t "page.c"}} {{$.T "page.d"}} l.T("absent." + name)
		l.T("rules.side.red") l.T("rules.side." + name) split("not.id") import "not.ts"
		Refuse(http.StatusConflict, "problem.e") Recognise(ErrF, 409, "problem.f") Refuse(403, "problem.banned")`
	want := []string{"go.a", "script.b", "page.c", "page.d", "absent.", "problem.e", "problem.f"}
	if got := unknownIDs(source); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryIDInTheSourceExists(t *testing.T) {
	module := os.DirFS("../../..")
	err := fs.WalkDir(module, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && isForeignFolder(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || !showsMessages(name):
			return nil
		}
		source, err := fs.ReadFile(module, name)
		for _, id := range unknownIDs(string(source)) {
			t.Errorf("%s uses %q, which no catalogue has", name, id)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// The server makes these ids from the refusals, so no search of the source finds them.
func TestEveryRefusalOfAGameHasAMessage(t *testing.T) {
	for _, refusal := range constantsIn[string](t, "internal/site/game", "Refusal") {
		if !English().Has("problem." + refusal) {
			t.Errorf("the refusal %q has no message", refusal)
		}
	}
}

func isForeignFolder(name string) bool {
	return strings.HasPrefix(name, ".") ||
		slices.Contains([]string{"node_modules", "testdata", "test-results", "playwright-report"}, name)
}

func showsMessages(name string) bool {
	return !strings.HasSuffix(name, "_test.go") &&
		slices.Contains([]string{".go", ".ts", ".html", ".tmpl", ".gohtml"}, path.Ext(name))
}

package pages

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestTheLinterChecksTheSameBrowsers(t *testing.T) {
	content, err := os.ReadFile("../../../../package.json")
	if err != nil {
		t.Fatal(err)
	}
	var manifest struct{ Browserslist []string }
	if err := json.Unmarshal(content, &manifest); err != nil {
		t.Fatal(err)
	}
	want := []string{
		"chrome >= " + oldestBrowsers.Chrome,
		"firefox >= " + oldestBrowsers.Firefox,
		"safari >= " + oldestBrowsers.Safari,
		"ios_saf >= " + oldestBrowsers.Safari,
	}
	if !slices.Equal(manifest.Browserslist, want) {
		t.Errorf("package.json lists %q, want %q", manifest.Browserslist, want)
	}
}

func TestBundleRewritesWhatTheOldestBrowsersLack(t *testing.T) {
	files, err := bundle(sources(map[string]string{
		"scripts/pages/one.ts": `class One { static { console.log(this); } }`,
		"styles/site/a.css":    `.board { user-select: none }`,
	}))
	if err != nil {
		t.Fatal(err)
	}
	if script := string(files["scripts/pages/one.js"]); strings.Contains(script, "static{") {
		t.Errorf("Safari 15.4 cannot read the static block in %q", script)
	}
	if sheet := string(files[siteStyles]); !strings.Contains(sheet, "-webkit-user-select") {
		t.Errorf("%q lacks Safari's prefix", sheet)
	}
}

func TestBundleRefusesWhatItCannotRewrite(t *testing.T) {
	for name, text := range map[string]string{
		"scripts/pages/one.ts": `console.log(/(?<=a)b/);`,
		browserCheck:           `const modern = 1; console.log(modern);`,
	} {
		_, err := bundle(sources(map[string]string{name: text}))
		if err == nil || !strings.Contains(err.Error(), name+":1") {
			t.Errorf("%s: got %v, want an error that names %s", text, err, name)
		}
	}
}

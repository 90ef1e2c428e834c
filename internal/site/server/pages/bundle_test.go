package pages

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chuhe-xiangqi/chuhe/web"
)

func sources(files map[string]string) fstest.MapFS {
	tree := fstest.MapFS{"scripts/site.ts": {Data: []byte("export {};")}, browserCheck: {}, workerSource: {}}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return tree
}

func TestBundleFindsFilesByFolder(t *testing.T) {
	files, err := bundle(sources(map[string]string{
		"scripts/pages/one.ts":   `import { word } from "../site/word.ts"; console.log(word);`,
		"scripts/site/word.ts":   `export const word: string = "river";`,
		"styles/site/a.css":      `.first { top: 0 }`,
		"styles/site/b.css":      `.second { top: 1px }`,
		"styles/pages/one.css":   `@import "../one/part.css";`,
		"styles/one/part.css":    `.part { top: 0 }`,
		"scripts/site/unused.ts": `this is not TypeScript`,
	}))
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"scripts/pages/one.js": `"river"`,
		"styles/site.css":      `.first{top:0}.second{top:1px}`,
		"styles/pages/one.css": `.part{top:0}`,
	} {
		if !strings.Contains(string(files[name]), want) {
			t.Errorf("%s is %q, which lacks %q", name, files[name], want)
		}
	}
}

func TestBundleNamesTheFaultyLine(t *testing.T) {
	_, err := bundle(sources(map[string]string{"scripts/pages/one.ts": "\nconst = 1;"}))
	if err == nil || !strings.Contains(err.Error(), "scripts/pages/one.ts:2") {
		t.Errorf("got %v, want the file and line", err)
	}
}

func TestEmbeddedSourcesCompile(t *testing.T) {
	if _, err := compile(); err != nil {
		t.Fatal(err)
	}
}

// The Content-Security-Policy would silently drop these, on pages that a browser test may not open.
func TestTemplatesHoldNoInlineScriptOrStyle(t *testing.T) {
	inline := regexp.MustCompile(`<style|<script( type="module")?>|<[^>]*\s(style|on[a-z]+)="`)
	for _, name := range append(glob(web.Files, "templates/*/*.html"), "templates/layout.html") {
		text, err := readSource(web.Files, name)
		if err != nil {
			t.Fatal(err)
		}
		if found := inline.FindString(text); found != "" {
			t.Errorf("%s holds %s", name, found)
		}
	}
}

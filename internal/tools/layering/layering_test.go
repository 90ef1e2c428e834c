// Package layering holds the test that keeps imports pointing towards the rules.
package layering

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/chuhe-xiangqi/chuhe/"

// layers runs from the core outwards. A folder may import from itself, from
// folders inside it, and from earlier layers.
var layers = [][]string{
	{"internal/text/halfwidth", "internal/text/fault", "internal/rules/board"},
	{"internal/rules/arbiter"},
	{"xiangqi"},
	{"internal/engine/nnue", "internal/engine/handeval", "internal/text/spelling"},
	{"internal/engine/search"},
	{"notation", "engine", "internal/artwork", "web"},
	{"record", "internal/engine/uci"},
	{"format", "diagram", "internal/site/game"},
	{"internal/text/i18n"},
	{application},
	{"internal/site/server"},
	{"internal/cli", "internal/lab"},
	{"cmd", "internal/cmd", "e2e"},
}

// application stands for every folder under internal that no layer names.
// These may import each other, as far as Go allows.
const application = "internal"

// standardLibraryOnly lists the folders that may use no other module.
var standardLibraryOnly = []string{"internal/text/halfwidth", "internal/rules/board", "internal/rules/arbiter", "xiangqi"}

// place returns the most specific entry of layers that holds a package.
func place(pkg string) (folder string, layer int, found bool) {
	for folder := pkg; folder != "."; folder = path.Dir(folder) {
		for layer, folders := range layers {
			if slices.Contains(folders, folder) {
				return folder, layer, true
			}
		}
	}
	return "", 0, false
}

// checkImport says why pkg, a path within the module, may not have the import.
func checkImport(pkg, imported string) error {
	folder, layer, found := place(pkg)
	if !found {
		return fmt.Errorf("%s is in no layer", pkg)
	}
	if imported == "C" {
		return fmt.Errorf("%s uses cgo", pkg)
	}
	target, isOurs := strings.CutPrefix(imported, module)
	if !isOurs {
		host, _, _ := strings.Cut(imported, "/")
		if strings.Contains(host, ".") && slices.Contains(standardLibraryOnly, folder) {
			return fmt.Errorf("%s imports %s, but may use only the standard library", pkg, imported)
		}
		return nil
	}
	targetFolder, targetLayer, _ := place(target)
	if targetFolder != folder && targetLayer >= layer {
		return fmt.Errorf("%s imports %s, which is not in a layer beneath it", pkg, target)
	}
	if targetFolder == "internal/lab" && folder != targetFolder && folder != "internal/cmd" {
		return fmt.Errorf("%s imports %s, which users do not install", pkg, target)
	}
	return nil
}

func TestCheckImport(t *testing.T) {
	tests := []struct {
		pkg, imported string
		allowed       bool
	}{
		{"xiangqi", "strings", true},
		{"xiangqi", module + "internal/rules/board", true},
		{"format/internal/pgn", module + "record", true},
		{"engine", module + "engine/internal/table", true},
		{"internal/site/play", module + "internal/site/store", true},
		{"internal/rules/board", module + "xiangqi", false},
		{"xiangqi", "golang.org/x/text/width", false},
		{"engine", module + "notation", false},
		{"engine", "C", false},
		{"format", module + "internal/site/store", false},
		{"internal/site/game", module + "internal/site/store", false},
		{"internal/site/store", module + "internal/site/server/pages", false},
		{"cmd/chuhe", module + "internal/tools/lab/match", false},
		{"unplaced", "strings", false},
	}
	for _, test := range tests {
		if err := checkImport(test.pkg, test.imported); (err == nil) != test.allowed {
			t.Errorf("%s importing %s: got %v, want allowed = %v", test.pkg, test.imported, err, test.allowed)
		}
	}
}

// Tests may import anything. Files are parsed, not built, so that those for
// other systems are checked too.
func TestImportsPointTowardsTheRules(t *testing.T) {
	err := fs.WalkDir(os.DirFS("../../.."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && isOutsideTheBuild(name):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join("../../..", name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			if err := checkImport(path.Dir(name), imported); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func isOutsideTheBuild(folder string) bool {
	base := path.Base(folder)
	_, err := os.Stat(path.Join("../../..", folder, "go.mod"))
	isOtherModule := err == nil
	return isOtherModule || strings.HasPrefix(base, ".") || base == "node_modules" || base == "testdata"
}

// Package layering holds the tests that keep each package in its place.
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

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

const (
	module = "github.com/chuhe-xiangqi/chuhe/"
	root   = "../../.."
)

// layerOf returns the number of a package's layer, or -1 if it has none.
func layerOf(pkg string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, pkg) })
}

func isWithin(pkg string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") })
}

// checkImport says why pkg, a path within the module, may not have the import.
func checkImport(pkg, imported string) error {
	if imported == "C" {
		return fmt.Errorf("%s uses cgo", pkg)
	}
	target, isOurs := strings.CutPrefix(imported, module)
	if !isOurs {
		host, _, _ := strings.Cut(imported, "/")
		if strings.Contains(host, ".") && isWithin(pkg, standardLibraryOnly...) {
			return fmt.Errorf("%s imports %s, but may use only the standard library", pkg, imported)
		}
		return nil
	}
	if layer := layerOf(target); layer < 0 || layer >= layerOf(pkg) {
		return fmt.Errorf("%s imports %s, which is not in a layer before it", pkg, target)
	}
	for folder := pkg; folder != "."; folder = path.Dir(folder) {
		if allowed, narrowed := mayUse[folder]; narrowed {
			if !isWithin(target, allowed...) {
				return fmt.Errorf("%s imports %s, but %s may use only %v", pkg, target, folder, allowed)
			}
			break
		}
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
		{"internal/site/play", module + "internal/site/store", true},
		{"internal/tools/lab", module + "internal/site/puzzle", true},

		{"internal/site/store", module + "internal/cli/terminal", false},
		{"internal/site/play", module + "internal/site/review", false},
		{"internal/site/play", module + "internal/site/library", false},
		{"internal/site/game", module + "internal/site/store", false},
		{"internal/site/club", module + "internal/site/server", false},
		{"internal/site/play", module + "internal/engine/search", false},
		{"internal/cli/terminal", module + "internal/site/store", false},
		{"format", module + "internal/site/store", false},
		{"format", module + "engine", false},
		{"engine", module + "notation", false},
		{"engine", "C", false},

		{"internal/rules/board", module + "xiangqi", false},
		{"internal/rules/board", module + "internal/version", false},
		{"internal/rules/arbiter", "golang.org/x/sys/cpu", false},
		{"xiangqi", "golang.org/x/text/width", false},

		{"unplaced", module + "xiangqi", false},
		{"internal/cli", module + "unplaced", false},
	}
	for _, test := range tests {
		if err := checkImport(test.pkg, test.imported); (err == nil) != test.allowed {
			t.Errorf("%s importing %s: got %v, want allowed = %v", test.pkg, test.imported, err, test.allowed)
		}
	}
}

// wantNoImports fails if the tables let any package of the first kind import one
// in the folders.
func wantNoImports(t *testing.T, isImporter func(pkg string) bool, folders ...string) {
	t.Helper()
	all := slices.Concat(layers...)
	for _, pkg := range all {
		for _, target := range all {
			if isImporter(pkg) && isWithin(target, folders...) && checkImport(pkg, module+target) == nil {
				t.Errorf("%s may import %s", pkg, target)
			}
		}
	}
}

func TestNothingThatUsersInstallMayImportTheTools(t *testing.T) {
	wantNoImports(t, func(pkg string) bool { return !isWithin(pkg, "internal/tools", "e2e") }, "internal/tools", "e2e")
}

func TestTheEngineKnowsNoFilesSiteOrLanguage(t *testing.T) {
	wantNoImports(t, func(pkg string) bool { return isWithin(pkg, "internal/engine", "engine") },
		"format", "record", "notation", "internal/site", "web", "internal/text")
}

// misplaced lists the packages that have no place, and the places that have no
// package or are named twice.
func misplaced(packages, places []string) (faults []string) {
	for _, pkg := range packages {
		if !slices.Contains(places, pkg) {
			faults = append(faults, pkg+" has no place")
		}
	}
	for i, place := range places {
		if !slices.Contains(packages, place) {
			faults = append(faults, place+" is no package")
		} else if slices.Contains(places[:i], place) {
			faults = append(faults, place+" has two places")
		}
	}
	return faults
}

func TestMisplaced(t *testing.T) {
	got := misplaced([]string{"kept", "new"}, []string{"kept", "gone", "kept"})
	if want := []string{"new has no place", "gone is no package", "kept has two places"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEveryPackageHasOnePlace(t *testing.T) {
	var packages []string
	for _, name := range goFiles(t) {
		packages = append(packages, path.Dir(name))
	}
	slices.Sort(packages)
	for _, fault := range misplaced(slices.Compact(packages), slices.Concat(layers...)) {
		t.Errorf("%s; mend the layers in places_test.go", fault)
	}
}

// Tests may import anything. Files are parsed, not built, so that those for
// other systems are checked too.
func TestImportsPointTowardsTheRules(t *testing.T) {
	for _, name := range slices.DeleteFunc(goFiles(t), isTest) {
		file, err := parser.ParseFile(token.NewFileSet(), path.Join(root, name), nil, parser.ImportsOnly)
		must.Succeed(t, err)
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			if err := checkImport(path.Dir(name), imported); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

// goFiles lists the module's Go files by their paths from its root.
func goFiles(t *testing.T) (names []string) {
	must.Succeed(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && isOutsideTheBuild(name):
			return fs.SkipDir
		case path.Ext(name) == ".go":
			names = append(names, name)
		}
		return nil
	}))
	return names
}

func isOutsideTheBuild(folder string) bool {
	base := path.Base(folder)
	_, err := os.Stat(path.Join(root, folder, "go.mod"))
	isOtherModule := err == nil
	return isOtherModule || strings.HasPrefix(base, ".") || base == "node_modules" || base == "testdata"
}

package chuhe_test

import (
	"go/ast"
	"go/doc"
	"go/doc/comment"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/chuhe-xiangqi/chuhe"

var publicPackages = []string{"xiangqi", "notation", "record", "format", "diagram", "engine"}

// parsePackage returns a package's files, without its tests.
func parsePackage(t *testing.T, folder string) (*token.FileSet, []*ast.File) {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join(folder, "*.go")) // the pattern is well formed
	fileSet := token.NewFileSet()
	var files []*ast.File
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(fileSet, name, nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	return fileSet, files
}

func TestExportsNameNothingInternal(t *testing.T) {
	for _, folder := range publicPackages {
		fileSet, files := parsePackage(t, folder)
		for _, file := range files {
			internal := map[string]bool{}
			for _, spec := range file.Imports {
				imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
				internal[path.Base(imported)] = strings.Contains(imported, "/internal/")
			}
			ast.FileExports(file)
			ast.Inspect(file, func(node ast.Node) bool {
				if selector, ok := node.(*ast.SelectorExpr); ok {
					if name, ok := selector.X.(*ast.Ident); ok && internal[name.Name] {
						t.Errorf("%v: an export names %s.%s", fileSet.Position(node.Pos()), name, selector.Sel)
					}
				}
				_, isBody := node.(*ast.BlockStmt)
				return !isBody
			})
		}
	}
}

// The go doc command shows no examples, so each overview quotes one. "..."
// stands for lines that it leaves out.
func TestOverviewsQuoteExamplesThatRun(t *testing.T) {
	for _, folder := range publicPackages {
		examples, err := os.ReadFile(filepath.Join(folder, "example_test.go"))
		if err != nil {
			t.Fatal(err)
		}
		lines := overviewCode(t, folder)
		if len(lines) == 0 {
			t.Errorf("the overview of %s shows no code", folder)
		}
		rest := string(examples)
		for _, line := range lines {
			var found bool
			if _, rest, found = strings.Cut(rest, line); !found {
				t.Errorf("the overview of %s has a line that its examples lack: %s", folder, line)
				break
			}
		}
	}
}

// overviewCode returns the lines of the overview's blocks that use the package.
func overviewCode(t *testing.T, folder string) (lines []string) {
	t.Helper()
	fileSet, files := parsePackage(t, folder)
	docs, err := doc.NewFromFiles(fileSet, files, path.Join(module, folder))
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range docs.Parser().Parse(docs.Doc).Content {
		code, ok := block.(*comment.Code)
		if !ok || !strings.Contains(code.Text, folder+".") {
			continue
		}
		for line := range strings.Lines(code.Text) {
			if line = strings.TrimSpace(line); line != "..." {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

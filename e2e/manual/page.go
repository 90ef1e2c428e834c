// Package manual reads README.md and the pages under docs/, so that tests can
// hold them to the program.
//
// Every chuhe and lab command on a page must fit the program's grammar. The
// fence of a block says what else is done with it:
//
//   - "sh run" is run, and must succeed.
//   - "console" is run from each "$ ", and must print what the page shows, where
//     "…" stands for any text.
//   - "console fails" is the same, but each command must exit with status 1.
//   - "LANGUAGE file=NAME" is saved under that name for the blocks that follow.
package manual

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// A Page is one Markdown file.
type Page struct {
	Name     string // from the root of the checkout, with slashes
	Blocks   []Block
	Spans    []string // code within a sentence or a table
	Links    []string // the targets of links and images
	Pictures []Picture
	Anchors  []string // as GitHub derives them from the headings
}

// A Picture is an image on a page.
type Picture struct {
	File        string // from the root of the checkout, with slashes
	Description string // for those who cannot see it
}

// A Block is fenced code.
type Block struct {
	Line     int
	Language string
	Mark     string // what follows the language on the fence
	Text     string
}

// Read returns the pages of the checkout at root, the README first.
func Read(root string) ([]Page, error) {
	checkout := os.DirFS(root)
	var names []string
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/*/*.md"} {
		found, err := fs.Glob(checkout, pattern)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("%s has no %s", root, pattern)
		}
		names = append(names, found...)
	}
	var pages []Page
	for _, name := range names {
		source, err := fs.ReadFile(checkout, name)
		if err != nil {
			return nil, err
		}
		pages = append(pages, parsePage(name, source))
	}
	return pages, nil
}

func parsePage(name string, source []byte) Page {
	page := Page{Name: name}
	headings := map[string]int{}
	parser := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()
	visit(parser.Parse(text.NewReader(source)), func(node ast.Node) {
		switch node := node.(type) {
		case *ast.FencedCodeBlock:
			if node.Info != nil {
				page.Blocks = append(page.Blocks, newBlock(node, source))
			}
		case *ast.CodeSpan:
			page.Spans = append(page.Spans, textOf(node, source))
		case *ast.Link:
			page.Links = append(page.Links, string(node.Destination))
		case *ast.Image:
			page.Links = append(page.Links, string(node.Destination))
			file := path.Join(path.Dir(name), string(node.Destination))
			page.Pictures = append(page.Pictures, Picture{File: file, Description: textOf(node, source)})
		case *ast.Heading:
			anchor := anchorOf(textOf(node, source))
			if headings[anchor]++; headings[anchor] > 1 {
				anchor = fmt.Sprintf("%s-%d", anchor, headings[anchor]-1)
			}
			page.Anchors = append(page.Anchors, anchor)
		}
	})
	return page
}

func newBlock(node *ast.FencedCodeBlock, source []byte) Block {
	language, mark, _ := strings.Cut(string(node.Info.Segment.Value(source)), " ")
	return Block{
		Line:     1 + bytes.Count(source[:node.Info.Segment.Start], []byte("\n")),
		Language: language,
		Mark:     mark,
		Text:     string(node.Lines().Value(source)),
	}
}

func visit(node ast.Node, see func(ast.Node)) {
	see(node)
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		visit(child, see)
	}
}

func textOf(parent ast.Node, source []byte) string {
	var all strings.Builder
	visit(parent, func(node ast.Node) {
		if part, ok := node.(*ast.Text); ok {
			all.Write(part.Segment.Value(source))
		}
	})
	return strings.ReplaceAll(all.String(), "\n", " ")
}

func anchorOf(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		default:
			return -1
		}
	}, heading)
}

// A Step is some shell code, and the output that the page shows for it.
type Step struct {
	Script, Output string
}

// Steps returns an sh block as one step, and a console block as one for each
// line that starts with "$ ". Other blocks have none.
func (b Block) Steps() []Step {
	if b.Language == "sh" {
		return []Step{{Script: b.Text}}
	}
	if b.Language != "console" {
		return nil
	}
	var steps []Step
	for line := range strings.Lines(b.Text) {
		script, prompted := strings.CutPrefix(line, "$ ")
		last := len(steps) - 1
		switch {
		case prompted || last < 0:
			steps = append(steps, Step{Script: script})
		case strings.HasSuffix(steps[last].Script, "\\\n"):
			steps[last].Script += line
		default:
			steps[last].Output += line
		}
	}
	return steps
}

// Package worksheet lays exercises out for a black-and-white printer, with their
// answers on a page of their own. The site and the command line print the same sheet.
package worksheet

import (
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/web"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

//go:embed sheet.html
var sheetHTML string

// Sheet is what to print, and how.
type Sheet struct {
	Title, Description string // either may be empty
	Exercises          []Exercise

	// WithKey adds the answers. Without it, the HTML holds none of their moves or explanations.
	WithKey bool

	Language *i18n.Language
	Notation notation.Style
	Pieces   artwork.PieceSet
}

// Exercise is an item whose moves are legal.
type Exercise struct {
	teach.Item

	// AsksOn has the reader of a game say how they would go on from its diagram.
	AsksOn bool

	// KeepsStart draws the start of a problem whose lead is one move, and gives that move in words.
	KeepsStart bool

	// Suggestion is the computer's line from the diagram, for an item with no answer of its own.
	Suggestion []xiangqi.Move
}

// view is what the templates get.
type view struct {
	Language, Title, Description string
	Style                        template.CSS
	Rows                         []row
	Key                          []answer
}

// WritePage writes the sheet as an HTML page that needs no other file and no script.
func (s Sheet) WritePage(out io.Writer) error {
	style, err := web.Files.ReadFile("styles/worksheet/sheet.css")
	if err != nil {
		return err
	}
	return s.render(out, "page", template.CSS(style))
}

// IsPage reports whether a file is one that [Sheet.WritePage] wrote.
func IsPage(file io.Reader) bool {
	head, _ := io.ReadAll(io.LimitReader(file, 200)) // what cannot be read is no sheet
	return strings.Contains(string(head), `<meta name="generator" content="chuhe worksheet">`)
}

// Element returns the sheet for a page that has the styles of web/styles/worksheet/sheet.css.
func (s Sheet) Element() (template.HTML, error) {
	var element strings.Builder
	err := s.render(&element, "sheet", "")
	return template.HTML(element.String()), err
}

func (s Sheet) render(out io.Writer, name string, style template.CSS) error {
	templates, err := template.New("").Funcs(template.FuncMap{"t": s.Language.T}).Parse(sheetHTML)
	if err != nil {
		return err
	}
	page := view{
		Language:    s.Language.Tag,
		Title:       cmp.Or(s.Title, s.Language.T("worksheet.title")),
		Description: s.Description,
		Style:       style,
		Rows:        inRows(s.questions()),
	}
	if s.WithKey {
		page.Key = s.answers()
	}
	return templates.ExecuteTemplate(out, name, page)
}

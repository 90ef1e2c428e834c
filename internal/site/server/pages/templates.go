package pages

import (
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"net/url"
	"path"
	"strings"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// templateKey names a page in one language. Each has its own copy of the templates, so that
// the function t needs no argument for the language.
type templateKey struct {
	page, language string
}

// pageTemplates makes each copy when it is first needed. Most never are, and all of
// them together would be a good part of what the collector walks in every cycle.
type pageTemplates map[templateKey]func() *template.Template

func parseTemplates(sources fs.FS, assets *assets) (pageTemplates, error) {
	shared, err := template.New("layout.html").
		Funcs(templateFunctions(assets)).
		ParseFS(sources, "templates/layout.html", "templates/partials/*.html")
	if err != nil {
		return nil, err
	}
	templates := pageTemplates{}
	for _, file := range glob(sources, "templates/pages/*.html") {
		page, err := template.Must(shared.Clone()).ParseFS(sources, file)
		if err != nil {
			return nil, err
		}
		name := strings.TrimSuffix(path.Base(file), ".html")
		for _, language := range i18n.Languages() {
			templates[templateKey{name, language.Tag}] = sync.OnceValue(func() *template.Template {
				return template.Must(page.Clone()).Funcs(template.FuncMap{"t": language.T, "number": language.Number, "percent": language.Percent})
			})
		}
	}
	return templates, nil
}

func templateFunctions(assets *assets) template.FuncMap {
	return template.FuncMap{
		"t":          i18n.English().T,
		"number":     i18n.English().Number,
		"percent":    i18n.English().Percent,
		"minutes":    func(seconds int) float64 { return float64(seconds) / 60 },
		"pathEscape": url.PathEscape,
		"languages":  i18n.Languages,
		"asset":      assets.url,
		"list":       func(items ...any) []any { return items },
		"dict":       dictionary,
		"qrCode":     qrCode,
		"topRung":    func() int { return game.TopRung },
		"nextRung":   game.RungAbove,
		"json": func(value any) (string, error) {
			text, err := json.Marshal(value)
			return string(text), err
		},
		"icon": func(name string) template.HTML {
			address := template.HTMLEscapeString(assets.url("images/icons.svg") + "#" + name)
			return template.HTML(`<svg class="icon" aria-hidden="true"><use href="` + address + `"/></svg>`)
		},
	}
}

// dictionary lets a template pass several named values to another.
func dictionary(pairs ...any) (map[string]any, error) {
	if len(pairs)%2 != 0 {
		return nil, fmt.Errorf("dict needs pairs of names and values, and got %d items", len(pairs))
	}
	values := make(map[string]any)
	for i := 0; i < len(pairs); i += 2 {
		values[fmt.Sprint(pairs[i])] = pairs[i+1]
	}
	return values, nil
}

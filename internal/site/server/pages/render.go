// Package pages renders the site's HTML and serves its scripts, styles and images.
//
// A page called NAME is web/templates/pages/NAME.html inside the common layout, with
// web/scripts/pages/NAME.ts and web/styles/pages/NAME.css where they exist. docs/web.md says
// how to add one.
package pages

import (
	"bytes"
	"fmt"
	"log/slog"
	"net/http"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/web"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// compiled is the embedded sources, bundled and parsed. It never changes once built.
type compiled struct {
	assets    *assets
	templates pageTemplates
}

var compile = sync.OnceValues(func() (*compiled, error) {
	assets, err := buildAssets(web.Files)
	if err != nil {
		return nil, err
	}
	templates, err := parseTemplates(web.Files, assets)
	if err != nil {
		return nil, err
	}
	return &compiled{assets, templates}, nil
})

// view is the dot of every template.
type view struct {
	Data         any // the page's own
	Page         string
	Path         string
	Club         string // its name, if it has one
	Visitor      visitor
	Preferences  Preferences
	Choices      map[string][]string
	Navigation   []section
	Assets       string
	Messages     string
	DefaultRules xiangqi.RuleSet
	Browsers     browserVersions // the oldest that the site supports

	from *server.Visitor
}

// Handler serves a page that needs no data.
func Handler(page string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		Render(w, r, page, nil)
	})
}

// Render answers with a page, whose template sees data as .Data.
func Render(w http.ResponseWriter, r *http.Request, page string, data any) {
	RenderStatus(w, r, http.StatusOK, page, data)
}

// RenderStatus is Render with another status than 200.
func RenderStatus(w http.ResponseWriter, r *http.Request, status int, page string, data any) {
	content, err := execute(r, page, data)
	if err != nil {
		slog.ErrorContext(r.Context(), "rendering a page", "page", page, "error", err)
		if page == errorPage {
			http.Error(w, http.StatusText(status), status)
		} else {
			Error(w, r, http.StatusInternalServerError, "")
		}
		return
	}
	rememberLanguage(w, r)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	// A page depends on who asks, and a game on when: the back button must not show an old copy.
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_, _ = w.Write(content)
}

const errorPage = "error"

// Error answers with the error page. The detail is translated text, or empty for the usual words.
func Error(w http.ResponseWriter, r *http.Request, status int, detail string) {
	kind := "refused"
	switch {
	case status == http.StatusNotFound:
		kind = "missing"
	case status >= http.StatusInternalServerError:
		kind = "broken"
	}
	RenderStatus(w, r, status, errorPage, map[string]any{"Kind": kind, "Status": status, "Detail": detail})
}

func execute(r *http.Request, page string, data any) ([]byte, error) {
	site, err := compile()
	if err != nil {
		return nil, err
	}
	visitor := visitorOf(r)
	layout, ok := site.templates[templateKey{page, visitor.Language.Tag}]
	if !ok {
		return nil, fmt.Errorf("there is no web/templates/pages/%s.html", page)
	}
	var content bytes.Buffer
	err = layout().Execute(&content, view{
		Data:         data,
		Page:         page,
		Path:         r.URL.Path,
		Club:         server.VisitorFrom(r.Context()).ClubName(),
		Visitor:      visitor,
		Preferences:  PreferencesOf(r),
		Choices:      map[string][]string{"board": boards, "pieces": pieceSets, "notation": notations, "theme": themes, "confirm": confirms},
		Navigation:   navigation(r.URL.Path, visitor.Admin),
		Assets:       site.assets.base(),
		Messages:     site.assets.url(messagesScript(visitor.Language)),
		DefaultRules: game.Standard().Rules,
		Browsers:     oldestBrowsers,
		from:         server.VisitorFrom(r.Context()),
	})
	return content.Bytes(), err
}

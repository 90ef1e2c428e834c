package pages

import (
	"cmp"
	"encoding/json"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// paperColour is the light theme's --paper, which a phone shows while the site starts.
const paperColour = "#f5eee0"

// manifest describes the site as an app: https://www.w3.org/TR/appmanifest/.
type manifest struct {
	ID              string         `json:"id"`
	Name            string         `json:"name"`
	Description     string         `json:"description"`
	Language        string         `json:"lang"`
	StartURL        string         `json:"start_url"`
	Scope           string         `json:"scope"`
	Display         string         `json:"display"`
	BackgroundColor string         `json:"background_color"`
	ThemeColor      string         `json:"theme_color"`
	Icons           []manifestIcon `json:"icons"`
}

type manifestIcon struct {
	Source  string `json:"src"`
	Sizes   string `json:"sizes"`
	Type    string `json:"type"`
	Purpose string `json:"purpose"`
}

// mountInstalling adds what a browser needs to install the site.
func mountInstalling(s *server.Server, assets *assets) {
	for _, icon := range appIcons {
		s.HandleStatic("GET "+icon.path, icon.handler())
	}
	s.Handle("GET /manifest.webmanifest", http.HandlerFunc(serveManifest))
	s.Handle("GET /offline", offlinePage(s))
	s.HandleStatic("GET /service-worker.js", serviceWorker(assets))
}

func serveManifest(w http.ResponseWriter, r *http.Request) {
	visitor := server.VisitorFrom(r.Context())
	app := manifest{
		ID:              "/",
		Name:            cmp.Or(visitor.ClubName(), visitor.Text.T("site.name")),
		Description:     visitor.Text.T("site.description"),
		Language:        visitor.Text.Tag,
		StartURL:        "/",
		Scope:           "/",
		Display:         "standalone",
		BackgroundColor: paperColour,
		ThemeColor:      paperColour,
	}
	for _, icon := range appIcons {
		if icon.purpose != "" {
			app.Icons = append(app.Icons, manifestIcon{icon.path, icon.sizes(), contentTypes[".png"], icon.purpose})
		}
	}
	w.Header().Set("Content-Type", "application/manifest+json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(app)
}

// serviceWorker is served from the root, which lets it act for every page.
func serviceWorker(assets *assets) http.Handler {
	script := assets.files[workerOutput].plain
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentTypes[".js"])
		w.Header().Set("Cache-Control", "no-cache")
		_, _ = w.Write(script)
	})
}

// offlinePage is kept by the service worker, and may be shown long afterwards to
// somebody else. So it has no layout, and nothing about the visitor.
func offlinePage(s *server.Server) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		visitor := server.VisitorFrom(r.Context())
		page, err := Fragment{Page: "offline", Template: "whole-page"}.Row(visitor.Text, "", map[string]string{
			"Language": visitor.Text.Tag,
			"Theme":    PreferencesOf(r).Theme,
			"Club":     visitor.ClubName(),
		})
		if err != nil {
			s.WriteProblem(w, r, err)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Cache-Control", "no-store")
		_, _ = w.Write([]byte(page.HTML))
	})
}

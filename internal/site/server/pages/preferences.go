package pages

import (
	"net/http"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// Preferences are a visitor's choices of how the site looks and sounds. Each is kept in a cookie
// of its own name, which the page's script sets. The language supplies the defaults.
type Preferences struct {
	BoardTheme string // "auto" until one is chosen, since only the styles know if more contrast is wanted
	Pieces     string
	Notation   string
	Theme      string
	Sound      string
	Threats    string
	Confirm    string // in which games a move is confirmed before it is sent
}

var (
	boards    = []string{"wood", "jade", "contrast"}
	pieceSets = names(artwork.PieceSets())
	notations = []string{"wxf", "chinese", "traditional", "vietnamese", "algebraic", "winboard", "iccs"}
	themes    = []string{"system", "light", "dark"}
	confirms  = []string{"off", "slow", "on"}
	switches  = []string{"on", "off"}
)

func names[Name ~string](values []Name) []string {
	all := make([]string, len(values))
	for i, value := range values {
		all[i] = string(value)
	}
	return all
}

// PreferencesOf returns the choices in force for a request.
func PreferencesOf(r *http.Request) Preferences {
	visitor := server.VisitorFrom(r.Context())
	return Preferences{
		BoardTheme: chosen(r, "boardTheme", boards, "auto"),
		Pieces:     chosen(r, "pieces", pieceSets, string(visitor.Text.Pieces)),
		Notation:   string(visitor.Notation),
		Theme:      chosen(r, "theme", themes, "system"),
		Sound:      chosen(r, "sound", switches, "on"),
		Threats:    chosen(r, "threats", switches, "off"),
		Confirm:    chosen(r, "confirm", confirms, "off"),
	}
}

func chosen(r *http.Request, name string, choices []string, usual string) string {
	if cookie, err := r.Cookie(name); err == nil && slices.Contains(choices, cookie.Value) {
		return cookie.Value
	}
	return usual
}

// rememberLanguage keeps a language named in the address for the pages that follow.
func rememberLanguage(w http.ResponseWriter, r *http.Request) {
	const year = 365 * 24 * time.Hour
	if language, ok := i18n.Lookup(r.URL.Query().Get("lang")); ok {
		http.SetCookie(w, &http.Cookie{
			Name:     "lang",
			Value:    language.Tag,
			Path:     "/",
			MaxAge:   int(year.Seconds()),
			SameSite: http.SameSiteLaxMode,
		})
	}
}

package pages

import (
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/i18n"
)

// visitor is what the layout knows of whoever asks for a page.
type visitor struct {
	Language *i18n.Language
	Notation string
	Known    bool   // a guest or a member
	Name     string // empty unless a member
}

func visitorOf(r *http.Request) visitor {
	chosenLanguage := ""
	if cookie, err := r.Cookie("lang"); err == nil {
		chosenLanguage = cookie.Value
	}
	language := i18n.Match(r.URL.Query().Get("lang"), chosenLanguage, r.Header.Get("Accept-Language"))
	return visitor{Language: language, Notation: "wxf"}
}

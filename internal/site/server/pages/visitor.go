package pages

import (
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// visitor is what templates know of whoever asks for a page.
type visitor struct {
	Language *i18n.Language
	Known    bool   // a guest or a member
	Name     string // empty unless a member
	Admin    bool
	Banned   bool // and so not known
}

func visitorOf(r *http.Request) visitor {
	from := server.VisitorFrom(r.Context())
	if from.User == nil {
		return visitor{Language: from.Text, Banned: from.Banned()}
	}
	return visitor{Language: from.Text, Known: true, Name: from.User.Name, Admin: role.IsOrganiser(from.User)}
}

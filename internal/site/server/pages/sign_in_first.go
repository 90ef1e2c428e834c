package pages

import (
	"net/http"
	"net/url"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// ForMembers sends guests and strangers to sign in, and then back to the page.
func ForMembers(page http.Handler) http.Handler { return signInFirst(server.NeedsMember, page) }

// ForUsers is ForMembers that lets guests through.
func ForUsers(page http.Handler) http.Handler { return signInFirst(server.NeedsUser, page) }

func signInFirst(guard server.Guard, page http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if guard(r.Context()) != nil {
			http.Redirect(w, r, "/signin?next="+url.QueryEscape(r.URL.RequestURI()), http.StatusSeeOther)
			return
		}
		page.ServeHTTP(w, r)
	})
}

package server

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

// A browser shares its cookies among all the ports of a host. So a session is kept
// in a cookie of its own, named after the site and the port, and the site also
// accepts those that it gave out on other ports. The plain cookie is what programs
// and version 1.0 know. It is accepted too, and is set unless it is another site's.
const (
	plainCookie = "chuhe_session"

	// maxSessionCookies bounds the look-ups for one request.
	maxSessionCookies = 8

	// cookieLifetime is the longest that browsers allow. A guest has no other
	// way back to their games.
	cookieLifetime = 400 * 24 * time.Hour
)

// sessionCookies is what a request's cookies say of sessions.
type sessionCookies struct {
	ownName string
	held    []*http.Cookie // the own one first, and the plain one last
}

func (s *Server) readCookiePrefix(ctx context.Context) error {
	var name string
	err := s.DB.QueryRow(ctx, `SELECT name FROM site`).Scan(&name)
	s.cookiePrefix = plainCookie + "_" + name + "_"
	return err
}

func (s *Server) readSessionCookies(r *http.Request) sessionCookies {
	ownName := s.cookiePrefix + (&url.URL{Host: r.Host}).Port()
	var own, otherPorts, plain []*http.Cookie
	for _, cookie := range r.Cookies() {
		switch {
		case cookie.Name == plainCookie:
			plain = append(plain, cookie)
		case cookie.Name == ownName:
			own = append(own, cookie)
		case strings.HasPrefix(cookie.Name, s.cookiePrefix):
			otherPorts = append(otherPorts, cookie)
		}
	}
	held := slices.Concat(own, otherPorts, plain)
	return sessionCookies{ownName, held[:min(len(held), maxSessionCookies)]}
}

func (c sessionCookies) value(name string) string {
	for _, cookie := range c.held {
		if cookie.Name == name {
			return cookie.Value
		}
	}
	return ""
}

// findUser finds the user by the bearer token, or else by the first cookie that
// is valid here. It reports whether a cookie was used.
func (s *Server) findUser(r *http.Request, v *Visitor) (byCookie bool) {
	v.cookies, v.unknown = s.readSessionCookies(r), errSignIn
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		v.secret = strings.TrimSpace(token)
		v.User, v.unknown = s.identify(r.Context(), v.secret)
		return false
	}
	for _, cookie := range v.cookies.held {
		if v.User, v.unknown = s.identify(r.Context(), cookie.Value); !errors.Is(v.unknown, errSignIn) {
			v.secret = cookie.Value
			return v.User != nil
		}
	}
	// A plain cookie that has ended together with the own one is still this site's.
	v.secret = v.cookies.value(v.cookies.ownName)
	return false
}

// keepSession is for a browser that a cookie has identified.
func (v *Visitor) keepSession(path string) {
	switch {
	case path == "/":
		// Renewed on the home page alone, where it cannot race a sign-in's new cookie.
		v.SetSession(v.secret)
	case v.cookies.value(v.cookies.ownName) == "" && !strings.HasPrefix(path, apiPrefix):
		v.setCookie(v.cookies.ownName, v.secret)
	}
}

// SetSession makes the response give the browser a session token, or with ""
// take it away.
func (v *Visitor) SetSession(secret string) {
	if plain := v.cookies.value(plainCookie); plain == "" || plain == v.secret {
		v.setCookie(plainCookie, secret)
	}
	v.setCookie(v.cookies.ownName, secret)
	if v.User != nil && v.User.Guest() {
		return // another port may serve a copy of this site, where they are still a guest
	}
	for _, cookie := range v.cookies.held {
		if cookie.Value == v.secret && cookie.Name != plainCookie && cookie.Name != v.cookies.ownName {
			v.setCookie(cookie.Name, secret)
		}
	}
}

func (v *Visitor) setCookie(name, secret string) {
	cookie := http.Cookie{
		Name:     name,
		Value:    secret,
		Path:     "/",
		MaxAge:   int(cookieLifetime.Seconds()),
		HttpOnly: true,
		Secure:   v.secure,
		SameSite: http.SameSiteLaxMode,
	}
	if secret == "" {
		cookie.MaxAge = -1
	}
	v.header.Add("Set-Cookie", cookie.String())
}

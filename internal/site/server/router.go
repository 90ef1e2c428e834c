package server

import (
	"fmt"
	"mime"
	"net/http"
	"net/netip"
	"net/url"
	"runtime/debug"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	apiPrefix = "/api/v1"

	// maxBody is the limit on a request's body unless a route sets another.
	maxBody = 16 << 10

	bodyPatience  = 30 * time.Second
	slowestUpload = 32 << 10 // bytes a second
)

// Handle mounts a handler under an http.ServeMux pattern. It can call VisitorFrom.
func (s *Server) Handle(pattern string, handler http.Handler) {
	s.HandleUpload(pattern, maxBody, handler)
}

// HandleUpload is Handle for a route that takes bodies of up to maxBytes.
func (s *Server) HandleUpload(pattern string, maxBytes int64, handler http.Handler) {
	handler = s.withVisitor(handler)
	s.HandleStatic(pattern, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		limitBody(w, r, maxBytes)
		handler.ServeHTTP(w, r)
	}))
}

// limitBody bounds a body's size, and gives it time to arrive on a slow line.
func limitBody(w http.ResponseWriter, r *http.Request, maxBytes int64) {
	if r.ContentLength != 0 {
		r.Body = http.MaxBytesReader(w, r.Body, maxBytes)
	}
	awaitBody(w, r, maxBytes)
}

func awaitBody(w http.ResponseWriter, r *http.Request, maxBytes int64) {
	if r.ContentLength != 0 {
		http.NewResponseController(w).SetReadDeadline(time.Now().Add(bodyTime(maxBytes)))
	}
}

func bodyTime(maxBytes int64) time.Duration {
	return bodyPatience + time.Duration(maxBytes/slowestUpload)*time.Second
}

// HandleStatic is Handle for content that is the same for everyone, and saves
// looking the visitor up.
func (s *Server) HandleStatic(pattern string, handler http.Handler) {
	if strings.Contains(pattern, apiPrefix+"/") {
		s.apiMux.Handle(pattern, handler)
	} else {
		s.mux.Handle(pattern, handler)
	}
}

// ServeHTTP applies the protections that every route shares.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentSecurityPolicy(r.Host))
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")

	// The HTTP server waits for a body even if the route never reads it.
	awaitBody(w, r, maxBody)
	recorder := &response{ResponseWriter: w}
	defer s.finishRequest(recorder, r, time.Now())
	switch {
	case !s.answersTo(r.Host):
		s.WriteProblem(recorder, r, errWrongHost)
	case s.origins.Check(r) != nil:
		s.WriteProblem(recorder, r, errCrossOrigin)
	case !cleanAddress(r.URL):
		s.WriteProblem(recorder, r, errBadAddress)
	case strings.HasPrefix(r.URL.Path, "/api/"):
		s.serveAPI(recorder, r)
	default:
		s.mux.ServeHTTP(recorder, r)
	}
}

// answersTo guards a site on loopback against DNS rebinding, by which a page from
// elsewhere points its own host name at this computer and so passes as same-origin.
func (s *Server) answersTo(host string) bool {
	if !s.options.Loopback || len(s.options.TrustedProxies) > 0 {
		return true
	}
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	_, err := netip.ParseAddr(name)
	return err == nil || name == "" || name == "localhost" || strings.HasSuffix(name, ".localhost")
}

// cleanAddress keeps text that PostgreSQL cannot hold away from every query.
func cleanAddress(address *url.URL) bool {
	query, err := url.QueryUnescape(address.RawQuery)
	if err != nil {
		query = address.RawQuery
	}
	text := address.Path + query
	return utf8.ValidString(text) && !strings.ContainsRune(text, 0)
}

func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	// Unless told otherwise, curl labels JSON as a form and fetch as plain text.
	// No operation takes a form, and those that take files ignore the label.
	kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if kind == "application/x-www-form-urlencoded" || kind == "text/plain" {
		r.Header.Set("Content-Type", "application/json")
	}
	if _, pattern := s.apiMux.Handler(r); pattern != "" {
		s.apiMux.ServeHTTP(w, r)
		return
	}
	if allowed := s.allowedMethods(r); len(allowed) > 0 {
		w.Header().Set("Allow", strings.Join(allowed, ", "))
		s.WriteProblem(w, r, errWrongMethod)
		return
	}
	s.WriteProblem(w, r, errNotFound)
}

func (s *Server) allowedMethods(r *http.Request) (allowed []string) {
	trial := *r
	for _, trial.Method = range []string{"GET", "POST", "PUT", "PATCH", "DELETE"} {
		if _, pattern := s.apiMux.Handler(&trial); pattern != "" {
			allowed = append(allowed, trial.Method)
		}
	}
	return allowed
}

// finishRequest is deferred. It answers for a handler that panicked, and
// records the request.
func (s *Server) finishRequest(w *response, r *http.Request, started time.Time) {
	if cause := recover(); cause != nil {
		if cause == http.ErrAbortHandler || w.status != 0 {
			panic(cause)
		}
		s.WriteProblem(w, r, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
	}
	if w.status == 0 {
		w.status = http.StatusOK
	}
	w.renewDeadline() // for what is still buffered
	took := time.Since(started)
	s.meters.countRequest(r.Pattern, w.status, took)
	s.Log.Debug("request", "method", r.Method, "path", r.URL.Path, "status", w.status, "took", took)
}

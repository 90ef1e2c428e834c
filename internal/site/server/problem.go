package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

const (
	problemType = "application/problem+json"

	// maxDetailLength, in characters, bounds a detail that quotes the request.
	maxDetailLength = 1000
)

// Problem is an error as the API reports it, in the form of RFC 9457.
type Problem struct {
	Status     int           `json:"status"`
	Title      string        `json:"title"`
	Detail     string        `json:"detail" doc:"What went wrong, in the visitor's language"`
	Code       string        `json:"code" doc:"A stable name for the kind of problem" example:"illegal-move"`
	Cause      string        `json:"cause,omitempty" doc:"Why a move or a position was refused" example:"horse-leg"`
	Piece      string        `json:"piece,omitempty" doc:"The FEN letter of the piece at fault"`
	Squares    []string      `json:"squares,omitempty" doc:"The points that show the cause"`
	Candidates []string      `json:"candidates,omitempty" doc:"The moves that an ambiguous text could mean"`
	Game       string        `json:"game,omitempty" doc:"The ID of the visitor's game that forbids this help"`
	Errors     []InputDefect `json:"errors,omitempty" doc:"What is wrong with the request's fields; the first ten at most"`
	RetryAfter int           `json:"retryAfter,omitempty" doc:"Seconds to wait before trying again"`

	message string // the catalogue's ID for Detail
	args    []any
}

// InputDefect is one fault in a request.
type InputDefect struct {
	Location string `json:"location,omitempty" example:"body.level"`
	Message  string `json:"message"`
}

// Refuse returns a problem whose detail is a message from the catalogue, with
// arguments as for i18n.Language.T. The last part of the ID becomes the code.
func Refuse(status int, messageID string, args ...any) *Problem {
	return &Problem{
		Status:  status,
		Title:   http.StatusText(status),
		Code:    messageID[strings.LastIndex(messageID, ".")+1:],
		message: messageID,
		args:    args,
	}
}

var (
	errSignIn      = Refuse(http.StatusUnauthorized, "problem.sign-in")
	errBanned      = Refuse(http.StatusForbidden, "problem.banned")
	errCrossOrigin = Refuse(http.StatusForbidden, "problem.cross-origin")
	errWrongHost   = Refuse(http.StatusForbidden, "problem.wrong-host")
	errBadAddress  = Refuse(http.StatusBadRequest, "problem.bad-text")
	errNotFound    = Refuse(http.StatusNotFound, "problem.not-found")
	errWrongMethod = Refuse(http.StatusMethodNotAllowed, "problem.wrong-method")
	errInternal    = Refuse(http.StatusInternalServerError, "problem.internal")
	errUnavailable = Refuse(http.StatusServiceUnavailable, "problem.unavailable")
	errLocked      = Refuse(http.StatusServiceUnavailable, "problem.locked.unavailable")
)

func (p *Problem) Error() string { return p.in(i18n.English()).Detail }

// GetStatus returns the HTTP status, for huma.
func (p *Problem) GetStatus() int { return p.Status }

// ContentType names the media type, for huma.
func (p *Problem) ContentType(string) string { return problemType }

// in returns a copy with its detail in the given language.
func (p *Problem) in(language *i18n.Language) *Problem {
	translated := *p
	if p.Detail == "" {
		translated.Detail = language.T(p.message, p.args...)
	}
	translated.Detail = Shorten(translated.Detail, maxDetailLength)
	return &translated
}

// Shorten replaces the middle of a text that has more than so many characters
// with an ellipsis. A sentence that quotes something long so keeps both its ends.
func Shorten(text string, length int) string {
	if utf8.RuneCountInString(text) <= length {
		return text
	}
	head, tail := 0, len(text)
	for range (length - 1) / 2 {
		_, first := utf8.DecodeRuneInString(text[head:])
		_, last := utf8.DecodeLastRuneInString(text[:tail])
		head, tail = head+first, tail-last
	}
	return text[:head] + "…" + text[tail:]
}

func (p *Problem) setHeaders(header http.Header) {
	if p.RetryAfter > 0 {
		header.Set("Retry-After", strconv.Itoa(p.RetryAfter))
	}
	if p.Status == http.StatusUnauthorized {
		header.Set("WWW-Authenticate", "Bearer")
	}
}

type recognisedError struct {
	target  error
	problem *Problem
}

// Recognise makes every error that wraps target be reported as Refuse(status,
// messageID), so that handlers can return their packages' errors as they are.
func (s *Server) Recognise(target error, status int, messageID string, args ...any) {
	s.recognised = append(s.recognised, recognisedError{target, Refuse(status, messageID, args...)})
}

// Explain returns the problem that err amounts to, in the visitor's language.
// An unexpected error is logged, and its text is not shown.
func (s *Server) Explain(ctx context.Context, err error) *Problem {
	return s.explain(VisitorFrom(ctx), err)
}

func (s *Server) explain(visitor *Visitor, err error) *Problem {
	if problem, ok := errors.AsType[*Problem](err); ok {
		return problem.in(visitor.Text)
	}
	for _, known := range s.recognised {
		if errors.Is(err, known.target) {
			return known.problem.in(visitor.Text)
		}
	}
	problem := knownProblem(visitor, err)
	if problem == nil {
		s.Log.Error("request failed", "error", err)
		problem = errInternal
	}
	if problem.Status == http.StatusServiceUnavailable && !errors.Is(err, context.Canceled) {
		s.meters.outageLog.Do(func() { s.Log.Error("requests are failing", "error", err) })
	}
	return problem.in(visitor.Text)
}

// WriteProblem answers a plain handler's request with the problem that err
// amounts to.
func (s *Server) WriteProblem(w http.ResponseWriter, r *http.Request, err error) {
	problem := s.explain(s.describeVisitor(r), err)
	problem.setHeaders(w.Header())
	var content bytes.Buffer
	json.NewEncoder(&content).Encode(problem) // cannot fail for this type
	w.Header().Set("Content-Type", problemType)
	w.Header().Set("Content-Length", strconv.Itoa(content.Len()))
	w.WriteHeader(problem.Status)
	w.Write(content.Bytes())
}

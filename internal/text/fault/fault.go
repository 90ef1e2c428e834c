// Package fault names what can be wrong in a file of games, and what a format
// cannot hold. Package format reports each case as an English error that
// carries a code and its details, and package i18n puts those into words.
package fault

import (
	"fmt"
	"slices"
)

// A Code is one kind of fault or loss.
type Code struct {
	Name string // stable; the catalogue's message is "files." + Name
	// Details names the first arguments of Errorf, as the message's placeholders.
	Details []string
	// Broad says that the code covers several cases, which only the English
	// text tells apart.
	Broad bool
}

var codes []*Code

// Codes lists every code.
func Codes() []*Code { return slices.Clone(codes) }

func exact(name string, details ...string) *Code {
	code := &Code{Name: name, Details: details}
	codes = append(codes, code)
	return code
}

func broad(name string, details ...string) *Code {
	code := exact(name, details...)
	code.Broad = true
	return code
}

// Errorf is [fmt.Errorf], with the code attached. The arguments start with the
// code's details.
func (c *Code) Errorf(format string, args ...any) error {
	return &Error{Code: c, args: args, english: fmt.Errorf(format, args...)}
}

// An Error is one case of a fault or a loss.
type Error struct {
	Code    *Code
	args    []any
	english error
}

func (e *Error) Error() string { return e.english.Error() }

// Unwrap leads to whatever the English text wraps.
func (e *Error) Unwrap() error { return e.english }

// Details returns names and values in turn, as a message takes them.
func (e *Error) Details() []any {
	var details []any
	for i := range min(len(e.Code.Details), len(e.args)) {
		details = append(details, e.Code.Details[i], e.args[i])
	}
	return details
}

package sitetest

import (
	"reflect"
	"testing"
)

// Read returns the body of a successful response.
func Read[T any](response *Response) (value T) {
	response.Into(&value)
	return value
}

// Expect reports a value that is not the one wanted, and lets the test go on.
func Expect[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

// Package must ends a test at an error in a step that is not what it tests.
package must

import "testing"

// Succeed stops the test if err is not nil.
func Succeed(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

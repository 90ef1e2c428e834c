// Package one turns a condition into a number, which the compiler does without a branch.
package one

// If returns 1 if the condition holds, and 0 if not.
func If(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

//go:build !linux

package enginepool

// LowerThreadPriority does nothing where a thread has no priority of its own.
func LowerThreadPriority() {}

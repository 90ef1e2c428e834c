//go:build !linux

package enginepool

func lowerThreadPriority() {}

//go:build !unix && !windows

package memory

func tryReserving(uint64) error { return nil }

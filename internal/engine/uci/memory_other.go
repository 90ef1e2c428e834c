//go:build !unix && !windows

package uci

func tryReserving(uint64) error { return nil }

//go:build !windows

package cli

// systemLocale is empty where the environment's variables say everything.
func systemLocale() string { return "" }

// Package wholefile writes the files of long runs, which may be killed at any time.
package wholefile

import "os"

// Write replaces a file, and never leaves half of one under its name.
func Write(path string, data []byte) error {
	if err := os.WriteFile(path+".partial", data, 0o644); err != nil {
		return err
	}
	return os.Rename(path+".partial", path)
}

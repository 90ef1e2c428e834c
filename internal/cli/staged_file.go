package cli

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

var errFolder = errors.New("a folder, not a file")

// A stagedFile is written under a hidden name and takes its own only when it is
// whole, so a failed run spoils nothing, and a file can be converted in place.
type stagedFile struct {
	*os.File
	path string // empty for a device or a pipe, which is written directly
}

func stageFile(path string, replace bool) (*stagedFile, error) {
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(path); err == nil {
		switch {
		case info.IsDir():
			return nil, fmt.Errorf("%s is %w", path, errFolder)
		case !info.Mode().IsRegular():
			file, err := os.OpenFile(path, os.O_WRONLY, 0)
			if err != nil {
				return nil, err
			}
			return &stagedFile{File: file}, nil
		case !replace:
			return nil, fmt.Errorf("%s exists: use --force to replace it", path)
		}
		mode = info.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return nil, err
		}
	}
	hidden := filepath.Join(filepath.Dir(path), ".chuhe-"+rand.Text())
	file, err := os.OpenFile(hidden, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	return &stagedFile{file, path}, nil
}

func (f *stagedFile) commit() error {
	if err := f.Close(); err != nil || f.path == "" {
		return err
	}
	return os.Rename(f.Name(), f.path)
}

// discard removes what was not committed.
func (f *stagedFile) discard() {
	f.Close()
	if f.path != "" {
		os.Remove(f.Name())
	}
}

// writeWholeFile writes a file that appears only once it is complete.
func writeWholeFile(path string, data []byte, replace bool) error {
	file, err := stageFile(path, replace)
	if err != nil {
		return err
	}
	defer file.discard()
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.commit()
}

package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

const (
	draftLock     = "lock"
	draftAttempts = 3
)

// The databases that a draft folder may hold, each with SQLite's side files.
const (
	resultDraft = "draft.db"
	sourceDraft = "source.db"
	emptyDraft  = "fresh.db"
)

// A draftFolder holds the unfinished files of a backup or a restore. Its maker
// keeps a lock in it, which the system frees if the maker is killed. That is how
// the next backup or restore knows that it may clear the folder away.
type draftFolder struct {
	path string
	lock *flock.Flock
}

func draftFolderAt(path string) draftFolder {
	return draftFolder{path, flock.New(filepath.Join(path, draftLock))}
}

// newDraftFolder first removes abandoned folders that have the same prefix.
func newDraftFolder(parent, prefix string) (draftFolder, error) {
	for _, path := range findDraftFolders(parent, prefix) {
		earlier := draftFolderAt(path)
		if abandoned, _ := earlier.lock.TryLock(); abandoned {
			earlier.remove()
		}
	}
	// Until its lock is taken, a new folder looks abandoned to others too.
	for range draftAttempts {
		path, err := os.MkdirTemp(parent, prefix)
		if err != nil {
			return draftFolder{}, err
		}
		folder := draftFolderAt(path)
		folder.lock.Lock() // on a disk without locks, nobody else can take it either
		if exists(folder.lock.Path()) {
			return folder, nil
		}
		folder.remove()
	}
	return draftFolder{}, fmt.Errorf("drafts in %s keep being removed", parent)
}

// findDraftFolders passes over a folder that holds anything but our drafts.
func findDraftFolders(parent, prefix string) (paths []string) {
	entries, _ := os.ReadDir(parent) // what cannot be read cannot be cleared away
	for _, entry := range entries {
		number, hasPrefix := strings.CutPrefix(entry.Name(), prefix)
		if !hasPrefix || !entry.IsDir() || strings.Trim(number, "0123456789") != "" {
			continue
		}
		path := filepath.Join(parent, entry.Name())
		if files, err := os.ReadDir(path); err == nil && !slices.ContainsFunc(files, isForeign) {
			paths = append(paths, path)
		}
	}
	return paths
}

func isForeign(file fs.DirEntry) bool {
	name, _, _ := strings.Cut(file.Name(), "-")
	return !slices.Contains([]string{draftLock, resultDraft, sourceDraft, emptyDraft}, name)
}

func (f draftFolder) file(name string) string { return filepath.Join(f.path, name) }

func (f draftFolder) remove() {
	err := os.RemoveAll(f.path)
	f.lock.Unlock()
	if err != nil {
		os.RemoveAll(f.path) // Windows removes no file that is open
	}
}

// publish gives the finished result its name, in a way that survives a power cut.
func (f draftFolder) publish(file string) error {
	if exists(f.file(resultDraft) + "-wal") { // closing does not report this failure
		return fmt.Errorf("cannot finish %s; the disk may be full", file)
	}
	if err := syncPath(f.file(resultDraft), os.O_RDWR); err != nil {
		return err
	}
	if exists(file) {
		return fmt.Errorf("%s already exists", file)
	}
	// SQLite would apply the log of a deleted database to the new one of that name.
	for _, ending := range []string{"-wal", "-shm", "-journal"} {
		if err := os.Remove(file + ending); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if err := os.Rename(f.file(resultDraft), file); err != nil {
		return err
	}
	syncPath(filepath.Dir(file), os.O_RDONLY) // not every system can flush a folder
	return nil
}

func syncPath(path string, mode int) error {
	file, err := os.OpenFile(path, mode, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

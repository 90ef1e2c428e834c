package install

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// borrowModuleCache returns a module cache that links to the user's for every
// dependency, since unpacking them again is slow. What Go learns of the test's
// made-up release stays in the new cache.
func borrowModuleCache(t *testing.T, original string) string {
	borrowed := t.TempDir()
	owner := path.Dir(module)
	private := []string{owner, "cache/download/" + owner, "cache/vcs"}

	var link func(folder string)
	link = func(folder string) {
		must.Succeed(t, os.MkdirAll(filepath.Join(borrowed, folder), 0o755))
		entries, err := os.ReadDir(filepath.Join(original, folder))
		must.Succeed(t, err)
		for _, entry := range entries {
			name := path.Join(folder, entry.Name())
			isWithin := func(other string) bool { return strings.HasPrefix(other, name+"/") }
			switch {
			case slices.Contains(private, name):
			case slices.ContainsFunc(private, isWithin):
				link(name)
			default:
				must.Succeed(t, os.Symlink(filepath.Join(original, name), filepath.Join(borrowed, name)))
			}
		}
	}
	link(".")
	return borrowed
}

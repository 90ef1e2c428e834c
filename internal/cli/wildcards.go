package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// expandWildcards does what the shells of Windows leave to each program. A path
// that exists, or that matches nothing, stays as it is.
func expandWildcards(paths []string) []string {
	var expanded []string
	for _, path := range paths {
		matches := matchWildcards(path)
		if len(matches) == 0 {
			matches = []string{path}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}

func matchWildcards(path string) []string {
	volume := filepath.VolumeName(path) // which may be \\?\C:
	if !hasWildcard(path[len(volume):]) {
		return nil
	}
	if _, err := os.Lstat(path); err == nil {
		return nil
	}
	names := strings.Split(filepath.ToSlash(path[len(volume):]), "/")
	for i, name := range names {
		names[i] = globPattern(name)
	}
	matches, _ := filepath.Glob(volume + filepath.FromSlash(strings.Join(names, "/"))) // the pattern is well formed
	if isHidden(filepath.Base(path)) {
		return matches
	}
	return slices.DeleteFunc(matches, func(match string) bool { return isHidden(filepath.Base(match)) })
}

func hasWildcard(path string) bool { return strings.ContainsAny(path, "*?") }

// globPattern makes a name match as on Windows: only * and ? are special, and
// *.xqf finds GAME.XQF.
func globPattern(name string) string {
	var pattern []byte
	for _, c := range []byte(name) {
		switch lower := c | ('a' - 'A'); {
		case c == '[':
			pattern = append(pattern, "[[]"...)
		case c == '\\': // never part of a name on Windows
			pattern = append(pattern, `\\`...)
		case lower >= 'a' && lower <= 'z' && hasWildcard(name):
			pattern = append(pattern, '[', lower, lower-('a'-'A'), ']')
		default:
			pattern = append(pattern, c)
		}
	}
	return string(pattern)
}

package notes

import (
	"slices"
	"strings"
)

// merge joins two texts that were both edited from base. It is my text without the
// lines that they have removed, and then the lines that only they have written. So a
// line that both have changed appears in both forms, where a diff would mark a conflict.
func merge(base, mine, theirs string) string {
	switch {
	case theirs == base || theirs == mine:
		return mine
	case mine == base:
		return theirs
	}
	inBase, inTheirs := lineSet(base), lineSet(theirs)
	var merged, myNewLines []string
	for line := range strings.SplitSeq(mine, "\n") {
		if !inBase[line] {
			myNewLines = append(myNewLines, line)
		}
		if !inBase[line] || inTheirs[line] {
			merged = append(merged, line)
		}
	}
	slices.Sort(myNewLines)
	for line := range strings.SplitSeq(theirs, "\n") {
		if line != "" && !inBase[line] && !beginsAny(line, myNewLines) {
			merged = append(merged, line)
		}
	}
	return strings.Join(merged, "\n")
}

// lineSet leaves out empty lines, so that my paragraphs stay as they are.
func lineSet(text string) map[string]bool {
	lines := map[string]bool{}
	for line := range strings.SplitSeq(text, "\n") {
		if line != "" {
			lines[line] = true
		}
	}
	return lines
}

// beginsAny recognises a line that I have too, or a half-typed one whose saving I
// never heard of.
func beginsAny(line string, sorted []string) bool {
	next, _ := slices.BinarySearch(sorted, line)
	return next < len(sorted) && strings.HasPrefix(sorted[next], line)
}

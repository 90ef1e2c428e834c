package notes

import (
	"slices"
	"strings"
)

// merge joins two texts that were both edited from base, line by line. A line that
// either has removed goes, and a line that either has written stays, so a line that
// both have changed appears in both forms. A diff would mark that as a conflict, which
// nobody wants to resolve in the middle of a sentence.
func merge(base, mine, theirs string) string {
	switch {
	case theirs == base || theirs == mine:
		return mine
	case mine == base:
		return theirs
	}
	inBase, inMine, inTheirs := lineSet(base), lineSet(mine), lineSet(theirs)
	var myNewLines []string
	for line := range inMine {
		if !inBase[line] {
			myNewLines = append(myNewLines, line)
		}
	}
	slices.Sort(myNewLines)

	// Each of their new lines goes before the next line that both texts have.
	before := map[string][]string{}
	var unplaced []string
	for line := range strings.SplitSeq(theirs, "\n") {
		switch {
		case inMine[line]:
			before[line], unplaced = append(before[line], unplaced...), nil
		case line != "" && !inBase[line] && !beginsAny(line, myNewLines):
			unplaced = append(unplaced, line)
		}
	}

	var merged []string
	for line := range strings.SplitSeq(mine, "\n") {
		merged = append(merged, before[line]...)
		delete(before, line)
		if removed := inBase[line] && !inTheirs[line]; !removed {
			merged = append(merged, line)
		}
	}
	return strings.Join(append(merged, unplaced...), "\n")
}

// lineSet leaves out empty lines, which say nothing of where one is in a text.
func lineSet(text string) map[string]bool {
	lines := map[string]bool{}
	for line := range strings.SplitSeq(text, "\n") {
		if line != "" {
			lines[line] = true
		}
	}
	return lines
}

// beginsAny recognises a half-typed line, whose saving the writer never heard of.
func beginsAny(line string, sorted []string) bool {
	next, _ := slices.BinarySearch(sorted, line)
	return next < len(sorted) && strings.HasPrefix(sorted[next], line)
}

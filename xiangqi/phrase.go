package xiangqi

import (
	"fmt"
	"strings"
)

// quote shows a user's text in a message, cut short if it is long.
func quote(text string) string {
	const longest = 24
	if len(text) > longest {
		return fmt.Sprintf("%q...", strings.ToValidUTF8(text[:longest], ""))
	}
	return fmt.Sprintf("%q", text)
}

// listed writes items as "a, b and c".
func listed[T fmt.Stringer](items []T) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = item.String()
	}
	return joined(words, "and")
}

// joined separates words by commas, and the last two by a conjunction.
func joined(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

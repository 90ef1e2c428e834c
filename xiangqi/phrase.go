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
	var text strings.Builder
	for i, item := range items {
		if i > 0 && i == len(items)-1 {
			text.WriteString(" and ")
		} else if i > 0 {
			text.WriteString(", ")
		}
		text.WriteString(item.String())
	}
	return text.String()
}

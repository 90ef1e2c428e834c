package cli

import (
	"regexp"
	"strconv"
	"strings"
)

// A database's password can be in a setting or in a URL.
var (
	passwordSetting = regexp.MustCompile(`(?is)(password\s*=).+`)
	passwordInURL   = regexp.MustCompile(`(?s)(://[^:/]*:).+@`)
)

// passwordHider takes the passwords out of a message that repeats an argument. They
// stray there when --db is forgotten, or its value has spaces and no quotes.
func passwordHider(args []string) *strings.Replacer {
	var pairs []string
	for _, arg := range args {
		hidden := passwordSetting.ReplaceAllString(arg, "${1}…")
		hidden = passwordInURL.ReplaceAllString(hidden, "${1}…@")
		if hidden != arg {
			pairs = append(pairs, strconv.Quote(arg), strconv.Quote(hidden), arg, hidden)
		}
	}
	return strings.NewReplacer(pairs...)
}

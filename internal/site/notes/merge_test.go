package notes

import (
	"strings"
	"testing"
)

func TestMergeKeepsWhatEitherWrote(t *testing.T) {
	for _, test := range []struct{ name, base, mine, theirs, want string }{
		{"only I edit", "a|b", "b||c|", "a|b", "b||c|"},
		{"only they edit", "a|b", "a|b", "b||c", "b||c"},
		{"both begin", "", "mine", "theirs", "mine|theirs"},
		{"both add at the end", "a", "a|mine", "a|theirs", "a|mine|theirs"},
		{"different lines change", "a|b|c", "a|b|C", "A|b|c", "b|C|A"},
		{"the same line changes", "a|b|c", "a|mine|c", "a|theirs|c", "a|mine|c|theirs"},
		{"they remove a line", "a|b", "a|b|c", "b", "b|c"},
		{"I remove a line that they change", "a|b", "a", "a|b!", "a|b!"},
		{"they remove everything", "a", "a|b", "", "b"},
		{"my paragraphs stay", "a", "a||b", "z|a", "a||b|z"},
		{"an answer was lost while I typed", "a", "a|watch the horse", "a|watch th", "a|watch the horse"},
	} {
		lines := func(text string) string { return strings.ReplaceAll(text, "|", "\n") }
		got := merge(lines(test.base), lines(test.mine), lines(test.theirs))
		if got != lines(test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, lines(test.want))
		}
		if again := merge(lines(test.base), lines(test.mine), got); again != got {
			t.Errorf("%s: sending it again gives %q", test.name, again)
		}
	}
}

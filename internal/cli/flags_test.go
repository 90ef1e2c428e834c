package cli

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// outputOf runs a command that must succeed, and undoes the wrapping of its lines.
func outputOf(t *testing.T, args ...string) string {
	t.Helper()
	var output strings.Builder
	if status := run(t.Context(), args, &console{out: &output, err: &output}); status != exitSuccess {
		t.Fatalf("%q: status %d: %s", args, status, &output)
	}
	return strings.Join(strings.Fields(output.String()), " ")
}

func TestHelpListsEveryRuleSetAndLanguage(t *testing.T) {
	for list, commands := range map[string][]string{
		listed(xiangqi.RuleSets(), "or"): {"check", "judge", "play", "review"},
		listed(i18n.Tags(), "or"):        {"play", "review"},
	} {
		for _, command := range commands {
			if help := outputOf(t, command, "--help"); !strings.Contains(help, list) {
				t.Errorf("the help of %s lacks %q: %s", command, list, help)
			}
		}
	}
	if got := listed([]string{"a", "b", "c"}, "or"); got != "a, b or c" {
		t.Errorf("three names are listed as %q", got)
	}
}

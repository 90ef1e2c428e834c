package tournamentapi

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// findInSource returns what the pattern captures in the Go files that a glob names.
func findInSource(t *testing.T, glob, pattern string) (found [][]string) {
	files, err := filepath.Glob(glob)
	must.Succeed(t, err)
	for _, file := range files {
		source, err := os.ReadFile(file)
		must.Succeed(t, err)
		if !strings.HasSuffix(file, "_test.go") {
			found = append(found, regexp.MustCompile(pattern).FindAllStringSubmatch(string(source), -1)...)
		}
	}
	if len(found) == 0 {
		t.Fatalf("%s is nowhere in %s", pattern, glob)
	}
	return found
}

// The IDs are put together from the errors, so the catalogue's own tests cannot find them.
func TestEveryErrorHasASentenceInEveryLanguage(t *testing.T) {
	const service = "../../tournament/*.go"
	var ids []string
	values := map[string]string{}
	for _, refusal := range findInSource(t, service, `(\w+) +Refusal = "(.+?)"`) {
		ids, values[refusal[1]] = append(ids, refusal[2]), refusal[2]
	}
	if len(ids) != len(tournament.Refusals()) {
		t.Errorf("Refusals lists %d of %d", len(tournament.Refusals()), len(ids))
	}
	for _, reworded := range findInSource(t, "*.go", `reword\(.*tournament\.(\w+), "(.+?)"\)`) {
		ids = append(ids, reworded[2]+"."+values[reworded[1]])
	}
	for _, setting := range findInSource(t, service, `(?m)(?:^\t\t|SettingError)\{"([a-z-]+)"`) {
		if settingFields[setting[1]] == "" {
			t.Errorf("the setting %q has no field", setting[1])
		}
	}
	for setting := range settingFields {
		ids = append(ids, "setting."+setting)
	}
	for _, reason := range findInSource(t, "../../namelist/*.go", `Reason = "(.+?)"`) {
		ids = append(ids, "list."+reason[1])
	}

	args := append([]any{"Line", 1, "Text", "x", "Limit", 2}, statedLimits...)
	for _, language := range i18n.Languages() {
		for _, id := range ids {
			text := language.T("tournament-problem."+id, args...)
			whole := strings.HasSuffix(text, ".") || strings.HasSuffix(text, "。")
			if !whole || strings.Contains(text, "{{") || strings.Contains(text, "no value") {
				t.Errorf("%s in %s is %q", id, language.Tag, text)
			}
		}
	}
}

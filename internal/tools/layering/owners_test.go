package layering

import (
	"os"
	"path"
	"regexp"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// soleOwners lists what only one package may do, by a pattern in its source.
var soleOwners = []struct {
	owner, deed string
	pattern     *regexp.Regexp
	caught      []string
	passed      []string
}{
	{
		owner:   "internal/site/store",
		deed:    "write the table of games",
		pattern: regexp.MustCompile(`\b(UPDATE|INTO|DELETE\s+FROM|TRUNCATE)\s+"?games\b`),
		caught:  []string{"UPDATE games SET", "INSERT INTO\n\tgames (id)", `DELETE FROM "games"`},
		passed:  []string{"SELECT id FROM games", "UPDATE library_games", "DO UPDATE SET games = 1"},
	},
	{
		owner:   "internal/site/app",
		deed:    "add hooks",
		pattern: regexp.MustCompile(`\.On(Start|Move|Clock|Ending|Result|Merge|NewPassword|Update|Rename|Block|Erase|Notice|Offer|Admit|Delete)\(`),
		caught:  []string{"s.Games.OnResult(hook)", "db.OnErase(hook)"},
		passed:  []string{"func (db *DB) OnErase(hook EraseHook)"},
	},
}

func TestOnlyTheOwnerDoesIt(t *testing.T) {
	for _, name := range slices.DeleteFunc(goFiles(t), isTest) {
		source, err := os.ReadFile(path.Join(root, name))
		must.Succeed(t, err)
		for _, rule := range soleOwners {
			if path.Dir(name) == rule.owner {
				continue
			}
			if found := rule.pattern.Find(source); found != nil {
				t.Errorf("%s has %q, but only %s may %s", name, found, rule.owner, rule.deed)
			}
		}
	}
}

func TestThePatternsOfOwners(t *testing.T) {
	for _, rule := range soleOwners {
		for _, text := range slices.Concat(rule.caught, rule.passed) {
			if got, want := rule.pattern.MatchString(text), slices.Contains(rule.caught, text); got != want {
				t.Errorf("to %s: %q matches = %v, want %v", rule.deed, text, got, want)
			}
		}
	}
}

package cli

import (
	"strings"
	"testing"
)

func TestAStrayPasswordIsNotRepeated(t *testing.T) {
	for _, test := range []struct {
		args []string
		want string
	}{
		{[]string{"serve", "--db", "host=127.0.0.1", "password=secret"}, "password=…"},
		{[]string{"serve", "user=chuhe PASSWORD = 'my secret'"}, "user=chuhe PASSWORD =…"},
		{[]string{"serve", "postgres://chuhe:a@/secret@127.0.0.1/chuhe"}, "postgres://chuhe:…@127.0.0.1/chuhe"},
		{[]string{"library", "remove-game", "--db", "host=127.0.0.1", `password=a"secret`}, "password=…"},
		{[]string{"serve", "games.db"}, "games.db"},
	} {
		var output strings.Builder
		status := run(t.Context(), test.args, &console{out: &output, err: &output})
		if got := output.String(); status != exitBadUsage || strings.Contains(got, "secret") || !strings.Contains(got, test.want) {
			t.Errorf("%q: status %d: %s", test.args, status, got)
		}
	}
}

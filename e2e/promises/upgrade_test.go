package promises

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// The first release kept waiting work in tables of each area's own. This puts its
// fixture back to the middle of its reviews and its mining, as a kill would leave it.
const interruptedWork = `
UPDATE reviews SET status = 'pending', findings = '[]', leased_until = 9000000000000;
UPDATE puzzle_mining SET running = TRUE, last_game = (SELECT MAX(id) - 1 FROM library_games), games = 0;
`

func TestWorkThatTheFirstReleaseLeftUndoneIsDone(t *testing.T) {
	folder := filepath.Join("testdata", "v1.0.0")
	released := copyDatabase(t, folder)
	raw, err := sql.Open("sqlite", released)
	must.Succeed(t, err)
	_, err = raw.ExecContext(t.Context(), interruptedWork)
	must.Succeed(t, err)
	must.Succeed(t, raw.Close())

	storetest.EachTarget(t, func(t *testing.T, target string) {
		must.Succeed(t, store.Restore(t.Context(), released, target, nil))
		site := readContents(t, folder).open(t, target, soonAfter)
		var reviewed int
		must.Succeed(t, site.DB.QueryRow(t.Context(),
			`SELECT COUNT(*) FROM reviews WHERE status = 'done' AND findings <> '[]'`).Scan(&reviewed))
		mining, err := site.Puzzles.Mining(t.Context())
		must.Succeed(t, err)
		if reviewed != 2 || mining.Running || mining.Games == 0 {
			t.Errorf("%d reviews are done, and the mining is %+v", reviewed, mining)
		}
	})
}

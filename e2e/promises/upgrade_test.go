package promises

import (
	"database/sql"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/notifyapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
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

// The first release had no inbox and gave no warnings. In its fixture the host has
// challenged the member, and has just begun a turn of seven days against them.
func TestWhatWasOpenInTheFirstReleaseIsCountedAndWarnedOf(t *testing.T) {
	folder := filepath.Join("testdata", "v1.0.0")
	fixture := readContents(t, folder)
	storetest.EachTarget(t, func(t *testing.T, target string) {
		must.Succeed(t, store.Restore(t.Context(), copyDatabase(t, folder), target, nil))
		var passed atomic.Int64
		now := func() time.Time { return fixture.Stopped.Add(time.Duration(passed.Load())) }
		site := sitetest.Start(t, target, server.Options{App: app.Options{Now: now}})
		host, member := fixture.client(site, "host's script"), fixture.client(site, "member's script")

		inbox := inboxOf(member)
		if inbox.Waiting != 2 || !hasNotice(inbox, "challenge-made") {
			t.Fatalf("the member's inbox is %+v", inbox)
		}
		host.Post("/games/afzkggvhqxtz/chat", object{"text": "Hello"}).OK()
		if notices := inboxOf(member).Notices; len(notices) != 2 || notices[0].ID <= notices[1].ID {
			t.Errorf("a later notice makes the member's %+v", notices)
		}

		const untilLow = 6*24*time.Hour + time.Minute
		site.Advance(untilLow) // so that it is no outage
		passed.Store(int64(untilLow))
		sitetest.Eventually(t, "the host is warned", func() bool { return hasNotice(inboxOf(host), "game-time-low") })
	})
}

func inboxOf(client *sitetest.Client) (inbox notifyapi.Inbox) {
	client.Get("/inbox").Into(&inbox)
	return inbox
}

func hasNotice(inbox notifyapi.Inbox, kind string) bool {
	return slices.ContainsFunc(inbox.Notices, func(notice notifyapi.InboxNotice) bool { return string(notice.Kind) == kind })
}

func TestTheFirstReleasesGamesAreFoundByTheirOpenings(t *testing.T) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		must.Succeed(t, store.Restore(t.Context(), copyDatabase(t, filepath.Join("testdata", "v1.0.0")), target, nil))
		visitor := sitetest.Start(t, target, server.Options{}).Visitor()
		for _, query := range []string{"ecco=B05&source=imported", "ecco=B00&source=site"} {
			var page struct{ Games int }
			if visitor.Get("/library/games?" + query).Into(&page); page.Games == 0 {
				t.Errorf("%s finds no game", query)
			}
		}
	})
}

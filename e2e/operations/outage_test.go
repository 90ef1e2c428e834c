package operations

import (
	"fmt"
	"net/url"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/load"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// playThroughOutage checks that a move is refused, and neither shown nor
// stored, while the database fails, and that play goes on afterwards.
func playThroughOutage(t *testing.T, node *load.Node, breakIt, mendIt func()) {
	red, black := newGuest(t, node), newGuest(t, node)
	path := sitetest.StartGame(red, black, object{"clock": object{"initial": 600}})
	sitetest.Play(path, red, black, "h2e2 h9g7")
	socket := black.Dial(path + "/socket")
	socket.AwaitPly(2)

	breakIt()
	red.Post(path+"/moves", object{"ply": 2, "move": "a0a1"}).Refused(503, "unavailable")
	red.Post(path+"/resign", object{}).Refused(503, "unavailable")
	mendIt()

	sitetest.Eventually(t, "a move is accepted again", func() bool {
		return red.Post(path+"/moves", object{"ply": 2, "move": "h0g2"}).Status == 200
	})
	if shown := socket.AwaitPly(3).Plies[0].Move; shown != "h0g2" {
		t.Errorf("the opponent was shown %s", shown)
	}
	node.Kill()
	must.Succeed(t, node.Restart())
	if view := black.Get(path).Game(); !slices.Equal(view.Moves, []string{"h2e2", "h9g7", "h0g2"}) || view.Result != "*" {
		t.Errorf("stored %v with result %s", view.Moves, view.Result)
	}
}

func TestPlayResumesWhenPostgresIsBack(t *testing.T) {
	target := storetest.Postgres(t)
	address, err := url.Parse(target)
	must.Succeed(t, err)
	name := address.Path[1:]
	allow := func(allowed bool) {
		storetest.Administer(t, fmt.Sprintf(`ALTER DATABASE %s ALLOW_CONNECTIONS %t`, name, allowed))
	}
	disconnect := func() {
		allow(false)
		// A connection that was being made at that moment needs a second sweep.
		for range 2 {
			storetest.Administer(t, `SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '`+name+`'`)
		}
	}
	playThroughOutage(t, startNode(t, "--db", target), disconnect, func() { allow(true) })
}

func TestPlayResumesWhenTheSQLiteFileIsBack(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be moved on Windows")
	}
	file := storetest.SQLite(t)
	playThroughOutage(t, startNode(t, "--db", file),
		func() { must.Succeed(t, os.Rename(file, file+".away")) },
		func() { must.Succeed(t, os.Rename(file+".away", file)) })
}

func TestPlayResumesWhenASilentPostgresAnswers(t *testing.T) {
	t.Parallel()
	line := storetest.NewLine(t, storetest.Postgres(t))
	playThroughOutage(t, startNode(t, "--db", line.URL), line.Freeze, line.Thaw)
}

func TestPlayResumesWhenPostgresAnswersPgBouncer(t *testing.T) {
	t.Parallel()
	line := storetest.NewLine(t, storetest.Postgres(t))
	playThroughOutage(t, startNode(t, "--db", storetest.PgBouncer(t, line.URL)), line.Freeze, line.Thaw)
}

func TestASiteNamesTheProgramThatLocksItsFile(t *testing.T) {
	t.Parallel()
	file := storetest.SQLite(t)
	visitor := sitetest.NewClient(t, startNode(t, "--db", file).URL)
	var refusal *sitetest.Response
	must.Succeed(t, storetest.Open(t, file).Write(t.Context(), func(*store.Tx) error {
		refusal = visitor.Post("/guests", object{})
		return nil
	}))
	if detail := refusal.Refused(503, "unavailable").Detail; !strings.Contains(detail, "chuhe import") {
		t.Errorf("the refusal says %q", detail)
	}
	visitor.AsGuest()
}

package promises

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// The files of a release's folder under testdata. The database is a backup, which
// also opens as it is.
const (
	databaseFile = "chuhe.db"
	autosaveFile = "last-game.pgn"
	contentsFile = "contents.json"
)

type object = sitetest.Object

// contents says what a fixture's database holds, as its release served it.
type contents struct {
	Stopped   time.Time         `json:"stopped"`
	Passwords map[string]string `json:"passwords"`
	Tokens    map[string]string `json:"tokens"`
	NextMoves []nextMove        `json:"nextMoves"`
	Readings  []reading         `json:"readings"`

	AutosavedFEN string `json:"autosavedFen"`
}

// nextMove continues an unfinished game.
type nextMove struct {
	Token string `json:"token"`
	Game  string `json:"game"`
	Ply   int    `json:"ply"`
	Move  string `json:"move"`
}

// reading is a GET request by the holder of a named token, and its reply.
type reading struct {
	Token string `json:"token"`
	Path  string `json:"path"`
	Reply any    `json:"reply"`
}

func TestEveryTableHasRowsInSomeFixture(t *testing.T) {
	filled := map[string]bool{}
	for _, folder := range fixtureFolders(t) {
		db := storetest.Open(t, copyDatabase(t, folder))
		tables, err := store.All(t.Context(), db, store.Column[string], `SELECT name FROM sqlite_schema WHERE type = 'table'`)
		must.Succeed(t, err)
		for _, table := range tables {
			var hasRows bool
			must.Succeed(t, db.QueryRow(t.Context(), `SELECT EXISTS (SELECT 1 FROM "`+table+`")`).Scan(&hasRows))
			filled[table] = filled[table] || hasRows
		}
	}
	for table, hasRows := range filled {
		if !hasRows {
			t.Errorf("no fixture has a row of %s: add one in fixture_story_test.go, and run make fixture", table)
		}
	}
}

func TestFixturesOpenWhole(t *testing.T) {
	eachFixture(t, func(t *testing.T, want contents, target string) {
		site := want.open(t, target, soonAfter)
		for _, recorded := range want.Readings {
			for _, loss := range losses("", recorded.Reply, want.read(site, recorded)) {
				t.Errorf("%s, as %s: %s", recorded.Path, recorded.Token, loss)
			}
		}
		want.carryOn(t, site, "session")
	})
}

func TestFixturesAreOfUseYearsLater(t *testing.T) {
	const tenYears = 10 * 365 * 24 * time.Hour
	for _, folder := range fixtureFolders(t) {
		want := readContents(t, folder)
		want.carryOn(t, want.open(t, copyDatabase(t, folder), tenYears), "script")
	}
}

// soonAfter is when the replies are read: late enough to be an outage, and too
// soon for sessions and seeks to lapse.
const soonAfter = time.Hour

// open starts the site with its clock held still, some time after the fixture's
// site stopped, so that today's date plays no part. It waits for the work that
// was left undone.
func (c contents) open(t *testing.T, target string, later time.Duration) *sitetest.Site {
	now := func() time.Time { return c.Stopped.Add(later) }
	site := sitetest.Start(t, target, server.Options{App: app.Options{Now: now}, NoRateLimits: true})
	sitetest.Eventually(t, "every job is done", func() bool {
		var waiting bool
		must.Succeed(t, site.DB.QueryRow(t.Context(), `SELECT EXISTS (SELECT 1 FROM jobs)`).Scan(&waiting))
		return !waiting
	})
	sitetest.Eventually(t, "the games that fell due meanwhile have been looked at", func() bool {
		due, err := site.DB.GamesToWake(t.Context(), now(), 1)
		must.Succeed(t, err)
		return len(due) == 0
	})
	return site
}

func (c contents) client(site *sitetest.Site, token string) *sitetest.Client {
	client := site.Visitor()
	client.Token = c.Tokens[token]
	return client
}

func (c contents) read(site *sitetest.Site, request reading) (reply any) {
	c.client(site, request.Token).Get(request.Path).Into(&reply)
	return reply
}

// carryOn signs in, continues the games and stores new rows beside the old.
func (c contents) carryOn(t *testing.T, site *sitetest.Site, tokenKind string) {
	for name, password := range c.Passwords {
		site.Visitor().Post("/sessions", object{"name": name, "password": password}).OK()
	}
	for _, next := range c.NextMoves {
		player := c.client(site, next.Token+"'s "+tokenKind)
		game := player.Post(next.Game+"/moves", object{"ply": next.Ply, "move": next.Move}).Game()
		if game.Ply != next.Ply+1 || game.Reason != "" {
			t.Errorf("%s after %s: ply %d, reason %q", next.Game, next.Move, game.Ply, game.Reason)
		}
		player.Post(next.Game+"/resign", object{}).OK()
	}
	red, black := site.Guest(), site.Guest()
	red.Post(sitetest.StartGame(red, black, nil)+"/chat", object{"text": "hello"}).OK()
}

// losses lists what a reply lacks of the recorded one. New fields are no loss.
func losses(place string, recorded, got any) (lost []string) {
	switch recorded := recorded.(type) {
	case object:
		if got, ok := got.(object); ok {
			for name, value := range recorded {
				lost = append(lost, losses(place+"."+name, value, got[name])...)
			}
			return lost
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(recorded) {
			for i, value := range recorded {
				lost = append(lost, losses(fmt.Sprintf("%s[%d]", place, i), value, got[i])...)
			}
			return lost
		}
	}
	if !reflect.DeepEqual(recorded, got) {
		return []string{fmt.Sprintf("%s is %v, and was %v", place, got, recorded)}
	}
	return nil
}

func TestLossesAreNoticed(t *testing.T) {
	recorded := object{"games": []any{object{"result": "1-0"}}}
	for reply, want := range map[string]string{
		`{"games": [{"result": "1-0", "new": 1}]}`: "",
		`{"games": [{"result": "0-1"}]}`:           ".games[0].result is 0-1, and was 1-0",
		`{"games": [{}]}`:                          ".games[0].result is <nil>, and was 1-0",
		`{"games": []}`:                            ".games is [], and was [map[result:1-0]]",
	} {
		var got any
		must.Succeed(t, json.Unmarshal([]byte(reply), &got))
		if lost := strings.Join(losses("", recorded, got), "\n"); lost != want {
			t.Errorf("%s: got %q, want %q", reply, lost, want)
		}
	}
}

// eachFixture runs test on a copy of each fixture, and again after restoring it
// to each kind of database.
func eachFixture(t *testing.T, test func(t *testing.T, want contents, target string)) {
	for _, folder := range fixtureFolders(t) {
		want := readContents(t, folder)
		t.Run(filepath.Base(folder), func(t *testing.T) { test(t, want, copyDatabase(t, folder)) })
		t.Run(filepath.Base(folder)+" restored", func(t *testing.T) {
			storetest.EachTarget(t, func(t *testing.T, target string) {
				must.Succeed(t, store.Restore(t.Context(), copyDatabase(t, folder), target, nil))
				test(t, want, target)
			})
		})
	}
}

func fixtureFolders(t *testing.T) []string {
	folders, err := filepath.Glob(filepath.Join("testdata", "v*"))
	if err != nil || len(folders) == 0 {
		t.Fatalf("no fixture was found: %v", err)
	}
	return folders
}

func readContents(t *testing.T, folder string) (c contents) {
	must.Succeed(t, json.Unmarshal([]byte(readFile(t, filepath.Join(folder, contentsFile))), &c))
	return c
}

func copyDatabase(t *testing.T, folder string) string {
	content := readFile(t, filepath.Join(folder, databaseFile))
	copied := storetest.SQLite(t)
	must.Succeed(t, os.WriteFile(copied, []byte(content), 0o600))
	return copied
}

// Package install installs the programs in both ways that a user can, and plays
// with them away from the checkout. It needs no network.
package install

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

const (
	checkout    = "../.."
	testVersion = "v1.0.0-install.test"
	cannonMate  = "b2e2 a6a5 e2e6 a5a4 h2h4 i6i5 h4e4"
)

// useInstalledPrograms works in an empty home folder, with nothing on the PATH
// but the programs themselves: no Node, and no Go.
func useInstalledPrograms(t *testing.T, programs string) {
	home := t.TempDir()
	user := shell{t: t, folder: home, variables: []string{"PATH=" + programs}}
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "AppData", "LocalAppData"} {
		user.variables = append(user.variables, name+"="+home)
	}
	user.isolated = true
	chuhe := filepath.Join(programs, "chuhe")

	if version := user.run(chuhe, "version"); !strings.Contains(version, testVersion) {
		t.Errorf("the version is %q, want %s", version, testVersion)
	}
	askTheEngine(t, user.command(filepath.Join(programs, "chuhe-engine")))

	site := serve(t, user.command(chuhe, "serve", "--listen", "127.0.0.1:0"))
	loadHomePage(t, site)
	red, black := sitetest.NewClient(t, site).AsGuest(), sitetest.NewClient(t, site).AsGuest()
	game := sitetest.StartGame(red, black, nil)
	sitetest.Play(game, red, black, cannonMate)
	if reason := red.Get(game).Game().Reason; reason != "checkmate" {
		t.Errorf("the game's reason is %q, want checkmate", reason)
	}
}

func askTheEngine(t *testing.T, engine *exec.Cmd) {
	input, err := engine.StdinPipe()
	must.Succeed(t, err)
	output := start(t, engine)
	_, err = io.WriteString(input, "uci\nposition startpos\ngo depth 2\n")
	must.Succeed(t, err)
	await(t, output, `^bestmove [a-i]\d[a-i]\d`)
}

func serve(t *testing.T, server *exec.Cmd) (url string) {
	return await(t, start(t, server), `http://[\d.:]+`)
}

// loadHomePage also fetches its scripts and styles, which the program has bundled itself.
func loadHomePage(t *testing.T, site string) {
	visitor := sitetest.NewClient(t, site)
	page := string(visitor.Get(site + "/").OK().Body)
	for _, kind := range []string{"js", "css"} {
		link := regexp.MustCompile(`"(/[^"]+\.` + kind + `)"`).FindStringSubmatch(page)
		if link == nil {
			t.Fatalf("the home page links to no .%s file:\n%s", kind, page)
		}
		if asset := visitor.Get(site + link[1]); asset.Status != http.StatusOK || len(asset.Body) == 0 {
			t.Errorf("%s: status %d, %d bytes", link[1], asset.Status, len(asset.Body))
		}
	}
}

// start runs a program until the test ends, and returns its output.
func start(t *testing.T, program *exec.Cmd) io.Reader {
	output, err := program.StdoutPipe()
	must.Succeed(t, err)
	must.Succeed(t, program.Start())
	t.Cleanup(func() { program.Wait() }) // the test's context has killed it
	return output
}

func await(t *testing.T, output io.Reader, pattern string) string {
	wanted := regexp.MustCompile(pattern)
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if found := wanted.FindString(lines.Text()); found != "" {
			return found
		}
	}
	t.Fatalf("the program ended before it printed %s", pattern)
	return ""
}

func readFile(t *testing.T, folder, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(folder, name))
	must.Succeed(t, err)
	return string(content)
}

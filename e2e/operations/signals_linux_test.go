package operations

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// processState returns a letter, which is T for stopped and Z for ended.
func processState(t *testing.T, pid int) byte {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	must.Succeed(t, err)
	return stat[strings.LastIndex(string(stat), ")")+2]
}

// serveThrough starts a site by a wrapper that decides what SIGHUP does at first.
// Its log goes to a pipe, which stands for a program such as tee.
func serveThrough(t *testing.T, file string, wrapper ...string) (site *exec.Cmd, url string, closeLog func() error) {
	site = exec.CommandContext(t.Context(), wrapper[0], append(wrapper[1:], program, "serve", "--listen", "127.0.0.1:0", "--db", file)...)
	output, err := site.StdoutPipe()
	must.Succeed(t, err)
	log, err := site.StderrPipe()
	must.Succeed(t, err)
	must.Succeed(t, site.Start())
	_, err = fmt.Fscanf(output, "Chuhe is ready at %s\n", &url)
	must.Succeed(t, err)
	return site, url, log.Close
}

func TestClosingTheWindowLeavesTheGamesInOneFile(t *testing.T) {
	file := storetest.SQLite(t)
	site, url, closeLog := serveThrough(t, file, "env", "--default-signal=HUP")
	red, black := sitetest.NewClient(t, url).AsGuest(), sitetest.NewClient(t, url).AsGuest()
	path := sitetest.StartGame(red, black, nil)
	sitetest.Play(path, red, black, "h2e2 h9g7")

	must.Succeed(t, closeLog())
	sitetest.Eventually(t, "the site has ended", func() bool {
		must.Succeed(t, site.Process.Signal(syscall.SIGHUP))
		return processState(t, site.Process.Pid) == 'Z'
	})
	must.Succeed(t, site.Wait())

	moved := storetest.SQLite(t)
	must.Succeed(t, os.Rename(file, moved))
	if left, _ := os.ReadDir(filepath.Dir(file)); len(left) != 0 {
		t.Errorf("the database was not one file: %v", left)
	}
	if view := red.At(startNode(t, "--db", moved).URL).Get(path).Game(); view.Ply != 2 {
		t.Errorf("the file holds the moves %v", view.Moves)
	}
}

func TestASiteUnderNohupOutlivesItsWindow(t *testing.T) {
	site, url, _ := serveThrough(t, storetest.SQLite(t), "nohup")
	must.Succeed(t, site.Process.Signal(syscall.SIGHUP))
	red, black := sitetest.NewClient(t, url).AsGuest(), sitetest.NewClient(t, url).AsGuest()
	sitetest.Play(sitetest.StartGame(red, black, nil), red, black, "h2e2 h9g7")
	must.Succeed(t, site.Process.Signal(syscall.SIGTERM))
	must.Succeed(t, site.Wait())
}

func randomGames(count int) string {
	random := rand.New(rand.NewPCG(1, 1))
	var records strings.Builder
	for number := range count {
		fmt.Fprintf(&records, "[Event \"%d\"]\n\n", number)
		game := xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{})
		for ply := 0; ply < 8 && len(game.LegalMoves()) > 0; ply++ {
			legal := game.LegalMoves()
			move := legal[random.IntN(len(legal))]
			game.Play(move) // legal, so it cannot fail
			fmt.Fprintf(&records, "%v ", move)
		}
		records.WriteString("*\n\n")
	}
	return records.String()
}

func TestCtrlZOnAnImportLeavesTheSiteWriting(t *testing.T) {
	file := storetest.SQLite(t)
	node, db := startNode(t, "--db", file), storetest.Open(t, file)
	importer := exec.CommandContext(t.Context(), program, "import", "--db", file, "-")
	importer.Stdin = strings.NewReader(randomGames(10_000))
	must.Succeed(t, importer.Start())
	defer importer.Wait()
	defer importer.Process.Kill()

	ended := func() bool { return processState(t, importer.Process.Pid) == 'Z' }
	imported := 0
	for round := 0; round < 15 && !ended(); round++ {
		before := imported
		sitetest.Eventually(t, "the import goes on", func() bool {
			must.Succeed(t, db.QueryRow(t.Context(), `SELECT count(*) FROM library_games`).Scan(&imported))
			return imported > before || ended()
		})
		must.Succeed(t, importer.Process.Signal(syscall.SIGTSTP))
		sitetest.Eventually(t, "the import stops", func() bool { return processState(t, importer.Process.Pid) == 'T' || ended() })
		newGuest(t, node)
		must.Succeed(t, db.QueryRow(t.Context(), `SELECT count(*) FROM library_games`).Scan(&imported))
		must.Succeed(t, importer.Process.Signal(syscall.SIGCONT))
	}
	if imported == 0 {
		t.Error("nothing was imported")
	}
}

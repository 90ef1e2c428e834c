package operations

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func run(t *testing.T, wantStatus int, wantText string, args ...string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	output, _ := command.CombinedOutput()
	if status := command.ProcessState.ExitCode(); status != wantStatus || !strings.Contains(string(output), wantText) {
		t.Fatalf("chuhe %q: status %d: %s\nwant status %d and %q", args, status, output, wantStatus, wantText)
	}
}

func TestABackupOfARunningSiteRestoresToEitherDatabase(t *testing.T) {
	home := t.TempDir()
	t.Setenv("XDG_DATA_HOME", home)
	t.Setenv("CHUHE_DB", "")
	node := startNode(t)
	red, black := newGuest(t, node), newGuest(t, node)
	path := sitetest.StartGame(red, black, nil)
	sitetest.Play(path, red, black, "h2e2 h9g7")

	backup := filepath.Join(home, "backup.db")
	run(t, 0, filepath.Join(home, "chuhe", "chuhe.db"), "backup", backup)
	run(t, 1, "already exists", "backup", backup)
	run(t, 1, "name a new file or an empty database with --db", "restore", backup)
	sitetest.Play(path, red, black, "a0a1")

	storetest.EachTarget(t, func(t *testing.T, target string) {
		t.Setenv("CHUHE_DB", target)
		run(t, 0, "Restored", "restore", backup)
		player := sitetest.NewClient(t, startNode(t).URL)
		player.Token = red.Token
		player.Post(path+"/moves", object{"ply": 2, "move": "h0g2"}).OK()
	})
}

func TestAnInterruptShutsDownCleanly(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent an interrupt on Windows")
	}
	file := storetest.SQLite(t)
	node := startNode(t, "--db", file)
	red := newGuest(t, node)
	red.Get(node.URL + "/healthz").OK()
	red.Dial(sitetest.StartGame(red, newGuest(t, node), nil) + "/socket").AwaitPly(0)

	taken := strings.TrimPrefix(node.URL, "http://")
	run(t, 1, "choose another address with --listen", "serve", "--db", file, "--listen", taken)
	run(t, 2, "is not like 127.0.0.1:8080", "serve", "--db", file, "--listen", "8080")
	run(t, 2, "--trusted-proxy", "serve", "--db", file, "--trusted-proxy", "everyone")

	must.Succeed(t, node.Stop())
	if entries, _ := os.ReadDir(filepath.Dir(file)); len(entries) != 1 {
		t.Errorf("the database is not one file: %v", entries)
	}
}

func TestProgramsMayMakeOneDatabaseAtOnce(t *testing.T) {
	storetest.EachTarget(t, func(t *testing.T, target string) {
		var programs sync.WaitGroup
		for _, name := range []string{"Ada", "Bao", "Chen", "Dung", "Eero"} {
			programs.Go(func() {
				command := exec.CommandContext(t.Context(), program, "admin", "create", name, "--db", target)
				if output, err := command.CombinedOutput(); err != nil {
					t.Errorf("%v: %s", err, output)
				}
			})
		}
		programs.Wait()
	})
}

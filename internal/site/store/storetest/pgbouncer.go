package storetest

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// With few sessions, each soon serves another client, which shows what leaks.
const pgBouncerSettings = `[databases]
* = host=%s port=%s
[pgbouncer]
pool_mode = transaction
default_pool_size = 4
server_round_robin = 1
listen_addr = 127.0.0.1
listen_port = %s
unix_socket_dir =
auth_type = scram-sha-256
auth_file = %s
log_connections = 0
log_disconnections = 0
`

// PgBouncer runs a PgBouncer in transaction mode until the test ends, and returns
// the URL of a PostgreSQL database through it. It skips the test without one.
func PgBouncer(t testing.TB, target string) string {
	t.Helper()
	program, err := exec.LookPath("pgbouncer")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/pgbouncer") // where Debian puts it
	}
	if err != nil {
		t.Skip("pgbouncer is not installed")
	}
	server, err := url.Parse(target)
	if err != nil {
		t.Fatal(err)
	}
	// PgBouncer cannot choose a free port itself, so ours may be taken meanwhile.
	for range 5 {
		pooler := *server
		pooler.Host, pooler.RawQuery = freeAddress(t), "sslmode=disable"
		command := exec.Command(program, writePgBouncerSettings(t, server, pooler.Port()))
		if os.Getuid() == 0 {
			command.Args = append(command.Args, "--user=nobody") // it refuses to run as root
		}
		if awaitServer(runUntilCleanup(t, command), pooler.String()) {
			return pooler.String()
		}
	}
	t.Fatal("PgBouncer did not start")
	return ""
}

func freeAddress(t testing.TB) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

func writePgBouncerSettings(t testing.TB, server *url.URL, port string) (file string) {
	folder := t.TempDir()
	file, users := filepath.Join(folder, "pgbouncer.ini"), filepath.Join(folder, "users")
	password, _ := server.User.Password()
	for name, content := range map[string]string{
		users: fmt.Sprintf("%q %q\n", server.User.Username(), password),
		file:  fmt.Sprintf(pgBouncerSettings, server.Hostname(), cmp.Or(server.Port(), "5432"), port, users),
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return file
}

// runUntilCleanup returns a context that ends with the command.
func runUntilCleanup(t testing.TB, command *exec.Cmd) context.Context {
	command.Stderr = t.Output()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	running, ended := context.WithCancel(context.Background())
	go func() {
		command.Wait()
		ended()
	}()
	t.Cleanup(func() {
		command.Process.Kill()
		<-running.Done()
	})
	return running
}

func awaitServer(ctx context.Context, target string) bool {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if conn, err := pgx.Connect(ctx, target); err == nil {
			conn.Close(ctx)
			return true
		}
	}
	return false
}

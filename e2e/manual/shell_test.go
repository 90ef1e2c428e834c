package manual

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// What the pages assume, and the shell replaces with its own.
const (
	usualSite     = "http://127.0.0.1:8080"
	usualCheckout = "../chuhe"
)

// shell runs examples in a folder of sample records, beside a running site
// that uses the default database.
type shell struct {
	t       *testing.T
	folder  string
	siteURL string
	runner  *interp.Runner
	output  transcript
	missing string // a program that an example needs and the machine lacks
}

func newShell(t *testing.T) *shell {
	home := t.TempDir()
	database := filepath.Join(home, "chuhe.db")
	s := &shell{t: t, folder: t.TempDir(), siteURL: sitetest.Start(t, database, server.Options{}).URL}
	writeSamples(t, s.folder)

	environment := expand.ListEnviron("PATH="+os.Getenv("PATH"), "HOME="+home, "AppData="+home, "CHUHE_DB="+database)
	var err error
	s.runner, err = interp.New(
		interp.Dir(s.folder),
		interp.Env(environment),
		interp.StdIO(nil, &s.output, &s.output),
		interp.Params("-e", "-o", "pipefail"),
		interp.ExecHandlers(s.allowOnlyLocal),
	)
	must.Succeed(t, err)
	return s
}

// run returns all that a script prints, and an error if any command fails.
func (s *shell) run(script string) (string, error) {
	checkout, err := filepath.Abs(root)
	must.Succeed(s.t, err)
	checkout, err = syntax.Quote(checkout, syntax.LangBash)
	must.Succeed(s.t, err)
	script = strings.NewReplacer(usualSite, s.siteURL, usualCheckout, checkout).Replace(script)
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	must.Succeed(s.t, err)

	s.output.text.Reset()
	err = s.runner.Run(s.t.Context(), file)
	if s.missing != "" {
		s.t.Skipf("%s is not installed", s.missing)
	}
	return s.output.text.String(), err
}

// allowOnlyLocal keeps an example to a few programs, and to the test's own site.
func (s *shell) allowOnlyLocal(next interp.ExecHandlerFunc) interp.ExecHandlerFunc {
	isElsewhere := func(arg string) bool { return strings.Contains(arg, "://") && !strings.HasPrefix(arg, s.siteURL+"/") }
	return func(ctx context.Context, args []string) error {
		if !slices.Contains([]string{"chuhe", "go", "curl", "jq", "cat", "head", "tail"}, args[0]) || slices.ContainsFunc(args, isElsewhere) {
			return fmt.Errorf("an example that runs may not use %q", args)
		}
		if _, err := exec.LookPath(args[0]); err != nil {
			s.missing = args[0]
			return err
		}
		switch {
		case args[0] == "go":
			return runGo(ctx, args[1:])
		case args[0] == "chuhe" && (len(args) == 1 || args[1] == "serve"):
			return nil // the site is running already
		case args[0] == "curl":
			args = append(args, "--fail-with-body")
		}
		return next(ctx, args)
	}
}

// runGo uses the caches of the test's own environment, and no network.
func runGo(ctx context.Context, args []string) error {
	if slices.Equal(args, []string{"mod", "tidy"}) {
		args = append(args, "-e") // the cache may lack what only the tests of a dependency import
	}
	call := interp.HandlerCtx(ctx)
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = call.Dir
	command.Stdin, command.Stdout, command.Stderr = call.Stdin, call.Stdout, call.Stderr
	command.Env = append(os.Environ(), "GOPROXY=off", "GOSUMDB=off", "GOWORK=off")
	return command.Run()
}

// transcript collects the output of a pipeline, whose commands write at once.
type transcript struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.text.Write(data)
}

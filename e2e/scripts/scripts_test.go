// Package scripts runs the program as a shell would, from the scripts in testdata.
package scripts

import (
	"fmt"
	"image"
	"image/gif"
	_ "image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/chuhe-xiangqi/chuhe/internal/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"chuhe": func() { os.Exit(cli.Main(os.Args[1:])) },
	})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"picture": describePicture},
		Setup: func(env *testscript.Env) error {
			// These name the user's own folders on Linux, macOS and Windows.
			for _, name := range []string{"HOME", "AppData"} {
				env.Setenv(name, filepath.Join(env.WorkDir, "home"))
			}
			return nil
		},
	})
}

// describePicture prints a file's format and size, and for a GIF its frames.
func describePicture(script *testscript.TestScript, _ bool, args []string) {
	data := script.ReadFile(args[0])
	size, kind, err := image.DecodeConfig(strings.NewReader(data))
	script.Check(err)
	fmt.Fprintf(script.Stdout(), "%s %dx%d", kind, size.Width, size.Height)
	if kind == "gif" {
		animation, err := gif.DecodeAll(strings.NewReader(data))
		script.Check(err)
		fmt.Fprintf(script.Stdout(), " %d frames", len(animation.Image))
	}
}

package manual

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/chuhe-xiangqi/chuhe/internal/cli"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

const root = "../.."

// TestMain puts this binary on PATH as chuhe, which saves building the program.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"chuhe": func() { os.Exit(cli.Main(os.Args[1:])) },
	})
}

func readPages(t *testing.T) []Page {
	t.Helper()
	pages, err := Read(root)
	must.Succeed(t, err)
	return pages
}

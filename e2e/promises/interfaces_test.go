package promises

import (
	"bytes"
	"encoding/json"
	"flag"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/cli"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/compat"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

const module = "github.com/chuhe-xiangqi/chuhe"

var recordBaselines = flag.Bool("record-baselines", false, "rewrite the baselines from today's interfaces")

func TestInterfaceOfGoPackages(t *testing.T) {
	checkBaseline(t, "go-api.txt", compat.GoAPI(module, importablePackages(t)...))
}

func TestInterfaceOfRoutes(t *testing.T) {
	surface, err := compat.OpenAPI(sitetest.New(t).Visitor().Get("/openapi.json").OK().Body)
	must.Succeed(t, err)
	checkBaseline(t, "routes.txt", surface)
}

func TestInterfaceOfSockets(t *testing.T) {
	surface := &compat.Surface{}
	for _, socket := range sitetest.New(t).Sockets() {
		must.Succeed(t, surface.AddSocket(socket.Path, socket.Received, socket.Sent))
	}
	checkBaseline(t, "sockets.txt", surface)
}

func TestInterfaceOfCommands(t *testing.T) {
	checkBaseline(t, "commands.txt", compat.Commands(cli.Model()))
}

func TestInterfaceOfTheEngine(t *testing.T) {
	surface := &compat.Surface{}
	for _, protocol := range []string{"uci", "ucci"} {
		var greeting strings.Builder
		must.Succeed(t, uci.Run(t.Context(), []string{protocol}, &greeting))
		surface.AddEngineOptions(protocol, greeting.String())
	}
	checkBaseline(t, "engine-options.txt", surface)
}

// checkBaseline lets additions pass. They are promised once they are recorded.
func checkBaseline(t *testing.T, name string, today *compat.Surface) {
	t.Helper()
	path := filepath.Join("baselines", name)
	baseline := readFile(t, path)
	breaks := strings.Join(today.Breaks(baseline), "\n")
	switch {
	case *recordBaselines:
		must.Succeed(t, os.WriteFile(path, []byte(today.Baseline()), 0o644))
		if breaks != "" {
			t.Logf("the new %s gives up promises of the old one:\n%s", path, breaks)
		}
	case strings.TrimSpace(baseline) == "":
		t.Errorf("%s promises nothing", path)
	case breaks != "":
		t.Errorf("these changes break the promises in %s:\n%s\n"+
			"Keep the old form beside the new. If it was never released, run make baselines.", path, breaks)
	}
}

// importablePackages loads the compiler's own account of each package that
// another module could import.
func importablePackages(t *testing.T) []*types.Package {
	var paths []string
	for _, pkg := range listPackages(t, module+"/...") {
		if pkg.Name != "main" && len(pkg.GoFiles) > 0 && !strings.Contains(pkg.ImportPath+"/", "/internal/") {
			paths = append(paths, pkg.ImportPath)
		}
	}
	compiled := map[string]string{}
	for _, pkg := range listPackages(t, append([]string{"-export"}, paths...)...) {
		compiled[pkg.ImportPath] = pkg.Export
	}
	loader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(compiled[path])
	})
	var packages []*types.Package
	for _, path := range paths {
		pkg, err := loader.Import(path)
		must.Succeed(t, err)
		packages = append(packages, pkg)
	}
	return packages
}

type listedPackage struct {
	ImportPath, Name, Export string
	GoFiles                  []string
}

func listPackages(t *testing.T, args ...string) []listedPackage {
	list := exec.CommandContext(t.Context(), "go", append([]string{"list", "-json=ImportPath,Name,Export,GoFiles"}, args...)...)
	list.Stderr = t.Output()
	output, err := list.Output()
	must.Succeed(t, err)
	var packages []listedPackage
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var pkg listedPackage
		must.Succeed(t, decoder.Decode(&pkg))
		packages = append(packages, pkg)
	}
	return packages
}

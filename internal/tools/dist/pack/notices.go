package pack

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed credits.txt
var corpusCredit []byte

// embeddedWorks are the works of others in the source tree, with their notices.
var embeddedWorks = []struct{ title, notice string }{
	{"The outlines of the characters on the pieces", "internal/artwork/OFL.txt"},
	{"Unicode data", "internal/site/library/fold/genvariants/notice.txt"},
}

// notices returns the licences of everything in the target's programs.
func (r Release) notices(ctx context.Context, target Target) ([]byte, error) {
	var text bytes.Buffer
	text.WriteString("Chuhe is under the licence in LICENSE. Its programs also hold the works below.\n")
	section := func(title string, body []byte) {
		rule := strings.Repeat("=", 78)
		fmt.Fprintf(&text, "\n%s\n%s\n%s\n\n%s\n", rule, title, rule, bytes.TrimRight(body, "\r\n"))
	}

	for _, work := range embeddedWorks {
		notice, err := os.ReadFile(filepath.Join(r.Source, work.notice))
		if err != nil {
			return nil, err
		}
		section(work.title, notice)
	}
	section("Training positions", corpusCredit)

	toolchain, err := r.toolchain(ctx, target)
	if err != nil {
		return nil, err
	}
	modules, err := r.linkedModules(ctx, target)
	if err != nil {
		return nil, err
	}
	for _, module := range append([]module{toolchain}, modules...) {
		licences, err := module.licences()
		if err != nil {
			return nil, fmt.Errorf("%s %s: %w", module.Path, module.Version, err)
		}
		for _, licence := range licences {
			section(fmt.Sprintf("%s %s: %s", module.Path, module.Version, licence.name), licence.content)
		}
	}
	return text.Bytes(), nil
}

// toolchain describes Go's run time and standard library as a module.
func (r Release) toolchain(ctx context.Context, target Target) (module, error) {
	output, err := r.runGo(ctx, target, "env", "-json", "GOROOT", "GOVERSION")
	if err != nil {
		return module{}, err
	}
	var settings struct{ GOROOT, GOVERSION string }
	if err := json.Unmarshal(output, &settings); err != nil {
		return module{}, err
	}
	root := settings.GOROOT
	if filepath.Base(root) == "libexec" {
		root = filepath.Dir(root) // Homebrew moves the licence up
	}
	return module{Path: "Go", Version: settings.GOVERSION, Dir: root}, nil
}

// linkedModules lists the other modules that the target's programs import.
func (r Release) linkedModules(ctx context.Context, target Target) ([]module, error) {
	output, err := r.runGo(ctx, target, "list", "-deps", "-json=Dir,Module", programs)
	if err != nil {
		return nil, err
	}
	byPath := map[string]*module{}
	for packages := json.NewDecoder(bytes.NewReader(output)); packages.More(); {
		var linked struct {
			Dir    string
			Module *module
		}
		if err := packages.Decode(&linked); err != nil {
			return nil, err
		}
		if linked.Module == nil || linked.Module.Main {
			continue
		}
		path := linked.Module.Path
		if byPath[path] == nil {
			byPath[path] = linked.Module
		}
		byPath[path].packageFolders = append(byPath[path].packageFolders, linked.Dir)
	}
	var modules []module
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		modules = append(modules, *byPath[path])
	}
	return modules, nil
}

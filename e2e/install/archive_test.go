package install

import (
	"crypto/sha256"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/dist/pack"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func TestInstallFromAnArchive(t *testing.T) {
	t.Parallel()
	release := pack.Release{
		Source:   checkout,
		Output:   t.TempDir(),
		Version:  testVersion,
		Targets:  []pack.Target{pack.Host},
		Progress: io.Discard,
	}
	must.Succeed(t, release.Build(t.Context()))

	digest, name, _ := strings.Cut(strings.TrimSpace(readFile(t, release.Output, pack.ChecksumFile)), "  ")
	if got := fmt.Sprintf("%x", sha256.Sum256([]byte(readFile(t, release.Output, name)))); got != digest {
		t.Fatalf("%s has the checksum %s, and %s says %s", name, got, pack.ChecksumFile, digest)
	}

	// Windows has a tar too, which reads zip files.
	shell{t: t, folder: release.Output}.run("tar", "-xf", name)
	folder := filepath.Join(release.Output, fmt.Sprintf("chuhe_%s_%s_%s", testVersion, pack.Host.OS, pack.Host.Arch))
	for file, phrases := range map[string][]string{
		"LICENSE":       {"Permission is hereby granted"},
		"NOTICES.txt":   {"The Go Authors", "modernc.org/sqlite", "github.com/evanw/esbuild", "SIL OPEN FONT LICENSE", "Unicode"},
		"README.md":     {"Chuhe"},
		"docs/rules.md": {"perpetual"},
	} {
		for _, phrase := range phrases {
			if !strings.Contains(readFile(t, folder, file), phrase) {
				t.Errorf("%s lacks %q", file, phrase)
			}
		}
	}
	useInstalledPrograms(t, folder)
}

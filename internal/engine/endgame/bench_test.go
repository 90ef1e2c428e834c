package endgame_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// BenchmarkBuild builds sixty classes on one thread. If FELICITY names the
// generator of FelicityEgtb, that builds the same ones afterwards.
func BenchmarkBuild(b *testing.B) {
	largest := []string{"KR-KAABB", "KN-KAABB", "KC-KAABB", "KCA-KAABB", "KP-KAABB", "KNP-KAAB", "KNP-KBB", "KCC-KAA", "KPP-KAA", "KPP-KBB"}
	var classes []material.Class
	for _, name := range largest {
		classes = append(classes, material.MustParse(name))
	}
	var dir string
	for b.Loop() {
		dir = b.TempDir()
		tables, err := endgame.Open(dir, nil)
		must.Succeed(b, err)
		must.Succeed(b, tables.Build(b.Context(), tables.Plan(classes...), oneThread, nil))
	}
	reportFiles(b, "", dir+"/*.egt")

	peer := os.Getenv("FELICITY")
	if peer == "" {
		return
	}
	dir, start := b.TempDir(), time.Now()
	for _, name := range largest {
		name = strings.ToLower(strings.ReplaceAll(name, "-", ""))
		// It exits with 1 after success too.
		output, err := exec.Command(peer, "-g", "-n", name, "-d", dir, "-core", "1", "-noverify", "-notempfiles").Output()
		if !strings.Contains(string(output), "Generated successfully "+name) {
			b.Fatalf("%v:\n%s", err, output)
		}
	}
	b.ReportMetric(time.Since(start).Seconds(), "peer-s")
	reportFiles(b, "peer-", dir+"/*/*.fexq")
}

func reportFiles(b *testing.B, prefix, pattern string) {
	paths, err := filepath.Glob(pattern)
	must.Succeed(b, err)
	var bytes int64
	for _, path := range paths {
		info, err := os.Stat(path)
		must.Succeed(b, err)
		bytes += info.Size()
	}
	b.ReportMetric(float64(len(paths)), prefix+"files")
	b.ReportMetric(float64(bytes)/1e6, prefix+"MB")
}

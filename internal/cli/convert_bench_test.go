package cli

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

const corpusGames = 58_468

// unpackCorpus returns the folder of the corpus's files. CHUHE_CORPUS names
// one that is unpacked already.
func unpackCorpus(b *testing.B) string {
	if folder := os.Getenv("CHUHE_CORPUS"); folder != "" {
		return folder
	}
	const archive = "../../../shared/corpus/ccpd.tar.xz"
	if _, err := os.Stat(archive); err != nil {
		b.Skip("the corpus in ../shared is absent")
	}
	folder := b.TempDir()
	if output, err := exec.Command("tar", "-xf", archive, "-C", folder).CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	return filepath.Join(folder, "Dataset")
}

// BenchmarkConvertCorpus has as its peer the cost of only opening and reading the files.
func BenchmarkConvertCorpus(b *testing.B) {
	folder := unpackCorpus(b)
	b.Run("read-only", func(b *testing.B) {
		for b.Loop() {
			for _, in := range listInputs([]string{folder}) {
				if _, err := os.ReadFile(in.path); err != nil {
					b.Fatal(err)
				}
			}
		}
	})
	for name, flags := range map[string][]string{"json": {"--to", "json"}, "chinese-pgn": {"--notation", "chinese"}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run(b.Context(), append([]string{"convert", folder}, flags...), &console{out: io.Discard, err: io.Discard})
			}
			b.ReportMetric(corpusGames*float64(b.N)/b.Elapsed().Seconds(), "games/s")
		})
	}
}

// BenchmarkConvertOneHugePGN pipes in the corpus's bytes ten times over, and
// reports the largest heap during the first pass and during all ten.
func BenchmarkConvertOneHugePGN(b *testing.B) {
	const passes = 10
	inputs := listInputs([]string{unpackCorpus(b)})
	joined, err := os.Create(filepath.Join(b.TempDir(), "joined.pgn"))
	if err != nil {
		b.Fatal(err)
	}
	defer joined.Close()
	var size int64
	for _, in := range inputs {
		data, _ := os.ReadFile(in.path)
		written, err := joined.Write(append(data, '\n'))
		if err != nil {
			b.Fatal(err)
		}
		size += int64(written)
	}
	runtime.GC()

	for b.Loop() {
		var copies []io.Reader
		for range passes {
			copies = append(copies, io.NewSectionReader(joined, 0, size))
		}
		watch := &heapWatch{firstPass: corpusGames}
		run(b.Context(), []string{"convert", "--to", "json", "-"}, &console{in: io.MultiReader(copies...), out: watch, err: io.Discard})
		b.ReportMetric(float64(watch.games), "games")
		b.ReportMetric(float64(watch.firstPeak)/(1<<20), "MiB-heap-first-pass")
		b.ReportMetric(float64(watch.peak)/(1<<20), "MiB-heap")
	}
}

// A heapWatch counts lines of output, and looks at the heap with each write.
type heapWatch struct {
	games, firstPass int
	peak, firstPeak  uint64
}

func (w *heapWatch) Write(data []byte) (int, error) {
	for _, b := range data {
		if b == '\n' {
			w.games++
		}
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	w.peak = max(w.peak, stats.HeapAlloc)
	if w.games <= w.firstPass {
		w.firstPeak = w.peak
	}
	return len(data), nil
}

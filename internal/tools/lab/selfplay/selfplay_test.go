package selfplay

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/lab/sample"
)

func TestResumesAfterAnInterruptedWrite(t *testing.T) {
	options := Options{Path: filepath.Join(t.TempDir(), "data"), Nodes: 20, Threads: 2}
	fill := func(count int64) []sample.Sample {
		options.Samples = count
		if err := Run(t.Context(), options); err != nil {
			t.Fatal(err)
		}
		samples, err := sample.AppendFile(nil, options.Path)
		if err != nil || int64(len(samples)) < count {
			t.Fatalf("%d samples, want %d: %v", len(samples), count, err)
		}
		return samples
	}
	first := fill(300)
	if err := os.Truncate(options.Path, int64(len(first))*sample.Size-5); err != nil {
		t.Fatal(err)
	}
	kept := len(first) - 1
	if second := fill(int64(kept) + 300); !slices.Equal(second[:kept], first[:kept]) {
		t.Error("the earlier samples changed")
	}
}

func TestLeavesAnotherKindOfFileAlone(t *testing.T) {
	const text = "This file is somebody's notes, and not training data."
	path := filepath.Join(t.TempDir(), "notes")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	err := Run(t.Context(), Options{Path: path, Samples: 1, Nodes: 1})
	if after, _ := os.ReadFile(path); err == nil || string(after) != text {
		t.Errorf("the file holds %q: %v", after, err)
	}
}

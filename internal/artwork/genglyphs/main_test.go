package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestGlyphsAreCurrent(t *testing.T) {
	if _, err := os.Stat(debianFont); err != nil {
		t.Skip("fonts-lxgw-wenkai is not installed")
	}
	output := filepath.Join(t.TempDir(), "glyphs.txt")
	if err := generate(debianFont, output); err != nil {
		t.Fatal(err)
	}
	fresh, err := os.ReadFile(output)
	if err != nil {
		t.Fatal(err)
	}
	committed, err := os.ReadFile("../glyphs.txt")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(fresh, committed) {
		t.Error("glyphs.txt is stale: run go generate ./internal/artwork")
	}
}

package main

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"
)

func TestTableIsCurrent(t *testing.T) {
	const version = "/usr/share/unicode/ReadMe.txt"
	readMe, err := os.ReadFile(version)
	if errors.Is(err, fs.ErrNotExist) || !strings.Contains(string(readMe), "15.0.0") {
		t.Skip("Debian's unicode-data 15.0.0 is not installed")
	}
	want, err := generate("/usr/share/unicode/Unihan_Variants.txt.bz2")
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile("../variants.txt"); err != nil || string(got) != want {
		t.Errorf("variants.txt is out of date (%v); run go generate", err)
	}
}

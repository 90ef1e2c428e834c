// Package pack builds the release archives. See docs/contributing.md.
package pack

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/version"
)

// ChecksumFile lists the archives' digests, as sha256sum writes them.
const ChecksumFile = "SHA256SUMS"

const (
	programs      = "./cmd/..."
	stampVariable = "github.com/chuhe-xiangqi/chuhe/internal/version.stamp"
)

var versionPattern = regexp.MustCompile(`^v\d+\.\d+\.\d+[0-9A-Za-z.+-]*$`)

// Release says what to build.
type Release struct {
	Source   string // the module's root
	Output   string // the folder for the archives
	Version  string // by default, from the source's tag or commit
	Targets  []Target
	Progress io.Writer
}

// Build writes an archive for each target and the checksums of those archives.
func (r Release) Build(ctx context.Context) error {
	if r.Version == "" {
		r.Version = r.versionFromGit(ctx)
	}
	if !versionPattern.MatchString(r.Version) {
		return fmt.Errorf("the version %q is not like v1.2.3", r.Version)
	}
	if err := os.MkdirAll(r.Output, 0o755); err != nil {
		return err
	}
	var checksums bytes.Buffer
	for _, target := range r.Targets {
		folder := fmt.Sprintf("chuhe_%s_%s_%s", r.Version, target.OS, target.Arch)
		name := folder + target.extension()
		fmt.Fprintln(r.Progress, "Building", name)
		archive, err := r.archive(ctx, target, folder)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(r.Output, name), archive, 0o644); err != nil {
			return err
		}
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(r.Output, ChecksumFile), checksums.Bytes(), 0o644)
}

func (r Release) archive(ctx context.Context, target Target, folder string) ([]byte, error) {
	// The notices come first, because a refused licence should not wait for the compiler.
	notices, err := r.notices(ctx, target)
	if err != nil {
		return nil, err
	}
	executables, err := r.compile(ctx, target)
	if err != nil {
		return nil, err
	}
	manual, err := r.manual()
	if err != nil {
		return nil, err
	}
	files := append(executables, file{name: "NOTICES.txt", mode: 0o644, content: notices})
	files = append(files, manual...)
	return target.pack(folder, files, r.date(ctx))
}

// manual keeps the checkout's paths, so that its links and pictures work in the archive.
func (r Release) manual() ([]file, error) {
	return readTree(os.DirFS(r.Source), 0o644, "LICENSE", "README.md", "docs")
}

func (r Release) compile(ctx context.Context, target Target) ([]file, error) {
	folder, err := os.MkdirTemp("", "chuhe-dist-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	linkerFlags := fmt.Sprintf("-ldflags=-s -w -X %s=%s", stampVariable, r.Version)
	if _, err := r.runGo(ctx, target, "build", "-trimpath", linkerFlags, "-o", folder, programs); err != nil {
		return nil, err
	}
	return readTree(os.DirFS(folder), 0o755, ".")
}

// versionFromGit returns the tag of a clean, tagged checkout, and otherwise a
// development version with as much of the commit as is known.
func (r Release) versionFromGit(ctx context.Context) string {
	commit := r.askGit(ctx, "rev-parse", "--short=12", "HEAD")
	if commit == "" {
		return version.Development
	}
	if r.askGit(ctx, "status", "--porcelain") != "" {
		return version.Development + ".g" + commit + ".dirty"
	}
	if tag := r.askGit(ctx, "describe", "--tags", "--exact-match", "--match=v[0-9]*"); tag != "" {
		return tag
	}
	return version.Development + ".g" + commit
}

// date is the commit's, so that building it again gives the same archives.
func (r Release) date(ctx context.Context) time.Time {
	date, err := time.Parse(time.RFC3339, r.askGit(ctx, "log", "-1", "--format=%cI"))
	if err != nil {
		date = time.Now()
	}
	return date.UTC().Truncate(time.Second)
}

// askGit returns nothing if git has no answer, as in an exported tree. It never
// answers for a repository that merely contains the source.
func (r Release) askGit(ctx context.Context, args ...string) string {
	command := exec.CommandContext(ctx, "git", append([]string{"--git-dir=.git"}, args...)...)
	command.Dir = r.Source
	output, err := command.Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(output))
}

func (r Release) runGo(ctx context.Context, target Target, args ...string) ([]byte, error) {
	var complaint strings.Builder
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = r.Source
	command.Stderr = &complaint
	// The oldest processors of each kind: the engine chooses AVX2 at run time.
	command.Env = append(command.Environ(),
		"CGO_ENABLED=0", "GOOS="+target.OS, "GOARCH="+target.Arch, "GOAMD64=v1", "GOARM64=v8.0")
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w\n%s", args[0], err, &complaint)
	}
	return output, nil
}

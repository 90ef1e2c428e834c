package pack

import (
	"fmt"
	"runtime"
	"slices"
	"time"
)

// Target is a system and a processor, by Go's names.
type Target struct{ OS, Arch string }

// Host is the target that runs on this machine.
var Host = Target{runtime.GOOS, runtime.GOARCH}

var released = []Target{
	{"linux", "amd64"}, {"linux", "arm64"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
}

// ParseTargets reads names such as linux/arm64 and host. No names mean every
// target of a release.
func ParseTargets(names []string) ([]Target, error) {
	if len(names) == 0 {
		return slices.Clone(released), nil
	}
	var targets []Target
	for _, name := range names {
		target := Host
		if name != "host" {
			index := slices.IndexFunc(released, func(t Target) bool { return t.String() == name })
			if index < 0 {
				return nil, fmt.Errorf("the target %q is neither host nor one of %v", name, released)
			}
			target = released[index]
		}
		if !slices.Contains(targets, target) {
			targets = append(targets, target)
		}
	}
	return targets, nil
}

func (t Target) String() string { return t.OS + "/" + t.Arch }

func (t Target) extension() string {
	if t.OS == "windows" {
		return ".zip"
	}
	return ".tar.gz"
}

func (t Target) pack(folder string, files []file, date time.Time) ([]byte, error) {
	if t.OS == "windows" {
		return packZip(folder, files, date)
	}
	return packTarGz(folder, files, date)
}

// Package version names the build that is running.
package version

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// Development names a build that knows neither its tag nor its commit. It is
// raised to the next release's number after each release.
const Development = "v1.1.0-dev"

// stamp is set by the linker in a release archive's programs.
var stamp string

// Line describes a program in one line: its version, compiler and system.
func Line(program string) string {
	module := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		module = info.Main.Version
	}
	return fmt.Sprintf("%s %s %s %s/%s", program, choose(stamp, module), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// choose prefers the stamp to the module's version. Go derives that from the tag
// or commit, except under "go run", with -buildvcs=false and outside a repository.
func choose(stamp, module string) string {
	switch {
	case stamp != "":
		return stamp
	case module != "" && module != "(devel)":
		return module
	default:
		return Development
	}
}

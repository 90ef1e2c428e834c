package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

const module = "github.com/chuhe-xiangqi/chuhe"

func TestGoInstallFromAGitURL(t *testing.T) {
	t.Parallel()
	outside := shell{t: t, folder: t.TempDir()}
	programs := t.TempDir()
	outside.variables = []string{
		"GOBIN=" + programs,
		"GOMODCACHE=" + borrowModuleCache(t, outside.run("go", "env", "GOMODCACHE")),
		"GOPROXY=off",
		"GONOPROXY=" + module,
		"GOSUMDB=off",
		"GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_COUNT=1",
		"GIT_CONFIG_KEY_0=url." + fileURL(publishWorkingTree(t)) + ".insteadOf",
		"GIT_CONFIG_VALUE_0=https://" + module,
	}
	// With -trimpath the build cache serves wherever the modules lie.
	outside.run("go", "install", "-trimpath", "-modcacherw", "-ldflags=-s", module+"/cmd/...@"+testVersion)
	useInstalledPrograms(t, programs)
}

// publishWorkingTree commits the checkout's files, as they are now, to a new
// repository and tags them. It needs nothing of the checkout's own history.
func publishWorkingTree(t *testing.T) (repository string) {
	repository = t.TempDir()
	source, err := filepath.Abs(checkout)
	must.Succeed(t, err)
	git := shell{t: t, folder: source, variables: []string{
		"GIT_DIR=" + repository,
		"GIT_WORK_TREE=" + source,
		// A git hook sets this to the checkout's own.
		"GIT_INDEX_FILE=" + filepath.Join(repository, "index"),
		"GIT_CONFIG_GLOBAL=" + os.DevNull,
	}}
	git.run("git", "init", "--initial-branch=main")
	git.run("git", "add", "--all")
	git.run("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "--message=Release")
	git.run("git", "tag", testVersion)
	return repository
}

func fileURL(path string) string {
	return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/")
}

package promises

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/internal/version"
)

var recordFixture = flag.Bool("record-fixture", false, "rewrite the fixture of the coming release")

// derivedFields are worked out afresh for each reply, in words or by formulas
// that a later release may improve. They say nothing of what was stored.
var derivedFields = []string{"legal", "can", "plies", "opening", "explanation", "verdict", "ending"}

// A review stores scores and lines. What it makes of them follows the engine's scale.
var derivedReviewFields = []string{
	"accuracy", "chance", "kind", "grade", "cause", "reason", "refutation",
	"inaccuracies", "mistakes", "blunders",
}

// TestRecordFixture is the command behind "make fixture".
func TestRecordFixture(t *testing.T) {
	if !*recordFixture {
		t.Skip("make fixture runs this")
	}
	database, recorded := tellStory(t)

	draft := t.TempDir()
	must.Succeed(t, store.Backup(t.Context(), database, filepath.Join(draft, databaseFile), nil))
	site := recorded.open(t, copyDatabase(t, draft), soonAfter)
	for i, request := range recorded.Readings {
		reply := recorded.read(site, request)
		removeFields(reply, derivedFields)
		if strings.HasPrefix(request.Path, "/reviews/") {
			removeFields(reply, derivedReviewFields)
		}
		recorded.Readings[i].Reply = reply
	}
	var autosaved string
	autosaved, recorded.AutosavedFEN = playInTheTerminal(t)
	must.Succeed(t, os.WriteFile(filepath.Join(draft, autosaveFile), []byte(autosaved), 0o644))
	text, err := json.MarshalIndent(recorded, "", "\t")
	must.Succeed(t, err)
	must.Succeed(t, os.WriteFile(filepath.Join(draft, contentsFile), append(text, '\n'), 0o644))

	folder := filepath.Join("testdata", strings.TrimSuffix(version.Development, "-dev"))
	must.Succeed(t, os.RemoveAll(folder))
	must.Succeed(t, os.CopyFS(folder, os.DirFS(draft)))
}

func removeFields(value any, names []string) {
	switch value := value.(type) {
	case object:
		for _, name := range names {
			delete(value, name)
		}
		for _, field := range value {
			removeFields(field, names)
		}
	case []any:
		for _, item := range value {
			removeFields(item, names)
		}
	}
}

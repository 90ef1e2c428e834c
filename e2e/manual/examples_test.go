package manual

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/interp"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func (b Block) runs() bool { return b.Language == "console" || b.Mark == "run" }

// The blocks of a page run in order in one shell, as a reader would type them.
func TestExamplesRun(t *testing.T) {
	for _, page := range readPages(t) {
		if !slices.ContainsFunc(page.Blocks, Block.runs) {
			continue
		}
		t.Run(page.Name, func(t *testing.T) {
			t.Parallel()
			shell := newShell(t)
			for _, block := range page.Blocks {
				if name, ok := strings.CutPrefix(block.Mark, "file="); ok {
					must.Succeed(t, os.WriteFile(filepath.Join(shell.folder, name), []byte(block.Text), 0o644))
				} else if block.runs() {
					runBlock(t, shell, page, block)
				}
			}
		})
	}
}

func runBlock(t *testing.T, shell *shell, page Page, block Block) {
	var want error
	if block.Mark == "fails" {
		want = interp.ExitStatus(1)
	}
	for _, step := range block.Steps() {
		output, err := shell.run(step.Script)
		if !errors.Is(err, want) {
			t.Fatalf("%s:%d: got %v, want %v\n%s\n%s", page.Name, block.Line, err, want, step.Script, output)
		}
		if block.Language == "console" && !shows(step.Output, output) {
			t.Errorf("%s:%d: %sprints\n%s\nbut the page shows\n%s", page.Name, block.Line, step.Script, output, step.Output)
		}
	}
}

// shows reports whether the page's text is the output. "…" stands for any text.
func shows(shown, output string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(shown)), "…", ".*")
	return regexp.MustCompile(`(?s)\A` + pattern + `\z`).MatchString(strings.TrimSpace(output))
}

func TestMarksAreKnown(t *testing.T) {
	for _, page := range readPages(t) {
		for _, block := range page.Blocks {
			runnable := block.Mark == "run" && block.Language == "sh" || block.Mark == "fails" && block.Language == "console"
			if block.Mark != "" && !runnable && !strings.HasPrefix(block.Mark, "file=") {
				t.Errorf("%s:%d: a %s block cannot be marked %q", page.Name, block.Line, block.Language, block.Mark)
			}
		}
	}
}

func TestShellReportsFailure(t *testing.T) {
	shell := newShell(t)
	for _, script := range []string{"chuhe judge a0a5 | cat\ntrue", "x=$(chuhe perft)", "sudo true"} {
		if output, err := shell.run(script); err == nil {
			t.Errorf("%q passed, and printed %q", script, output)
		}
	}
	if shows("44", "440") || !shows("a … c", "a b c\n") {
		t.Error("shows does not compare the whole output")
	}
}

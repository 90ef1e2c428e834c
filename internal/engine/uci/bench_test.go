package uci

import (
	"regexp"
	"testing"
)

// benchSignature changes with any change to the search or the network. Such a
// change must win a match first: see docs/measurement.md.
const benchSignature = "570288"

func benchNodes(t *testing.T, script string) string {
	t.Helper()
	answer := answers(t, script)
	total := regexp.MustCompile(`\n([1-9]\d*) nodes \d+ nps\n$`).FindStringSubmatch(answer)
	if total == nil {
		t.Fatalf("no total in %q", answer)
	}
	return total[1]
}

func TestBenchSignature(t *testing.T) {
	if got := benchNodes(t, "bench"); got != benchSignature {
		t.Errorf("bench searches %s nodes, want %s", got, benchSignature)
	}
}

func TestBenchRepeatsWhateverCameBefore(t *testing.T) {
	fresh := benchNodes(t, "bench 3")
	used := benchNodes(t, "setoption Threads 2; go depth 3; bench 3; quit")
	if fresh != used {
		t.Errorf("got %s nodes, and then %s", fresh, used)
	}
}

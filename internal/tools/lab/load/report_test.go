package load

import (
	"strings"
	"testing"
	"time"
)

func TestASiteThatNeverCaughtUpIsNotReportedAsQuick(t *testing.T) {
	var text strings.Builder
	report := &Report{Elapsed: time.Second, Moves: 100}
	report.Print(&text)
	if !strings.Contains(text.String(), "to opponent  unknown") {
		t.Errorf("the report is:\n%s", &text)
	}
}

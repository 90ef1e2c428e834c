package operations

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/analysisapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// repeated returns a body of about that size, whose middle is the part over and over.
func repeated(start, part, end string, size int) []byte {
	return []byte(start + strings.Repeat(part, size/len(part)) + end)
}

// docs/performance.md gives the figures that this logs.
func TestLargeRequestsKeepTheServerUnderAGigabyte(t *testing.T) {
	node := startNode(t, "--db", storetest.SQLite(t))
	check := func(step string) {
		peak := node.PeakMemory()
		if t.Logf("%s: %d MB", step, peak/1e6); peak == 0 || peak >= 1e9 {
			t.FailNow()
		}
	}
	// Guests do not wait for each other as one visitor's requests do.
	atOnce := func(path string, status int, bodies ...[]byte) {
		var requests sync.WaitGroup
		for _, body := range bodies {
			guest := newGuest(t, node)
			requests.Go(func() {
				if reply := guest.Post(path, body); reply.Status != status {
					t.Errorf("%.30s: %d %.200s", body, reply.Status, reply.Body)
				}
			})
		}
		requests.Wait()
	}
	check("started")

	emptyNodes := repeated(`{"fen":"x","nodes":[`, "{},", `{}]}`, 3_900_000)
	sitetest.NewClient(t, node.URL).Post("/analysis/tree", emptyNodes).Refused(422, "too-many-values")
	check("a tree of empty nodes")

	const fileSize = 31 << 20
	comment := repeated("1. h2e2 {", "<", "}", fileSize)
	variations := repeated("1. h2e2 ", "(a0a1 {"+strings.Repeat("x", 60)+"})", "", fileSize)
	atOnce("/analysis/import", http.StatusOK, comment, comment, comment, variations, comment, comment, comment, comment)
	check("eight files")

	atOnce("/analysis/import", http.StatusUnprocessableEntity,
		repeated(`{"moves":[],"tree":[`, "{},", `{}]}`, 5_900_000),
		repeated("<ChineseChessRecord><Move ", "a ", "/>", fileSize),
		repeated(`[FEN "`, "a ", `"]`, fileSize))
	check("three files of tiny parts")

	guest := newGuest(t, node)
	tree := repeated(`{"fen":"`+xiangqi.StartFEN+`","comment":"`, "<", `"}`, analysis.MaxBytes-1000)
	var saved analysisapi.AnalysisEntry
	for range analysis.Quota / analysis.MaxBytes {
		guest.Post("/analyses", tree).Into(&saved)
	}
	guest.Post("/analyses", tree).Refused(409, "over-quota")
	check("a guest's quota filled")

	// This tree is small enough to be worked on beside a large input.
	smallTree := repeated(`{"fen":"x","nodes":[`, "{},", `{}]}`, 260_000)
	for range 4 {
		var reading sync.WaitGroup
		reading.Go(func() { guest.Get(node.URL + "/analysis/" + saved.ID).OK() })
		atOnce("/analysis/tree", http.StatusUnprocessableEntity, smallTree, smallTree, smallTree, smallTree)
		reading.Wait()
	}
	check("an analysis read beside refusals")
}

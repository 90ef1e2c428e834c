//go:build unix

package pairing

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/trf"
)

// BenchmarkDutch pairs every round of a random event. If BBPPAIRINGS names that
// program, it pairs each round too, and must give the same boards in the same order.
func BenchmarkDutch(b *testing.B) {
	const rounds = 9
	for _, players := range []int{50, 500, 2000} {
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			peer := os.Getenv("BBPPAIRINGS")
			var ours, slowest, theirs time.Duration
			for b.Loop() {
				e := newRandomEvent(1, players, rounds)
				e.Points = crosstable.XiangqiPoints()
				for round := 1; round <= rounds; round++ {
					e.open()
					start := processorTime(b)
					paired, err := Dutch(b.Context(), &e.Table, round)
					if err != nil {
						b.Fatal(err)
					}
					took := processorTime(b) - start
					ours, slowest = ours+took, max(slowest, took)

					if peer != "" && players <= 500 { // beyond that it needs minutes
						want, took := pairByPeer(b, peer, &e.Table)
						theirs += took
						if got := peerText(paired); got != want {
							b.Fatalf("round %d: got %s, but the peer has %s", round, got, want)
						}
					}
					e.play(round, paired)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ours.Seconds()*1000/float64(b.N*rounds), "ms/round")
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
			if theirs > 0 {
				b.ReportMetric(theirs.Seconds()*1000/float64(b.N*rounds), "peer-ms/round")
			}
		})
	}
}

// processorTime is what the benchmarks report, since a busy machine changes it little.
func processorTime(tb testing.TB) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		tb.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// pairByPeer returns the peer's boards, and the processor time that it took.
func pairByPeer(tb testing.TB, peer string, t *crosstable.Table) (string, time.Duration) {
	var text strings.Builder
	path := filepath.Join(tb.TempDir(), "event.trf")
	if err := trf.Write(&text, &trf.File{Table: *t}); err != nil {
		tb.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text.String()), 0o600); err != nil {
		tb.Fatal(err)
	}
	command := exec.Command(peer, "--dutch", path, "-p")
	output, err := command.CombinedOutput()
	if err != nil {
		tb.Fatalf("%s: %v: %s", peer, err, output)
	}
	// It prints the number of boards first.
	return fmt.Sprint(strings.Fields(string(output))[1:]), command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

func peerText(r Round) string {
	var numbers []int
	for _, board := range r.Boards {
		numbers = append(numbers, board.Red, board.Black)
	}
	if r.Bye != 0 {
		numbers = append(numbers, r.Bye, 0)
	}
	return fmt.Sprint(numbers)
}

func BenchmarkArena(b *testing.B) {
	const players = 1000
	waiting := randomWaiting(rand.New(rand.NewPCG(1, 5)), players)
	start := processorTime(b)
	for b.Loop() {
		if pairs := Arena(waiting); len(pairs) != players/2 {
			b.Fatalf("%d pairs", len(pairs))
		}
	}
	b.ReportMetric(float64(processorTime(b)-start)/float64(b.N), "ns/op")
}

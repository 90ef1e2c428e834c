package match

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// Tally sums up a match from A's side.
type Tally struct {
	config     *Config
	halfPoints map[int]int // by game number
	outcomes   outcomes
	byReason   map[string]outcomes
	pairs      pentanomial
	effort     [2]effort

	// The SPRT ends when a bound is first crossed, whatever games still come in.
	decision      string
	decisionPairs pentanomial
}

// outcomes counts games by A's half-points.
type outcomes [3]int

func newTally(config *Config) *Tally {
	return &Tally{config: config, halfPoints: map[int]int{}, byReason: map[string]outcomes{}}
}

func (t *Tally) has(number int) bool {
	_, played := t.halfPoints[number]
	return played
}

func (t *Tally) add(game record) {
	if t.has(game.Number) {
		return
	}
	halfPoints := game.halfPoints()
	t.halfPoints[game.Number] = halfPoints
	t.outcomes[halfPoints]++
	ofReason := t.byReason[game.Reason]
	ofReason[halfPoints]++
	t.byReason[game.Reason] = ofReason
	for index := range t.effort {
		t.effort[index].add(game.Effort[index])
	}
	if partner, played := t.halfPoints[game.Number^1]; played {
		t.pairs[halfPoints+partner]++
		if t.decision == "" {
			t.decision, t.decisionPairs = t.config.SPRT.decision(t.pairs), t.pairs
		}
	}
}

// Lead returns the games that A won, less those that it lost.
func (t *Tally) Lead() int { return t.outcomes[won] - t.outcomes[lost] }

// Summary is one line, fit for a commit message.
func (t *Tally) Summary() string {
	text := fmt.Sprintf("%d games: +%d =%d -%d", len(t.halfPoints), t.outcomes[won], t.outcomes[drawn], t.outcomes[lost])
	if t.pairs.pairs() == 0 {
		return text
	}
	score, standardError := t.pairs.score()
	elo, low, high := t.pairs.elo()
	text += fmt.Sprintf(", %.1f%%, Elo %+.1f", 100*score, elo)
	switch {
	case standardError == 0:
		text += " (all pairs alike, so no error estimate)"
	case math.IsInf(high-low, 0):
		text += fmt.Sprintf(" (95%%: %+.1f to %+.1f)", low, high)
	default:
		text += fmt.Sprintf(" ± %.1f (95%%: %+.1f to %+.1f)", (high-low)/2, low, high)
	}
	if test := t.config.SPRT; test.isSet() {
		text += fmt.Sprintf(", SPRT [%g, %g] LLR %.2f of ±%.2f", test.Elo0, test.Elo1, test.llr(t.decisionPairs), sprtBound)
	}
	if t.decision != "" {
		text += ", " + t.decision + " accepted"
	}
	return text
}

// Report writes how the games ended and how the engines ran, then the summary.
func (t *Tally) Report(w io.Writer) error {
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(columns, "Engine\tNodes/s\tDepth\tTime/move\tLost by %s\n", strings.Join(faults, "\t"))
	for index, p := range t.config.Players {
		e := t.effort[index]
		fmt.Fprintf(columns, "%s: %s\t%.0f\t%.1f\t%v", labels[index], p.Command,
			float64(e.Nodes)/max(e.Time, time.Millisecond).Seconds(),
			float64(e.Depth)/float64(max(e.DepthMoves, 1)),
			(e.Time / time.Duration(max(e.Moves, 1))).Round(100*time.Microsecond))
		defeat := [2]int{engineA: lost, engineB: won}[index]
		for _, fault := range faults {
			fmt.Fprintf(columns, "\t%d", t.byReason[fault][defeat])
		}
		fmt.Fprintln(columns)
	}

	fmt.Fprintln(columns, "\nEnding\tA won\tDrawn\tB won")
	for _, reason := range slices.Sorted(maps.Keys(t.byReason)) {
		counts := t.byReason[reason]
		fmt.Fprintf(columns, "%s\t%d\t%d\t%d\n", reason, counts[won], counts[drawn], counts[lost])
	}
	fmt.Fprintf(columns, "\nPairs in which A took 0, ½, 1, 1½, 2 points: %v\n%s\n", t.pairs, t.Summary())
	return columns.Flush()
}

package load

import (
	"fmt"
	"io"
	"time"
)

// Report is what a run found.
type Report struct {
	Config

	// Of the measured stretch.
	Elapsed              time.Duration
	Moves                int64
	EventSockets         int64 // that pages held open at its end
	NewsRead             int64 // by pages, for their headers
	ServerCPU, PlayerCPU time.Duration
	delays               []time.Duration // sorted

	// Of the whole run.
	PeakMemory   []int64 // of each node, in bytes
	Acknowledged int     // moves, all of which were looked for afterwards
	Finished     int     // games
	Errors       int64   // failed requests and broken sockets, as kills cause
	FirstError   error
	Rounds       int     // of a Swiss
	Recounted    int     // lines of an event's standings
	Shown        int64   // updates of an event's page that reached spectators
	Faults       []error // anything lost, invented or counted twice
}

// delay returns the time within which a share of moves reached the opponent.
func (r *Report) delay(share float64) float64 {
	return r.delays[int(share*float64(len(r.delays)-1))].Seconds() * 1000
}

func (r *Report) describeDelays() string {
	if len(r.delays) == 0 {
		return "unknown: no move that fell due after the warm-up was played"
	}
	return fmt.Sprintf("median %.1f ms, 99%% %.1f ms, 99.9%% %.1f ms, longest %.1f ms",
		r.delay(0.5), r.delay(0.99), r.delay(0.999), r.delay(1))
}

func (r *Report) describeEvent() string {
	if r.Event == Swiss {
		return fmt.Sprintf("a Swiss of %d players and %d rounds", 2*r.Games, r.Rounds)
	}
	return fmt.Sprintf("an arena of %d players", 2*r.Games)
}

// Print writes the report for a person.
func (r *Report) Print(w io.Writer) {
	seconds := r.Elapsed.Seconds()
	fmt.Fprintf(w, "games        %d at once on %d node(s), %d finished\n", r.Games, r.Nodes, r.Finished)
	fmt.Fprintf(w, "moves        %.0f a second for %.0f s\n", float64(r.Moves)/seconds, seconds)
	if r.Event != "" {
		fmt.Fprintf(w, "event        %s, %d lines of the standings recounted\n", r.describeEvent(), r.Recounted)
		fmt.Fprintf(w, "spectators   %d, who got %d updates of its page\n", r.Spectators, r.Shown)
	} else if r.Pages {
		fmt.Fprintf(w, "pages        %d sockets of events open, news fetched %.0f times a second\n",
			r.EventSockets, float64(r.NewsRead)/seconds)
	}
	if r.Kills == 0 || r.Event != "" {
		fmt.Fprintf(w, "to opponent  %s\n", r.describeDelays())
	}
	if r.Kills > 0 {
		fmt.Fprintf(w, "kills        %d\n", r.Kills)
	} else {
		fmt.Fprintf(w, "processors   nodes %.2f, players %.2f\n", r.ServerCPU.Seconds()/seconds, r.PlayerCPU.Seconds()/seconds)
		for i, bytes := range r.PeakMemory {
			fmt.Fprintf(w, "peak memory  node %d: %d MB\n", i+1, bytes/1e6)
		}
	}
	if r.Errors > 0 {
		fmt.Fprintf(w, "errors       %d, first: %v\n", r.Errors, r.FirstError)
	}
	fmt.Fprintf(w, "audit        %d acknowledged moves read back, %d faults\n", r.Acknowledged, len(r.Faults))
}

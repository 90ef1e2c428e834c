package uci

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// request is a "go" command, in the words of either protocol.
type request struct {
	numbers     map[string]float64
	searchMoves []string
	infinite    bool
	ponder      bool
	drawOffered bool
}

var numberedWords = []string{
	"depth", "nodes", "movetime", "mate", "perft", "movestogo",
	"wtime", "btime", "winc", "binc",
	"time", "increment", "opptime", "oppincrement", "oppmovestogo",
}

// parseRequest skips unknown words, as UCI asks.
func parseRequest(args []string) (request, error) {
	r := request{numbers: map[string]float64{}}
	listingMoves := false
	for i := 0; i < len(args); i++ {
		word := args[i]
		switch {
		case word == "infinite":
			r.infinite = true
		case word == "ponder":
			r.ponder = true
		case word == "draw":
			r.drawOffered = true
		case word == "searchmoves":
		case slices.Contains(numberedWords, word):
			i++
			if i == len(args) {
				return r, fmt.Errorf("go %s needs a number", word)
			}
			if err := r.setNumber(word, args[i]); err != nil {
				return r, err
			}
		case listingMoves:
			r.searchMoves = append(r.searchMoves, word)
			continue
		}
		listingMoves = word == "searchmoves"
	}
	return r, nil
}

func (r *request) setNumber(name, text string) error {
	if name == "depth" && text == "infinite" {
		r.infinite = true
		return nil
	}
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(number) {
		return fmt.Errorf("go %s needs a number, not %.40q", name, text)
	}
	r.numbers[name] = number
	return nil
}

func (r *request) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, given := r.numbers[name]
		return given
	})
}

// hasLimit reports whether the search will end by itself.
func (r *request) hasLimit() bool {
	return !r.infinite && r.has("depth", "nodes", "movetime", "mate", "wtime", "btime", "time")
}

// count returns zero only for a number that is absent, because the engine
// reads zero as "no limit".
func (r *request) count(name string, most float64) int64 {
	if !r.has(name) {
		return 0
	}
	return int64(min(max(r.numbers[name], 1), most))
}

// span returns a time from zero up to a year, far from any overflow.
func (r *request) span(name string, unit time.Duration) time.Duration {
	const year = 365 * 24 * time.Hour
	return time.Duration(min(max(r.numbers[name]*float64(unit), 0), float64(year)))
}

// limits translates the request for the side to move.
func (r *request) limits(turn xiangqi.Color, s settings) engine.Limits {
	limits := engine.Limits{Lines: s.lines, Level: s.level, Tables: s.tables}
	if r.infinite {
		return limits
	}
	const mostPlies, mostNodes = 1000, 1e18
	limits.Depth = int(r.count("depth", mostPlies))
	limits.Mate = int(r.count("mate", mostPlies))
	limits.Nodes = r.count("nodes", mostNodes)
	if r.has("movetime") {
		limits.MoveTime = max(r.span("movetime", time.Millisecond), time.Millisecond)
	}
	if r.has("time", "wtime", "btime") {
		limits.Clock = r.clock(turn, s)
	}
	return limits
}

func (r *request) clock(turn xiangqi.Color, s settings) engine.Clock {
	remaining, increment, unit := "wtime", "winc", time.Millisecond
	if turn == xiangqi.Black {
		remaining, increment = "btime", "binc"
	}
	if r.has("time") {
		remaining, increment = "time", "increment"
		if !s.milliseconds {
			unit = time.Second
		}
	}
	const mostMoves = 1000
	return engine.Clock{
		// A clock that has run out still limits the search.
		Remaining: max(r.span(remaining, unit), time.Millisecond),
		Increment: r.span(increment, unit),
		MovesToGo: int(min(max(r.numbers["movestogo"], 0), mostMoves)),
		Overhead:  time.Duration(s.overheadMillis) * time.Millisecond,
	}
}

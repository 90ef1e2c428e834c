package pairing

import (
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// BreachKind names an absolute criterion of a Swiss.
type BreachKind string

// The kinds of breach.
const (
	Rematch   BreachKind = "rematch"
	Avoided   BreachKind = "avoided"
	Colours   BreachKind = "colours"    // a third time running, or three more than the other colour
	SecondBye BreachKind = "second-bye" // or a bye after a win without playing
)

// Breach is one place where a pairing breaks an absolute criterion.
type Breach struct {
	Kind BreachKind
	// Players are both of a pair, Red first, for a rematch or a pair to avoid.
	// Otherwise they are the one player whom the breach is about.
	Players []int
}

// Check lists what a pairing of a round breaks, by board. It looks only at the
// earlier rounds, and passes over numbers that are not in the table.
func Check(t *crosstable.Table, round int, r Round) []Breach {
	h := newHistory(t, round)
	var breaches []Breach
	note := func(broken bool, kind BreachKind, players ...int) {
		if broken {
			breaches = append(breaches, Breach{Kind: kind, Players: players})
		}
	}
	for _, board := range r.Boards {
		red, black := h.player(board.Red), h.player(board.Black)
		if red == nil || black == nil {
			continue
		}
		note(red.met[board.Black] > 0, Rematch, board.Red, board.Black)
		note(red.avoided[board.Black], Avoided, board.Red, board.Black)
		if !red.topscorer && !black.topscorer {
			note(red.wants == preference{xiangqi.Black, absolute}, Colours, board.Red)
			note(black.wants == preference{xiangqi.Red, absolute}, Colours, board.Black)
		}
	}
	if p := h.player(r.Bye); p != nil {
		note(p.hadBye, SecondBye, r.Bye)
	}
	return breaches
}

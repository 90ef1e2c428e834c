// Package drill teaches the classical endgames. It is a source of exercises whose
// positions are made from a seed, and whose judge and opponent is an endgame table.
package drill

import (
	"slices"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// stages is how many exercises a drill has, from the shortest to the longest.
const stages = 4

// Drill is one classical endgame. In its descriptions Red is the stronger side.
type Drill struct {
	// ID names it in addresses, messages and saved progress, so it never changes.
	ID    string
	Class material.Class
	// Book is the stronger side's result. The learner attacks in a win, and defends in a draw.
	Book endgame.Result
	// Dead marks pieces that cannot mate, with which the rules end a game at once.
	Dead     bool
	Diagrams []Diagram

	setup setup
}

// Diagram is a key position, whose replay is best play by both sides.
type Diagram struct {
	learn.Example
	// Result is Red's.
	Result endgame.Result
	// Only says that no other first move gets that result.
	Only bool
}

// Chapter is the drills of one kind of attacker.
type Chapter struct {
	Piece  xiangqi.Kind
	Drills []Drill
}

// All returns the drills in the order of the chapters.
func All() (all []Drill) {
	for _, chapter := range Chapters() {
		all = append(all, chapter.Drills...)
	}
	return all
}

// Find returns the drill with an ID.
func Find(id string) (Drill, bool) {
	all := All()
	index := slices.IndexFunc(all, func(d Drill) bool { return d.ID == id })
	if index < 0 {
		return Drill{}, false
	}
	return all[index], true
}

// Items returns the IDs of the drill's exercises in [Set], one for each stage.
func (d Drill) Items() []string {
	items := make([]string, stages)
	for stage := range items {
		items[stage] = d.ID + "." + strconv.Itoa(stage+1)
	}
	if d.Dead {
		return items[:1]
	}
	return items
}

// Pieces lists a side's pieces besides its general, the strongest first.
func (d Drill) Pieces(side xiangqi.Color) (pieces []xiangqi.Piece) {
	for _, choice := range d.setup {
		for _, placed := range choice[0] {
			if placed.Piece.Color() == side && placed.Piece.Kind() != xiangqi.General {
				pieces = append(pieces, placed.Piece)
			}
		}
	}
	return pieces
}

func (d Drill) learner() xiangqi.Color {
	if d.Book == endgame.Win {
		return xiangqi.Red
	}
	return xiangqi.Black
}

// movesToHold is how many of the learner's moves prove a draw at a stage.
func (d Drill) movesToHold(stage int) int {
	if d.Dead {
		return 3
	}
	return 10 + 5*stage
}

// Package material names the classes of endgames, and numbers the positions of each.
package material

import (
	"cmp"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// MaxAttackers is the most chariots, cannons, horses and soldiers that a class
// may have on both sides together. One more would fit in no computer's memory.
const MaxAttackers = 4

// Class counts the pieces of an endgame. The stronger side is Red, so a table
// serves a position with its colours swapped too.
type Class struct{ counts [board.Pieces]uint8 }

// kinds is in the order of a class's name. Attackers have a worth, which
// decides the stronger side.
var kinds = [...]struct {
	kind        board.Kind
	letter      string
	most, worth int
}{
	{board.General, "K", 1, 0},
	{board.Chariot, "R", 2, 20},
	{board.Cannon, "C", 2, 9},
	{board.Horse, "N", 2, 8},
	{board.Soldier, "P", 5, 3},
	{board.Advisor, "A", 2, 0},
	{board.Elephant, "B", 2, 0},
}

// Of returns a position's class, and whether its colours must be swapped to fit it.
func Of(p *board.Position) (class Class, swapped bool) {
	for _, c := range board.Colors {
		for kind := board.General; kind < board.Kinds; kind++ {
			class.counts[board.NewPiece(c, kind)] = uint8(p.Pieces(c, kind).Count())
		}
	}
	return class.strongerFirst()
}

// Without returns the class after a piece is captured, and whether that swaps the colours.
func (c Class) Without(victim board.Piece) (class Class, swapped bool) {
	c.counts[victim]--
	return c.strongerFirst()
}

func (c Class) strongerFirst() (class Class, swapped bool) {
	worth, firstDifference := 0, 0
	for _, k := range kinds {
		lead := c.count(board.Red, k.kind) - c.count(board.Black, k.kind)
		worth += lead * k.worth
		firstDifference = cmp.Or(firstDifference, lead)
	}
	if cmp.Or(worth, firstDifference) >= 0 {
		return c, false
	}
	for piece, count := range c.counts {
		class.counts[board.Piece(piece).Other()] = count
	}
	return class, true
}

func (c Class) count(side board.Color, kind board.Kind) int {
	return int(c.counts[board.NewPiece(side, kind)])
}

// Attackers counts the pieces of a side that can cross the river.
func (c Class) Attackers(side board.Color) (attackers int) {
	for _, k := range kinds {
		if k.worth > 0 {
			attackers += c.count(side, k.kind)
		}
	}
	return attackers
}

// IsDead reports whether neither side has an attacker. Such a class is always
// drawn, and has no table.
func (c Class) IsDead() bool { return c.Attackers(board.Red) == 0 }

// IsTooLarge reports whether the class has more than MaxAttackers.
func (c Class) IsTooLarge() bool {
	return c.Attackers(board.Red)+c.Attackers(board.Black) > MaxAttackers
}

// String returns a name such as KR-KAABB.
func (c Class) String() string {
	var sides [2]string
	for _, side := range board.Colors {
		for _, k := range kinds {
			sides[side] += strings.Repeat(k.letter, c.count(side, k.kind))
		}
	}
	return sides[board.Red] + "-" + sides[board.Black]
}

// Victims lists the different pieces that can be captured. An unarmed side
// cannot reach the other's advisors and elephants.
func (c Class) Victims() (victims []board.Piece) {
	for _, side := range board.Colors {
		for _, k := range kinds[1:] {
			inReach := k.worth > 0 || c.Attackers(side.Other()) > 0
			if inReach && c.count(side, k.kind) > 0 {
				victims = append(victims, board.NewPiece(side, k.kind))
			}
		}
	}
	return victims
}

// WithSuccessors lists some classes and all that captures lead to, except the
// dead ones. Each comes after those that it leads to.
func WithSuccessors(classes ...Class) (all []Class) {
	seen := map[Class]bool{}
	var add func(Class)
	add = func(class Class) {
		if class.IsDead() || seen[class] {
			return
		}
		seen[class] = true
		for _, victim := range class.Victims() {
			next, _ := class.Without(victim)
			add(next)
		}
		all = append(all, class)
	}
	for _, class := range classes {
		add(class)
	}
	return all
}

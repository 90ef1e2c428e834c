package material

import (
	"slices"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

const maxGroupSize = 5

// Group is some pieces of one side that are numbered together: a general with
// its advisors and elephants, or attackers of one kind. That leaves out their
// collisions with each other, and the different orders of twins.
type Group struct {
	Pieces []board.Piece
	// Placements has one of each pair of mirror images first, up to Distinct.
	Placements []Placement
	Distinct   int
	// numbers is indexed by key, and serves every order of twins.
	numbers []int32
	weights [maxGroupSize][board.Squares]int32
}

// Placement is one way for a group to stand.
type Placement struct {
	Points [maxGroupSize]board.Square
	Taken  board.Bitboard
	// Mirror is the number of its mirror image.
	Mirror int
}

// groups remembers each group, since many classes share it.
var groups sync.Map

func groupOf(pieces []board.Piece) *Group {
	var key [maxGroupSize]board.Piece
	copy(key[:], pieces)
	if known, ok := groups.Load(key); ok {
		return known.(*Group)
	}
	group, _ := groups.LoadOrStore(key, newGroup(pieces))
	return group.(*Group)
}

func newGroup(pieces []board.Piece) *Group {
	g := &Group{Pieces: pieces}
	keys := int32(1)
	for i, piece := range slices.Backward(pieces) {
		territory := slices.Collect(board.Territory(piece).All())
		for n, point := range territory {
			g.weights[i][point] = int32(n) * keys
		}
		keys *= int32(len(territory))
	}
	g.numbers = make([]int32, keys)

	var images []Placement
	g.eachOrder(Placement{}, 0, func(p Placement) {
		switch key := g.key(p.Points[:]); {
		case p != g.sorted(p):
		case key <= g.key(g.mirrored(p)):
			g.Placements = append(g.Placements, p)
		default:
			images = append(images, p)
		}
	})
	g.Distinct = len(g.Placements)
	g.Placements = append(g.Placements, images...)

	for number, p := range g.Placements {
		g.numbers[g.key(p.Points[:])] = int32(number)
	}
	g.eachOrder(Placement{}, 0, func(p Placement) {
		sorted := g.sorted(p)
		g.numbers[g.key(p.Points[:])] = g.numbers[g.key(sorted.Points[:])]
	})
	for number, p := range g.Placements {
		g.Placements[number].Mirror = g.Number(g.mirrored(p))
	}
	return g
}

// eachOrder visits every way to put the pieces from the i-th on, with twins in every order.
func (g *Group) eachOrder(p Placement, i int, visit func(Placement)) {
	if i == len(g.Pieces) {
		visit(p)
		return
	}
	taken := p.Taken
	for point := range board.Territory(g.Pieces[i]).Without(taken).All() {
		p.Points[i], p.Taken = point, taken.Or(board.Bit(point))
		g.eachOrder(p, i+1, visit)
	}
}

// sorted puts twins in rising order.
func (g *Group) sorted(p Placement) Placement {
	first := 0
	for i := 1; i <= len(g.Pieces); i++ {
		if i == len(g.Pieces) || g.Pieces[i] != g.Pieces[first] {
			slices.Sort(p.Points[first:i])
			first = i
		}
	}
	return p
}

func (g *Group) mirrored(p Placement) []board.Square {
	for i := range g.Pieces {
		p.Points[i] = p.Points[i].Mirror()
	}
	p = g.sorted(p)
	return p.Points[:]
}

func (g *Group) key(points []board.Square) (key int32) {
	for i := range g.Pieces {
		key += g.weights[i][points[i]]
	}
	return key
}

// Number returns the number of the placement whose pieces stand on the first of some points.
func (g *Group) Number(points []board.Square) int { return int(g.numbers[g.key(points)]) }

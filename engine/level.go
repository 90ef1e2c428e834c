package engine

import "github.com/chuhe-xiangqi/chuhe/internal/engine/search"

// MaxLevel is the strongest level. Level 1 is for someone who learnt the moves today.
const MaxLevel = 10

// level limits a search by work and not by time, so it is the same on any machine.
type level struct {
	depth     int
	nodes     int64
	blindness int
	noise     int
}

var levels = [MaxLevel + 1]level{
	1:  {depth: 1, nodes: 200, blindness: 58, noise: 450},
	2:  {depth: 1, nodes: 300, blindness: 30, noise: 290},
	3:  {depth: 2, nodes: 500, blindness: 45, noise: 390},
	4:  {depth: 3, nodes: 800, blindness: 28, noise: 285},
	5:  {depth: 3, nodes: 1_000, blindness: 17, noise: 205},
	6:  {depth: 4, nodes: 1_100, blindness: 15, noise: 195},
	7:  {nodes: 1_200, blindness: 11, noise: 155},
	8:  {nodes: 1_700, blindness: 5, noise: 105},
	9:  {nodes: 2_100, noise: 70},
	10: {nodes: 5_200, noise: 35},
}

// In the first moves every level misjudges enough to vary its openings. The
// pieces are counted too, because GUIs send later positions as move 1.
const (
	openingMoves  = 5
	openingPieces = 30
	openingNoise  = 40
)

func (l level) apply(task *search.Task, seed uint64, moveNumber int) {
	task.OneThread = true
	task.Depth, task.Nodes = tighter(task.Depth, l.depth), tighter(task.Nodes, l.nodes)
	flaws := search.Flaws{Blindness: l.blindness, Noise: l.noise}
	if moveNumber <= openingMoves && task.Position.Occupied().Count() >= openingPieces {
		flaws.Noise = max(flaws.Noise, openingNoise)
	}
	if flaws.Noise > 0 {
		// A move overlooked now may be seen next turn.
		flaws.Seed = seed*0x9e3779b97f4a7c15 + task.Position.Hash()
	}
	task.Flaws = flaws
}

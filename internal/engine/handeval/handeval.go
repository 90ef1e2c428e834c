// Package handeval is the hand-written evaluation. It labels the first
// generation of self-play, from which the network is trained.
package handeval

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

// score holds a value for the opening and one for the ending.
type score struct{ opening, ending int }

func (s *score) add(o score, times int) {
	s.opening += o.opening * times
	s.ending += o.ending * times
}

// Cannons lose their screens as the board empties, and horses their blockers.
var material = [board.Kinds]score{
	board.Advisor:  {150, 130},
	board.Elephant: {160, 120},
	board.Horse:    {390, 450},
	board.Chariot:  {950, 1000},
	board.Cannon:   {450, 410},
	board.Soldier:  {50, 100},
}

var mobility = [board.Kinds]score{
	board.Elephant: {4, 2},
	board.Horse:    {12, 10},
	board.Chariot:  {6, 3},
	board.Cannon:   {2, 1},
}

// danger weighs a piece that has crossed the river against missing defenders.
var danger = [board.Kinds]int{board.Horse: 3, board.Chariot: 3, board.Cannon: 2, board.Soldier: 1}

var (
	soldierByRank = [board.Ranks]int{4: 15, 5: 55, 6: 75, 7: 80, 8: 70, 9: -20}
	horseByRank   = [board.Ranks]int{-20, -10, 0, 5, 15, 25, 35, 35, 30, 0}

	hollowCannon   = score{120, 30}
	pinningCannon  = score{35, 15}
	centralDefence = score{15, 10}
	raisedGeneral  = score{-45, -5}
	sidedGeneral   = score{-20, -5}
)

const (
	tempo     = 12
	fullPhase = 16
)

// Evaluate returns the value of a position for the side to move, in centipawns.
func Evaluate(p *board.Position) int {
	us, them := p.Turn(), p.Turn().Other()
	total := sideScore(p, us)
	total.add(sideScore(p, them), -1)
	phase := strength(p, us) + strength(p, them)
	value := (total.opening*phase + total.ending*(fullPhase-phase)) / fullPhase

	leader := us
	if value < 0 {
		leader = them
	}
	// Defenders alone cannot win, and one attacker seldom beats a full defence.
	switch attack := 2*strength(p, leader) + p.Pieces(leader, board.Soldier).Count(); {
	case attack == 0:
		value /= 16
	case attack <= defenders(p, leader.Other()):
		value /= 4
	}
	return value + tempo
}

func strength(p *board.Position, c board.Color) int {
	return 2*p.Pieces(c, board.Chariot).Count() + p.Pieces(c, board.Horse).Or(p.Pieces(c, board.Cannon)).Count()
}

func defenders(p *board.Position, c board.Color) int {
	return p.Pieces(c, board.Advisor).Or(p.Pieces(c, board.Elephant)).Count()
}

func sideScore(p *board.Position, us board.Color) (total score) {
	attack := 0
	for s := range p.Side(us).All() {
		kind := p.At(s).Kind()
		total.add(material[kind], 1)
		total.add(placement(kind, s.Relative(us)), 1)
		if weight := mobility[kind]; weight != (score{}) {
			total.add(weight, p.Reach(s).Without(p.Side(us)).Count())
		}
		if !s.OnSideOf(us) {
			attack += danger[kind]
		}
	}
	enemyGeneral := p.General(us.Other())
	for cannon := range p.Aiming(enemyGeneral, us, board.Cannon).All() {
		path := board.Path(cannon, enemyGeneral)
		switch screens := path.And(p.Occupied()).Count(); {
		case screens == 0 && path.Count() >= 2:
			total.add(hollowCannon, 1)
		case screens == 2:
			total.add(pinningCannon, 1)
		}
	}
	total.add(score{1, 1}, attack*(attack+5*(4-defenders(p, us.Other()))))
	return total
}

// placement values a point as Red sees it.
func placement(kind board.Kind, s board.Square) (value score) {
	centrality := min(s.File(), board.Files-1-s.File())
	switch kind {
	case board.General:
		value.add(raisedGeneral, s.Rank())
		value.add(sidedGeneral, 4-centrality)
	case board.Advisor, board.Elephant:
		value.add(centralDefence, centrality/4)
	case board.Horse:
		value.add(score{1, 1}, horseByRank[s.Rank()]+6*min(centrality, 2))
	case board.Chariot:
		value.add(score{8, 2}, min(centrality, 3)+min(s.Rank(), 2))
	case board.Cannon:
		value.add(score{4, 3}, centrality)
	case board.Soldier:
		value.add(score{1, 1}, soldierByRank[s.Rank()]+centrality*s.Rank()*3/2)
	}
	return value
}

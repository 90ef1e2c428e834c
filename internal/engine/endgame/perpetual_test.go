package endgame_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/endgametest"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/state"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestAWinByRuleIsWonUnderEveryRuleSet(t *testing.T) {
	tables := endgametest.Build(t, "KR-KN", "KR-KNA")
	random := rand.New(rand.NewPCG(3, 4))
	reasons := map[xiangqi.Reason]int{}
	for i := range 80 {
		setup := randomSetup(t, tables, []string{"KR-KN", "KR-KNA"}[i%2], random, func(a endgame.Answer) bool {
			return a.ByRule && a.Result == endgame.Win
		})
		game := gameFrom(t, setup, xiangqi.Rules{Set: xiangqi.RuleSets()[i/2%len(xiangqi.RuleSets())]})
		for game.Verdict().Result == xiangqi.Ongoing {
			choices := slices.DeleteFunc(moves(t, tables, game), func(m endgame.Move) bool {
				return !slices.Contains(game.LegalMoves(), state.Unpack(m.Move))
			})
			// In half the games, the loser checks on although that loses.
			stubborn := slices.IndexFunc(choices, func(m endgame.Move) bool { return m.ByRule })
			if game.Position().Turn() != setup.Turn && i < 40 && stubborn >= 0 {
				choices = choices[stubborn:]
			}
			must.Succeed(t, game.Play(state.Unpack(choices[0].Move)))
		}
		if game.Verdict().Result != winOf(setup.Turn) {
			t.Errorf("%s under %s: %v", game.Start().FEN(), game.Rules().Set, game.Verdict())
		}
		reasons[game.Verdict().Reason]++
	}
	if reasons[xiangqi.PerpetualCheck] == 0 || len(reasons) < 2 {
		t.Errorf("the games ended by %v", reasons)
	}
}

// node is a position that has no mate.
type node struct {
	turn    board.Color
	inCheck bool
	stored  endgame.Answer
	// next holds the moves to other nodes, and exits the mover's results after the rest.
	next  []*node
	exits []endgame.Result
	key   []uint64
}

// unmatedPositions returns the game that is left when the mates are taken out.
func unmatedPositions(t *testing.T, tables *endgame.Tables, class material.Class) []*node {
	layout := material.NewLayout(class)
	keyOf := func(p *board.Position) uint64 {
		points := layout.PointsIn(p, false)
		return uint64(2*layout.Locate(&points) + int(p.Turn()))
	}
	nodes := map[uint64]*node{}
	for frame := range layout.Frames {
		endgame.EachPosition(layout, frame, func(p *board.Position) {
			stored, err := tables.Probe(p, endgame.Counter{})
			must.Succeed(t, err)
			if stored.HasDistance() {
				return
			}
			n := &node{turn: p.Turn(), inCheck: p.InCheck(), stored: stored}
			nodes[keyOf(p)] = n
			var sets board.MoveSets
			p.Generate(&sets)
			for _, m := range sets.Append(nil) {
				captured := p.Make(m)
				if after, _ := tables.Probe(p, endgame.Counter{}); captured != board.NoPiece || after.HasDistance() {
					n.exits = append(n.exits, -after.Result)
				} else {
					n.key = append(n.key, keyOf(p))
				}
				p.Unmake(m, captured)
			}
		})
	}
	for _, n := range nodes {
		for _, key := range n.key {
			n.next = append(n.next, nodes[key])
		}
	}
	return slices.Collect(maps.Values(nodes))
}

// wonByRule solves that game by the textbook's three nested fixed points. The
// winner must be out of check only finitely often, and the loser infinitely often.
func wonByRule(nodes []*node, winner board.Color) map[*node]bool {
	forces := func(n *node, into map[*node]bool) bool {
		if n.turn == winner {
			return slices.Contains(n.exits, endgame.Win) || slices.ContainsFunc(n.next, func(to *node) bool { return into[to] })
		}
		holdsOut := slices.Contains(n.exits, endgame.Draw) || slices.Contains(n.exits, endgame.Win)
		return !holdsOut && !slices.ContainsFunc(n.next, func(to *node) bool { return !into[to] })
	}
	settle := func(set map[*node]bool, step func(map[*node]bool) map[*node]bool) map[*node]bool {
		for next := step(set); len(next) != len(set); next = step(set) {
			set = next
		}
		return set
	}
	all := map[*node]bool{}
	for _, n := range nodes {
		all[n] = true
	}
	return settle(nil, func(outer map[*node]bool) map[*node]bool {
		return settle(all, func(middle map[*node]bool) map[*node]bool {
			return settle(nil, func(inner map[*node]bool) map[*node]bool {
				next := map[*node]bool{}
				for _, n := range nodes {
					into := outer
					if n.inCheck {
						into = inner
					} else if n.turn != winner {
						into = middle
					}
					if forces(n, into) {
						next[n] = true
					}
				}
				return next
			})
		})
	})
}

func TestResultsByRuleAreThoseOfAPlainSolver(t *testing.T) {
	for _, name := range []string{"KR-KN", "KR-KNAA"} {
		nodes := unmatedPositions(t, endgametest.Build(t, name), material.MustParse(name))
		byRule, wrong := 0, 0
		for _, winner := range board.Colors {
			won := wonByRule(nodes, winner)
			byRule += len(won)
			for _, n := range nodes {
				if stored := n.stored.ByRule && (n.stored.Result == endgame.Win) == (n.turn == winner); stored != won[n] {
					wrong++
				}
			}
		}
		if byRule == 0 || wrong > 0 {
			t.Errorf("%s: %d positions differ, and %d are decided by rule", name, wrong, byRule)
		}
	}
}

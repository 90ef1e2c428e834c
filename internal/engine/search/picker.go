package search

import (
	"github.com/chuhe-xiangqi/chuhe/internal/engine/one"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

type stage uint8

const (
	stageHashMove stage = iota
	stageListCaptures
	stageGoodCaptures
	stageKiller
	stageListQuiets
	stageQuiets
	stageBadCaptures
	stageSafeChecks
)

// ranked is a move in the low 16 bits under its ordering score.
type ranked int64

func rank(m board.Move, score int) ranked { return ranked(score)<<16 | ranked(m) }

// picker yields a node's legal moves, the most promising first. Each stage
// does its work only when reached, since most nodes end at the first move.
type picker struct {
	stage            stage
	hashMove, killer board.Move
	// skipQuiets may be set at any time. capturesOnly also spares generating
	// them, and drops the captures that lose material.
	skipQuiets, capturesOnly bool
	// list holds the bad captures up to bad, and the moves yet to be yielded
	// from cursor to end.
	bad, cursor, end int
	sets             board.MoveSets
	outlook          outlook
	list             [board.MaxMoves]ranked
}

// start prepares for a node. The hash move must be legal or NoMove.
func (mp *picker) start(hashMove, killer board.Move, capturesOnly bool) {
	mp.stage, mp.hashMove, mp.killer = stageHashMove, hashMove, killer
	mp.skipQuiets, mp.capturesOnly = capturesOnly, capturesOnly
	mp.bad, mp.cursor, mp.end = 0, 0, 0
}

// next returns NoMove when there are no more.
func (mp *picker) next(w *worker, ply int) board.Move {
	p := &w.position
	switch mp.stage {
	case stageHashMove:
		mp.stage++
		if mp.hashMove != board.NoMove {
			return mp.hashMove
		}
		fallthrough
	case stageListCaptures:
		mp.listCaptures(w)
		mp.stage++
		fallthrough
	case stageGoodCaptures:
		for mp.cursor < mp.end {
			m := mp.takeBest()
			if m == mp.hashMove {
				continue
			}
			if seeAtLeast(p, m, -tuned.GoodCaptureMargin) {
				return m
			}
			mp.list[mp.bad] = ranked(m)
			mp.bad++
		}
		if mp.capturesOnly {
			return board.NoMove
		}
		mp.stage++
		fallthrough
	case stageKiller:
		mp.stage++
		if m := mp.killer; !mp.skipQuiets && m != mp.hashMove && w.isQuiet(m) && p.IsLegal(m) {
			return m
		}
		fallthrough
	case stageListQuiets:
		if !mp.skipQuiets {
			mp.listQuiets(w, ply)
		}
		mp.stage++
		fallthrough
	case stageQuiets:
		for !mp.skipQuiets && mp.cursor < mp.end {
			if m := mp.takeBest(); m != mp.hashMove && m != mp.killer {
				return m
			}
		}
		if m := mp.takeSkippedCheck(w); m != board.NoMove {
			return m
		}
		mp.cursor = 0
		mp.stage++
		fallthrough
	case stageBadCaptures:
		if mp.cursor == mp.bad {
			return board.NoMove
		}
		mp.cursor++
		return board.Move(mp.list[mp.cursor-1])
	default:
		return board.NoMove
	}
}

// nextSafeCheck goes on, after the good captures, with the quiet checks that no enemy can take.
func (mp *picker) nextSafeCheck(w *worker) board.Move {
	p := &w.position
	if mp.stage != stageSafeChecks {
		mp.stage = stageSafeChecks
		mp.outlook.survey(p)
		for set := officers(p, p.Turn()); set.Any(); set = set.Rest() {
			from := set.First()
			targets := mp.outlook.safeChecks(p.At(from).Kind()).Without(p.Occupied()).And(p.Reach(from))
			for ; targets.Any(); targets = targets.Rest() {
				mp.list[mp.end] = rank(board.NewMove(from, targets.First()), 0)
				mp.end++
			}
		}
	}
	for mp.cursor < mp.end {
		if m := mp.takeBest(); p.IsLegal(m) && p.GivesCheck(m) {
			return m
		}
	}
	return board.NoMove
}

func (mp *picker) listCaptures(w *worker) {
	p := &w.position
	enemies, wanted := p.Side(p.Turn().Other()), board.Everywhere()
	if mp.capturesOnly {
		wanted = enemies
	}
	p.GenerateTo(&mp.sets, p.Turn(), wanted)
	for i := range mp.sets.Len() {
		from, targets := mp.sets.Piece(i)
		for targets = targets.And(enemies); targets.Any(); targets = targets.Rest() {
			m := board.NewMove(from, targets.First())
			mp.list[mp.end] = rank(m, tuned.VictimWeight*kindValues[p.At(m.To()).Kind()]+int(*w.captureTally(m)))
			mp.end++
		}
	}
}

func (mp *picker) listQuiets(w *worker, ply int) {
	p := &w.position
	occupied, end := p.Occupied(), mp.end
	last, own, ownBefore := w.frame(ply-1).followers, w.frame(ply-2).followers, w.frame(ply-4).followers
	mp.outlook.survey(p)
	for i := range mp.sets.Len() {
		from, targets := mp.sets.Piece(i)
		piece, byTarget := p.At(from), &w.histories.quiet[p.Turn()][from]
		dangers, safeChecks := mp.outlook.dangers[piece.Kind()], mp.outlook.safeChecks(piece.Kind())
		stake := tuned.DangerMeritPerValue * kindValues[piece.Kind()]
		rescue := stake * one.If(dangers.Has(from))
		for targets = targets.Without(occupied); targets.Any(); targets = targets.Rest() {
			to := targets.First()
			placement := board.Placement(piece, to)
			score := int(byTarget[to]) + int(last[placement]) + int(own[placement]) + int(ownBefore[placement])/2
			score += rescue - stake*one.If(dangers.Has(to)) + tuned.SafeCheckMerit*one.If(safeChecks.Has(to))
			mp.list[end] = rank(board.NewMove(from, to), score)
			end++
		}
	}
	mp.end = end
}

// takeSkippedCheck returns a check from among the listed quiet moves that were skipped.
func (mp *picker) takeSkippedCheck(w *worker) board.Move {
	if w.history.Last().Check {
		return board.NoMove
	}
	for mp.cursor < mp.end {
		m := board.Move(mp.list[mp.cursor])
		mp.cursor++
		if mp.outlook.mayCheck(&w.position, m) && m != mp.hashMove && m != mp.killer && w.position.GivesCheck(m) {
			return m
		}
	}
	return board.NoMove
}

func (mp *picker) takeBest() board.Move {
	rest := mp.list[mp.cursor:mp.end]
	// The index rides in the low bits, so that the loop needs no branch.
	const indexBits = 8
	best := rest[0] << indexBits
	for i, candidate := range rest {
		best = max(best, candidate<<indexBits|ranked(i))
	}
	rest[uint8(best)] = rest[0]
	mp.cursor++
	return board.Move(best >> indexBits)
}

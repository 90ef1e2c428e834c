package xiangqi

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/arbiter"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Verdict judges the current position. Having no move comes first, then
// repetition, dead material and the move limit.
//
// Under [Casual] and [ChecksOnly], a side whose every move is refused loses by
// the perpetual check or chase that it cannot leave.
func (g *Game) Verdict() Verdict {
	g = g.begun()
	if verdict, stuck := g.stuckVerdict(); stuck {
		return verdict
	}
	if ruling, over := g.ruleSet.Completed(g.history, &g.board, g.memo); over {
		return g.repetitionVerdict(ruling)
	}
	if arbiter.Dead(&g.board) {
		return Verdict{Result: Draw, Reason: DeadPosition}
	}
	if last := g.history.Last(); g.rules.MoveLimit > 0 && int(last.Counted) >= g.rules.MoveLimit {
		first := min(g.Ply()-int(last.Reversible)+1, g.Ply())
		return Verdict{Result: Draw, Reason: MoveLimit, FirstPly: first, LastPly: g.Ply()}
	}
	return Verdict{Result: Ongoing}
}

// Warning returns the verdict that would end the game if the moves since the
// current position last stood were played once more. Its result is [Ongoing]
// if the position is new, the game is over, or the rule set lets repetition
// play on, as [Casual] and [ChecksOnly] do.
func (g *Game) Warning() Verdict {
	g = g.begun()
	ruling, warned := g.ruleSet.Warning(g.history, &g.board, g.memo)
	if !warned || g.Verdict().Result != Ongoing {
		return Verdict{Result: Ongoing}
	}
	return g.repetitionVerdict(ruling)
}

// LosingMoves returns the legal moves that lose by perpetual check, chase or
// attack, either at once or because the opponent's reply can complete the repetition.
func (g *Game) LosingMoves() []Move {
	g = g.begun()
	if !g.hasRepeated() {
		return nil
	}
	trial, mover := g.Clone(), Color(g.board.Turn())
	return slices.DeleteFunc(g.LegalMoves(), func(m Move) bool {
		return !trial.losesByRepetition(mover, m, 1)
	})
}

// hasRepeated reports whether any position since the last capture stood twice.
func (g *Game) hasRepeated() bool {
	for i := g.Ply(); g.history[i].Reversible > 0; i-- {
		if g.history.Previous(i) >= 0 {
			return true
		}
	}
	return false
}

// losesByRepetition reports whether loser has lost by repetition after m, or
// after some choice of up to so many further moves.
func (g *Game) losesByRepetition(loser Color, m Move, further int) bool {
	g.make(m.packed())
	defer g.Undo()
	verdict := g.Verdict()
	if verdict.Reason == PerpetualCheck || verdict.Reason == PerpetualChase || verdict.Reason == PerpetualAttack {
		return verdict.Offender == loser
	}
	return further > 0 && slices.ContainsFunc(g.LegalMoves(), func(reply Move) bool {
		return g.losesByRepetition(loser, reply, further-1)
	})
}

// stuckVerdict judges a side that has no move which the rule set allows.
func (g *Game) stuckVerdict() (verdict Verdict, stuck bool) {
	var sets board.MoveSets
	g.board.Generate(&sets)
	if sets.Count() == 0 {
		return g.mateVerdict(), true
	}
	if !g.ruleSet.RefusesMoves() {
		return Verdict{}, false
	}
	var buffer [board.MaxMoves]board.Move
	for _, m := range sets.Append(buffer[:0]) {
		if verdict = g.forbidden(m); verdict.Result == Ongoing {
			return Verdict{}, false
		}
	}
	return verdict, true
}

func (g *Game) mateVerdict() Verdict {
	loser := g.board.Turn()
	verdict := Verdict{
		Result:    WinFor(Color(loser.Other())),
		Reason:    Stalemate,
		Offender:  Color(loser),
		Attackers: g.placedAll(g.board.Checkers(loser)),
		Victim:    g.placed(g.board.General(loser)),
	}
	if len(verdict.Attackers) > 0 {
		verdict.Reason = Checkmate
	}
	return verdict
}

// forbidden returns the offence for which the rule set refuses a move that the
// pieces allow, described in the current position, or an ongoing verdict.
func (g *Game) forbidden(m board.Move) Verdict {
	if !g.ruleSet.RefusesMoves() || !g.hasStood(g.board.HashAfter(m)) {
		return Verdict{Result: Ongoing}
	}
	trial := g.Clone()
	trial.make(m)
	ruling := g.ruleSet.Forbidden(trial.history, &trial.board)
	if ruling.Offence == arbiter.Harmless {
		return Verdict{Result: Ongoing}
	}
	if ruling.Offence != arbiter.PerpetualCheck {
		return g.offenceVerdict(ruling, board.Bit(m.From()))
	}
	// The run's first check may have captured, which cannot be rewound.
	laps := ruling
	laps.Since++
	return g.offenceVerdict(ruling, g.ruleSet.Culprits(g.history, &g.board, laps, g.memo))
}

// hasStood reports whether a position has stood since the last capture.
func (g *Game) hasStood(hash uint64) bool {
	recent := g.history[g.Ply()-int(g.history.Last().Reversible):]
	return slices.ContainsFunc(recent, func(step arbiter.Step) bool { return step.Hash == hash })
}

func (g *Game) repetitionVerdict(ruling arbiter.Ruling) Verdict {
	verdict := Verdict{Result: Draw, Reason: Repetition, FirstPly: ruling.Since + 1, LastPly: g.Ply()}
	if ruling.Offence != arbiter.Harmless {
		verdict = g.offenceVerdict(ruling, g.ruleSet.Culprits(g.history, &g.board, ruling, g.memo))
	}
	verdict.Cycle = g.cycle(ruling)
	return verdict
}

func (g *Game) offenceVerdict(ruling arbiter.Ruling, culprits board.Bitboard) Verdict {
	verdict := Verdict{
		Result:    WinFor(Color(ruling.Offender.Other())),
		Offender:  Color(ruling.Offender),
		Attackers: g.placedAll(culprits),
		FirstPly:  ruling.Since + 1,
		LastPly:   g.Ply(),
	}
	switch ruling.Offence {
	case arbiter.PerpetualCheck:
		verdict.Reason, verdict.Victim = PerpetualCheck, g.placed(ruling.Victim)
	case arbiter.VariedChase:
		verdict.Reason = PerpetualChase
	case arbiter.MixedAttack:
		verdict.Reason = PerpetualAttack
	default:
		verdict.Reason, verdict.Victim = PerpetualChase, g.placed(ruling.Victim)
	}
	return verdict
}

func (g *Game) placed(s board.Square) Placed {
	return Placed{Piece: Piece(g.board.At(s)), Square: Square(s)}
}

func (g *Game) placedAll(set board.Bitboard) (pieces []Placed) {
	for s := range set.All() {
		pieces = append(pieces, g.placed(s))
	}
	return pieces
}

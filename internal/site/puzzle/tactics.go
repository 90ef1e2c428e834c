package puzzle

import (
	"errors"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func (c course) takesHangingPiece() bool {
	first := c.Solution[0]
	free := xiangqi.Threat{Attacker: first.From, Victim: first.To}
	return !c.mates && c.Steps() == 1 && slices.Contains(c.Start.Threats(c.Start.Turn()), free)
}

func (c course) startsQuietly() bool {
	return c.Steps() > 1 && !captures(c.Start, c.Solution[0]) && !c.at[1].InCheck()
}

// targets returns the points that a piece of the solver's attacks to some purpose.
func (c course) targets(position xiangqi.Position, attacker xiangqi.Square) (targets []xiangqi.Square) {
	for _, threat := range position.Threats(c.Start.Turn()) {
		if threat.Attacker == attacker && gainOf(position, threat) >= minGain {
			targets = append(targets, threat.Victim)
		}
	}
	return targets
}

// forks is true of a move that attacks two things, one of which it then takes.
func (c course) forks(ply int) bool {
	if c.isLast(ply) {
		return false
	}
	piece, next := c.Solution[ply].To, c.Solution[ply+2]
	targets := c.targets(c.at[ply+1], piece)
	checks := slices.Contains(c.at[ply+1].Checkers(), piece)
	return next.From == piece && slices.Contains(targets, next.To) && (checks || len(targets) > 1)
}

// unmasked returns the other pieces that a move makes give check, or win the
// piece that is taken next, by clearing their way or by serving as their screen.
func (c course) unmasked(ply int) []xiangqi.Square {
	moved := c.Solution[ply].To
	others := slices.DeleteFunc(c.at[ply+1].Checkers(), func(checker xiangqi.Square) bool { return checker == moved })
	if c.isLast(ply) {
		return others
	}
	next := c.Solution[ply+2]
	if next.From != moved && !c.at[ply].IsLegal(next) && slices.Contains(c.targets(c.at[ply+1], next.From), next.To) {
		return append(others, next.From)
	}
	return others
}

func (c course) discovers(ply int) bool { return len(c.unmasked(ply)) > 0 }

// setsScreen is true of a move that leaves a cannon with exactly one screen.
func (c course) setsScreen(ply int) bool {
	return slices.ContainsFunc(c.unmasked(ply), func(piece xiangqi.Square) bool {
		return c.at[ply+1].At(piece).Kind() == xiangqi.Cannon
	})
}

// skewers is true of a move that attacks one piece, and takes the piece behind
// it once the line has opened.
func (c course) skewers(ply int) bool {
	if c.isLast(ply) {
		return false
	}
	position, reply, next := c.at[ply+1], c.Solution[ply+1], c.Solution[ply+2]
	if next.From != c.Solution[ply].To || valueAt(position, next.To) < minorPiece {
		return false
	}
	shield, behind := lineOfFire(position, next.From, next.To)
	if behind != next.To || !slices.Contains(shield, reply.From) {
		return false
	}
	front := shield[len(shield)-1]
	isWorthSaving := position.At(front).Kind() == xiangqi.General || valueAt(position, front) >= minorPiece
	return position.At(front).Color() == position.Turn() && isWorthSaving
}

// winsPinnedPiece is true of a move without check after which a piece is lost
// because it may not step aside.
func (c course) winsPinnedPiece(ply int) bool {
	if c.isLast(ply) || c.at[ply+1].InCheck() {
		return false
	}
	position, next := c.at[ply+1], c.Solution[ply+2]
	staysPut := c.Solution[ply+1].To != next.To
	return staysPut && valueAt(position, next.To) >= minorPiece && isPinned(position, next.To)
}

// isPinned reports whether a piece of the side to move shields its general or,
// if it is a lesser piece, a chariot.
func isPinned(position xiangqi.Position, piece xiangqi.Square) bool {
	for _, attacker := range pointsOf(position, position.Turn().Other()) {
		shield, behind := lineOfFire(position, attacker, piece)
		if !slices.Contains(shield, piece) || position.At(behind).Color() != position.Turn() {
			continue
		}
		switch position.At(behind).Kind() {
		case xiangqi.General:
			return true
		case xiangqi.Chariot:
			if position.At(attacker).Kind() == xiangqi.Cannon && valueAt(position, piece) == minorPiece {
				return true
			}
		}
	}
	return false
}

// defiesPinnedGuard is true of the capture of a piece whose guard may not take
// back, since it shields its general.
func (c course) defiesPinnedGuard(ply int) bool {
	position, taken := c.at[ply+1], c.Solution[ply].To
	if valueAt(c.at[ply], taken) < minorPiece || position.InCheck() {
		return false
	}
	return slices.ContainsFunc(pointsOf(position, position.Turn()), func(guard xiangqi.Square) bool {
		cause := refusalOf(position, xiangqi.Move{From: guard, To: taken})
		exposes := cause == xiangqi.RefusedExposesGeneral || cause == xiangqi.RefusedFacingGenerals
		return exposes && position.At(guard).Kind() != xiangqi.General
	})
}

// refusalOf returns why a move is illegal, or "".
func refusalOf(position xiangqi.Position, move xiangqi.Move) xiangqi.Refusal {
	_, err := position.Play(move)
	if refusal, ok := errors.AsType[*xiangqi.MoveError](err); ok {
		return refusal.Cause
	}
	return ""
}

// traps is true of a move without check after which a piece is lost wherever it goes.
func (c course) traps(ply int) bool {
	isExchange := valueAt(c.at[ply], c.Solution[ply].To) >= minorPiece
	if c.isLast(ply) || c.at[ply+1].InCheck() || isExchange {
		return false
	}
	position, reply, prey := c.at[ply+1], c.Solution[ply+1], c.Solution[ply+2].To
	if prey == reply.To {
		prey = reply.From
	}
	if !c.canWin(position, prey) || isPinned(position, prey) {
		return false
	}
	return !slices.ContainsFunc(position.LegalMoves(), func(flight xiangqi.Move) bool {
		return flight.From == prey && !c.canWin(after(position, flight), flight.To)
	})
}

// canWin reports whether the solver would gain by taking a piece.
func (c course) canWin(position xiangqi.Position, piece xiangqi.Square) bool {
	return slices.ContainsFunc(position.Threats(c.Start.Turn()), func(threat xiangqi.Threat) bool {
		return threat.Victim == piece && gainOf(position, threat) >= minLead
	})
}

func (c course) checksTwice(ply int) bool { return len(c.at[ply+1].Checkers()) > 1 }

// sacrifices is true of a move whose answer leaves the solver with clearly less than at the start.
func (c course) sacrifices(ply int) bool {
	side := c.Start.Turn()
	return !c.isLast(ply) && balance(c.at[ply+2], side) <= balance(c.Start, side)-minLead
}

// Package cxa classifies a move as the Chinese national rules do: as a check, a
// threat of mate, a chase or idle. The last three take small searches, which
// use nothing but the move generator. docs/chinese-rules.md states the method.
package cxa

import "github.com/chuhe-xiangqi/chuhe/internal/rules/board"

// Class is the gravest effect of a move.
type Class uint8

// The classes. All but Idle are attacks.
const (
	Idle Class = iota
	Chase
	MateThreat
	Check
)

// Prey is a set of the kinds of victim whose chase is graver than another's.
type Prey uint8

// The kinds of prey.
const (
	ChariotPrey Prey = 1 << iota
	LoosePrey        // any other piece, if nothing protects it
)

// Label says what a move did. Its points are those after the move.
type Label struct {
	Class Class
	// Proof is the threat. The side that has just moved makes its first move.
	Proof []board.Move
	// Attackers holds the pieces that move in the proof, or in that of another victim.
	Attackers board.Bitboard
	// Victims holds the pieces chased, of which Proof wins Victim.
	Victims board.Bitboard
	Victim  board.Square
	// Prey holds the kinds chased, and Single those chased by one piece alone.
	Prey, Single Prey
	// Joint marks a chase that is single in no kind of prey.
	Joint bool
}

// addVictim keeps the proof against the most valuable victim.
func (l *Label) addVictim(p *board.Position, victim board.Square, proof line) {
	if l.Class == Idle || pieceValues[p.At(victim).Kind()] > pieceValues[p.At(l.Victim).Kind()] {
		l.Class, l.Victim, l.Proof = Chase, victim, proof.list()
	}
	l.Victims = l.Victims.Or(board.Bit(victim))
	l.Attackers = l.Attackers.Or(moversOf(proof.list()))
}

// moversOf returns where the pieces that make the attacker's moves stand at first.
func moversOf(proof []board.Move) (movers board.Bitboard) {
	var reached board.Bitboard
	for i := 0; i < len(proof); i += 2 {
		movers = movers.Or(board.Bit(proof[i].From()).Without(reached))
		reached = reached.Or(board.Bit(proof[i].To()))
	}
	return movers
}

func (l *Label) addPrey(prey Prey, single bool) {
	l.Prey |= prey
	if single {
		l.Single |= prey
	}
}

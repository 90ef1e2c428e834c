package board

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func startPosition() (p Position) {
	backRank := []Kind{Chariot, Horse, Elephant, Advisor, General, Advisor, Elephant, Horse, Chariot}
	for _, c := range []Color{Red, Black} {
		for file, kind := range backRank {
			p.Put(NewPiece(c, kind), NewSquare(file, 0).Relative(c))
			if file%2 == 0 {
				p.Put(NewPiece(c, Soldier), NewSquare(file, 3).Relative(c))
			}
			if kind == Horse {
				p.Put(NewPiece(c, Cannon), NewSquare(file, 2).Relative(c))
			}
		}
	}
	return p
}

func legalMoves(p *Position) []Move {
	var sets MoveSets
	p.Generate(&sets)
	return sets.Append(nil)
}

// randomPositions returns the positions of seeded random games.
func randomPositions(count int) (positions []Position) {
	random := rand.New(rand.NewPCG(3, 4))
	for p := startPosition(); len(positions) < count; {
		positions = append(positions, p)
		if moves := legalMoves(&p); len(moves) == 0 || len(positions)%150 == 0 {
			p = startPosition()
		} else {
			p.Make(moves[random.IntN(len(moves))])
		}
	}
	return positions
}

func TestPredictionsMatchTheMoveMade(t *testing.T) {
	for _, p := range randomPositions(5000) {
		before := p
		var checks []Move
		for _, m := range legalMoves(&p) {
			givesCheck, hash := p.GivesCheck(m), p.HashAfter(m)
			captured := p.Make(m)
			if p.InCheck() != givesCheck || p.Hash() != hash || p.Checkers(before.Turn()).Any() {
				t.Fatalf("move %#x from %v: check %v, hash %#x", m, before.pieces, givesCheck, hash)
			}
			if p.Unmake(m, captured); p != before {
				t.Fatalf("unmaking %#x does not restore %v", m, before.pieces)
			}
			if givesCheck {
				checks = append(checks, m)
			}
		}
		var sets MoveSets
		p.Generate(&sets)
		if got := p.AppendChecks(nil, &sets); !slices.Equal(got, checks) {
			t.Fatalf("checks in %v: %#x, want %#x", p.pieces, got, checks)
		}
	}
}

func TestPlacementsAreNumberedWithoutGaps(t *testing.T) {
	next := 0
	for piece := range Piece(Pieces) {
		for s := range Territory(piece).All() {
			if got := Placement(piece, s); got != next {
				t.Fatalf("piece %d on %d is placement %d, want %d", piece, s, got, next)
			}
			next++
		}
	}
	if next != Placements {
		t.Errorf("%d placements, want %d", next, Placements)
	}
}

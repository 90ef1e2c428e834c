package board

import (
	"math/bits"
	"testing"
)

// The ways of finding a chariot's moves among which the representation was chosen.

func slideByTables(p *Position, s Square) Bitboard { return p.lines.slide(&chariotRays, s) }

// slideByMailbox steps along the array of pieces.
func slideByMailbox(p *Position, s Square) (reach Bitboard) {
	for _, d := range orthogonals {
		file, rank := s.File()+d.file, s.Rank()+d.rank
		for file >= 0 && file < Files && rank >= 0 && rank < Ranks {
			to := NewSquare(file, rank)
			reach = reach.Or(Bit(to))
			if p.pieces[to] != NoPiece {
				break
			}
			file, rank = file+d.file, rank+d.rank
		}
	}
	return reach
}

var emptyRays = func() (rays [Squares][4]Bitboard) {
	for s := range Square(Squares) {
		for i, d := range orthogonals {
			for distance := 1; distance < Ranks; distance++ {
				rays[s][i] = rays[s][i].Or(shifted(s, distance*d.file, distance*d.rank))
			}
		}
	}
	return rays
}()

// slideByBitScan uses the two-word bitboards alone, cutting each ray at its first blocker.
func slideByBitScan(p *Position, s Square) (reach Bitboard) {
	occupied := p.Occupied()
	for i, ray := range &emptyRays[s] {
		switch blockers := ray.And(occupied); {
		case !blockers.Any():
		case i >= 2:
			ray = ray.Without(emptyRays[blockers.First()][i])
		case blockers.high != 0:
			ray = ray.Without(emptyRays[halfSquares+bits.Len64(blockers.high)-1][i])
		default:
			ray = ray.Without(emptyRays[bits.Len64(blockers.low)-1][i])
		}
		reach = reach.Or(ray)
	}
	return reach
}

var representations = map[string]func(*Position, Square) Bitboard{
	"line-tables": slideByTables,
	"bit-scan":    slideByBitScan,
	"mailbox":     slideByMailbox,
}

func TestRepresentationsAgree(t *testing.T) {
	for _, p := range randomPositions(300) {
		for s := range Square(Squares) {
			for name, slide := range representations {
				if slide(&p, s) != slideByMailbox(&p, s) {
					t.Fatalf("%s is wrong on point %d of %v", name, s, p.pieces)
				}
			}
		}
	}
}

func BenchmarkRepresentation(b *testing.B) {
	positions := randomPositions(2000)
	for name, slide := range representations {
		b.Run(name, func(b *testing.B) {
			pieces := 0
			for b.Loop() {
				for i := range positions {
					p := &positions[i]
					for s := range p.Pieces(p.turn, Chariot).Or(p.Pieces(p.turn, Cannon)).All() {
						slide(p, s)
						pieces++
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(pieces), "ns/piece")
		})
	}
}

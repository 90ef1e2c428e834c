package nnue

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func positionAt(t *testing.T, fen string) (p board.Position) {
	t.Helper()
	parsed, err := xiangqi.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	for s, piece := range parsed.Setup().Board {
		if piece != xiangqi.NoPiece {
			p.Put(board.Piece(piece), board.Square(s))
		}
	}
	return p
}

func sortedRelations(p *board.Position) []uint16 {
	return slices.Sorted(slices.Values(new(RelationList).Fill(p)))
}

func TestRelationsOfACannonAndAHorse(t *testing.T) {
	// Red's cannon aims at the general with no screen, and takes the horse over the soldier.
	p := positionAt(t, "4k4/9/9/9/n1P1C4/9/9/9/9/3K5 w")
	want := []uint16{
		mobilityAt + cannon*mobilities + 14,
		relationsPerSide + mobilityAt + horse*mobilities + 4,
		threatAt + cannon*threats + 2*uint16(board.Horse),
		aimAt + cannon*aims + aims/2,
		looseAt + 1<<cannon,
		relationsPerSide + looseAt + 1<<horse,
	}
	slices.Sort(want)
	if got := sortedRelations(&p); !slices.Equal(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
}

func TestRelationsAreTheSameMirroredAndForEitherColour(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	p := positionAt(t, xiangqi.StartFEN)
	for range 300 {
		var turned board.Position
		for s := range p.Occupied().All() {
			piece := p.At(s)
			turned.Put(board.NewPiece(piece.Color().Other(), piece.Kind()), s.Relative(board.Black).Mirror())
		}
		if p.Turn() == board.Red {
			turned.Pass()
		}
		got, want := sortedRelations(&turned), sortedRelations(&p)
		if !slices.Equal(got, want) || slices.Max(got) >= Relations {
			t.Fatalf("%v, want %v", got, want)
		}
		var sets board.MoveSets
		if p.Generate(&sets); sets.Count() == 0 {
			return
		}
		p.Make(sets.Append(nil)[random.IntN(sets.Count())])
	}
}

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

func sortedRelations(p *board.Position, shape Shape) []uint16 {
	return slices.Sorted(slices.Values(new(Relations).Fill(p, shape)))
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
	if got := sortedRelations(&p, Shape{}); !slices.Equal(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
}

func TestTacticsOfAChariotAgainstAnAdvisor(t *testing.T) {
	// The chariot checks safely from a9. The soldier attacks it, and nothing defends it.
	p := positionAt(t, "4k4/4a4/9/9/9/9/Rp7/9/9/3K5 w")
	got := sortedRelations(&p, Shape{Tactics: true})
	const safeChariotCheck, blacksEscapes = 2 * 3, 1
	for name, relation := range map[string]uint16{
		"an attacked chariot with nine safe moves or more": freedomAt + (2*chariot+1)*freedoms + 9,
		"a loose chariot under a soldier's attack":         exposureAt + 4*(uint16(board.Chariot)*attackerClasses+2) + 1,
		"a safe check, with the d-file closed":             checksAt + safeChariotCheck*(maxEscapes+1) + blacksEscapes,
		"three points of a palace with one advisor":        pressureAt + 3*3 + 1,
	} {
		if !slices.Contains(got, tacticsAt+relation) {
			t.Errorf("%s is missing", name)
		}
	}
}

func TestFormationTellsDefencesApartButNotTheirMirrors(t *testing.T) {
	relations := func(defence string) []uint16 {
		p := positionAt(t, defence+"/9/9/9/9/9/9/3K5 w")
		return sortedRelations(&p, Shape{Formation: true})
	}
	left := relations("2bak4/4a4/4b4")
	if !slices.Equal(left, relations("4kab2/4a4/4b4")) {
		t.Error("a mirrored defence differs")
	}
	for _, other := range []string{"2baka3/9/4b4", "2bak1b2/4a4/9", "2ba1k3/4a4/4b4", "2bak4/4a4/9"} {
		if slices.Equal(left, relations(other)) {
			t.Errorf("%s is taken for the same defence", other)
		}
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
		got, want := sortedRelations(&turned, fullShape), sortedRelations(&p, fullShape)
		if !slices.Equal(got, want) || int(slices.Max(got)) >= fullShape.relationRows() {
			t.Fatalf("%v, want %v", got, want)
		}
		var sets board.MoveSets
		if p.Generate(&sets); sets.Count() == 0 {
			return
		}
		p.Make(sets.Append(nil)[random.IntN(sets.Count())])
	}
}

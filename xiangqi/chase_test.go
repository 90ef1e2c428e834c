package xiangqi_test

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestAttackersMayTakeTurnsOnOneVictim(t *testing.T) {
	repetition{
		diagram: `
			9  . . b a k . . . r
			8  . . . . a . . . .
			7  . . . . b . n . .
			6  P . . r p . . . p
			5  . . p . c . p . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . R . . . .
			3  N . . . P . . . R
			2  . . . . B C . C .
			1  N . . . A . . . .
			0  . . . . K A B . .
			   a b c d e f g h i`,
		moves: "h2h6 d6d3 f2f3",
		lap:   "d3d1 h6h1 d1d6 f3f6 d6d3 h1h3 d3d1 f6f1 d1d6 h3h6 d6d3 f1f3",
	}.ends(t, redLosesByChase)
}

func TestTwinVictimsAreDifferentVictims(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . k . . . .
			8  . . . . . . . . .
			7  . . . . . . . . .
			6  . . . . . . . . .
			5  C . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  p p . . . . . p p
			2  . . . . B . . . .
			1  . . . . . . . . .
			0  r . B A K A . . r
			   a b c d e f g h i`,
		moves: "a5i5",
		lap:   "i0h0 i5a5 a0b0 a5h5 h0i0 h5b5 b0a0 b5i5",
	}.ends(t, drawn)
}

func TestGivingACannonItsScreenChases(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . k a . n C
			8  . . . P a . . . .
			7  . . . . . . . . .
			6  . . . . . . . . p
			5  . . . . . . . . P
			   ~~~~~~~~~~~~~~~~~
			4  . . . . c . . . .
			3  . . . . . . . . .
			2  . . . . . . . C .
			1  . . . p . p . . .
			0  . . . . K . . . .
			   a b c d e f g h i`,
		moves: "i5h5 e4h4",
		lap:   "h5g5 h4g4 g5h5 g4h4",
	}.ends(t, redLosesByChase)
}

func TestASoldierThatUncoversAnAttackChases(t *testing.T) {
	repetition{
		diagram: `
			9  . c . a k . . . .
			8  N . P N a . . . .
			7  . . . . . . . . .
			6  . . . . . . . . .
			5  . . . . . P . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . B p . . .
			1  . . . . . . . . .
			0  . . . p . K . p .
			   a b c d e f g h i`,
		lap: "c8b8 b9c9 b8c8 c9b9",
	}.ends(t, redLosesByChase)
}

func TestMutualPerpetualChaseDraws(t *testing.T) {
	repetition{
		diagram: `
			9  . . . a k c . . .
			8  . . . . a . . . .
			7  . . . . . . . . .
			6  . . . . . . . . .
			5  . . . n . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . R . . . . . . .
			3  . . . . . . . . .
			2  . . . . . . . . .
			1  . . . . A . . . .
			0  . . . . K A B . .
			   a b c d e f g h i`,
		moves: "b4b5 d5c3 b5c5 c3e4 c5c4 e4d6 c4d4",
		lap:   "d6f5 d4d5 f5e3 d5e5 e3c4 e5e4 c4d6 e4d4",
	}.ends(t, drawn)
}

func TestADirectChaseOutranksAnIndirectOne(t *testing.T) {
	repetition{
		diagram: `
			9  . . b a k a . . .
			8  C . . . . r N . .
			7  . . . . b . n . .
			6  . R p . . . . . p
			5  . . . . . . p . .
			   ~~~~~~~~~~~~~~~~~
			4  . . P . . . . . .
			3  . . . . c . P . c
			2  . . . . B . . . C
			1  . . . . A . . . .
			0  . . . . K A B . .
			   a b c d e f g h i`,
		lap: "b6b8 f9e8 b8b6 e8f9",
	}.ends(t, redLosesByChase)
}

func TestAnUnansweredIndirectChaseLoses(t *testing.T) {
	repetition{
		diagram: `
			9  . . c a . k . . .
			8  . . . . a . . . .
			7  b . . . b . . . .
			6  . . P . . . . . P
			5  . . . . . . p . .
			   ~~~~~~~~~~~~~~~~~
			4  . c . . . . . . .
			3  . . . . . . . . .
			2  B . . . . . . . N
			1  . . n R . . . . .
			0  . . B A K . . . .
			   a b c d e f g h i`,
		lap: "c6b6 e7c5 b6c6 c5e7",
	}.ends(t, redLosesByChase)
}

func TestASideMustLoseOverTheLastLapToo(t *testing.T) {
	repetition{
		diagram: `
			9  . . . a k a b . .
			8  c . . R . R . . c
			7  . . . . b . . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . B . . . .
			1  . . . . K . . . .
			0  . . B . . . . . .
			   a b c d e f g h i`,
		moves: "d8d6 d9e8 d6d8 e8d9 f8f6 f9e8 f6f8 e8f9",
	}.ends(t, drawn)
}

func TestASideMustLoseOverBothLapsToo(t *testing.T) {
	repetition{
		diagram: `
			9  . . . r k a b c .
			8  . . . . a . . . R
			7  . . . . b . . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  B . . . . . . . .
			1  . R . . A . . . .
			0  c . B A K . . . .
			   a b c d e f g h i`,
		moves: "i8h8 h9i9 b1a1 a0b0 h8i8 i9h9 i8h8 h9i9 a1b1 b0a0 b1a1 a0b0",
	}.ends(t, drawn)
}

func TestOpeningAnElephantsEyeChases(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . k . . . .
			8  . . . . . . . . .
			7  . . . . . . . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . r . . . . . .
			3  . . . C . . . . .
			2  . . . . B . . . .
			1  . . . . . . . . .
			0  . . . K . . . . .
			   a b c d e f g h i`,
		lap: "d3f3 c4g4 f3d3 g4c4",
	}.ends(t, redLosesByChase)
}

func TestAPieceAttackedOnEveryOtherMoveIsNotTheVictim(t *testing.T) {
	fen := fenOfDiagram(`
		9  . . c a . k . . .
		8  . R . . a . . . .
		7  b . . . b . . . .
		6  . . P . . . . . P
		5  . . . . . . p . .
		   ~~~~~~~~~~~~~~~~~
		4  . c . . . . . . .
		3  . . . . . . . . .
		2  B . . . . . . . N
		1  . . n R . . . . .
		0  . . B A K . . . .
		   a b c d e f g h i`)
	// Each step of the soldier leaves the horse unprotected. Only b6c6 uncovers an attack on the cannon.
	const lap = "c6b6 e7c5 b6c6 c5e7 "
	verdict := playedGame(t, xiangqi.WXF, fen, lap+lap).Verdict()
	if verdict.Reason != xiangqi.PerpetualChase || verdict.Victim.Square.String() != "c1" {
		t.Errorf("%v, want a chase of the horse", verdict)
	}
}

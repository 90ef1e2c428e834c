package xiangqi_test

import "testing"

func TestAGeneralMayChase(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . k a . . .
			8  . . . . a . . . .
			7  . . . . b . . . .
			6  p . . . . . . . p
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . C . . . .
			3  . . . . P . . . .
			2  . . . . B . . . .
			1  . . . K . . . . .
			0  . . . A c . B . .
			   a b c d e f g h i`,
		moves: "d1e1",
		lap:   "e0f0 e1f1 f0e0 f1e1",
	}.ends(t, drawn)
}

func TestASoldierMayChase(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . k . b . c
			8  . . . . . . . P .
			7  . . . a . . . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . . . . . .
			1  . . . K . . . . .
			0  . . . . . . . . .
			   a b c d e f g h i`,
		lap: "h8i8 i9h9 i8h8 h9i9",
	}.ends(t, drawn)
}

func TestASoldierBeforeTheRiverCannotBeChased(t *testing.T) {
	repetition{
		diagram: `
			9  . . . a k a b C .
			8  . . . . . . . . .
			7  . . . . b . . . .
			6  . . . . . . . P .
			5  . . n . . . . . p
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . p . . . . .
			2  . . . . . . . . .
			1  . . . . A . c . .
			0  . . B A K . B . C
			   a b c d e f g h i`,
		lap: "g0i2 g1i1 i2g0 i1g1",
	}.ends(t, drawn)
}

func TestACrossedSoldierCanBeChased(t *testing.T) {
	repetition{
		diagram: `
			9  . . . r k . b . .
			8  . . . . a . . . .
			7  . . . a b . . r .
			6  . . . . . R . N .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . p . . . .
			3  . . . . . . . . .
			2  . . . . B . . . .
			1  . . . . A . . . .
			0  . . . A K . B . .
			   a b c d e f g h i`,
		lap: "f6e6 e4f4 e6f6 f4e4",
	}.ends(t, redLosesByChase)
}

func TestAPinnedPieceThreatensNothing(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . k a . . .
			8  . . . . a . . . .
			7  . . . . . . . . .
			6  . . . . r . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . C . . C . . . .
			1  p . . . A . . . .
			0  . . . K . A B . n
			   a b c d e f g h i`,
		moves: "b2b6",
		lap:   "e6e5 b6b5 e5e6 b5b6",
	}.ends(t, drawn)
}

func TestAnExchangeOfferIsIdle(t *testing.T) {
	repetition{
		diagram: `
			9  . . b a k . . . r
			8  . . . . a . . . .
			7  . . . . b . . . .
			6  p . . . C . R . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  P . . . . . . . .
			3  . . . . . R . . .
			2  . . . . . . . . .
			1  . . . . r . . . .
			0  . . . . . K . . .
			   a b c d e f g h i`,
		lap: "g6i6 i9g9 i6g6 g9i9",
	}.ends(t, drawn)
}

func TestAttackingAPinnedTwinIsNoExchangeOffer(t *testing.T) {
	repetition{
		diagram: `
			9  C c . a k . . . .
			8  . . . . a . P . .
			7  . . . . . . . . .
			6  . . p . . . . . .
			5  . P . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . C . .
			3  . . . . . . . . .
			2  B . . p . . . . .
			1  . . p . . p . . .
			0  . . . . K . . . .
			   a b c d e f g h i`,
		moves: "g4b4",
		lap:   "b9c9 b4c4 c9b9 c4b4",
	}.ends(t, redLosesByChase)
}

func TestAnExchangeOfferDoesNotExcuseAnotherChase(t *testing.T) {
	repetition{
		diagram: `
			9  . . b a k . . . .
			8  . . . . a . . . .
			7  . . . . b . n . .
			6  . . . . p . . . p
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . p . r . . . . .
			3  c . . . R R . . .
			2  B . . C C . . . B
			1  . . . . p . . . .
			0  . . p . . K . . .
			   a b c d e f g h i`,
		lap: "e3d3 d4e4 d3e3 e4d4",
	}.ends(t, redLosesByChase)
}

package xiangqi_test

import "testing"

func TestPerpetualCheckLoses(t *testing.T) {
	repetition{
		diagram: `
			9  c . . a . k . . .
			8  . . c . a . . R .
			7  b . . . . . . P .
			6  . . . . . . . . p
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . . . . . .
			1  . . . . K . . . .
			0  . . . . . . . . .
			   a b c d e f g h i`,
		lap: "h8h9 f9f8 h9h8 f8f9",
	}.ends(t, redLosesByCheck)
}

func TestMutualPerpetualCheckDraws(t *testing.T) {
	repetition{
		diagram: `
			9  . . . a k r . . .
			8  . . . . . c . . .
			7  . P . . b . . . .
			6  . . . . R . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . . . . . .
			1  . . . . . . . . .
			0  . . . . C K . . .
			   a b c d e f g h i`,
		moves: "e6e7",
		lap:   "f8e8 e7f7 e8f8 f7e7",
	}.ends(t, drawn)
}

func TestChecksOnEveryMoveOutrankChecksOnSome(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . . c . . .
			8  . . . . . . . . R
			7  . . . . k . . P .
			6  . . . P . . . . .
			5  . . . . . P . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . P . .
			3  . . . . . p N . .
			2  . . . . . A . . .
			1  . . . . C K . . .
			0  . . . . . . r n .
			   a b c d e f g h i`,
		lap: "f5e5 f3e3 e5f5 e3f3",
	}.ends(t, redLosesByCheck)
}

func TestAMateThreatIsIdle(t *testing.T) {
	repetition{
		diagram: `
			9  . . . a k . b . .
			8  . . . . a . . . .
			7  . . . . b . . . .
			6  r . . . C . . R .
			5  p . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  P . . . . . . . .
			2  . . . . p . . . .
			1  . . . . p . . . .
			0  . . . . . K . . .
			   a b c d e f g h i`,
		lap: "h6g6 g9i7 g6h6 i7g9",
	}.ends(t, drawn)
}

func TestChecksMixedWithChasesDraw(t *testing.T) {
	repetition{
		diagram: `
			9  . . b a . k . . .
			8  . . . . a . . . .
			7  b . . . . . . . .
			6  . . . . . . . R .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . r . . p . . . .
			2  . . . . . . . . .
			1  . . . . A . . . .
			0  . . B . K A B . c
			   a b c d e f g h i`,
		moves: "h6h9",
		lap:   "f9f8 h9h0 i0i1 h0h8 f8f9 h8h1 i1i0 h1h9",
	}.ends(t, drawn)
}

func TestMixedChecksDoNotExcuseTheOtherSide(t *testing.T) {
	repetition{
		diagram: `
			9  . . . a k . . . .
			8  . . . . a . . . .
			7  . . . . b . . . .
			6  p . . . . . . . .
			5  . . p . . . n . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  P . P . . . r . .
			2  . . . A B . . . .
			1  c . . . N . . . N
			0  . R B . K A . . .
			   a b c d e f g h i`,
		lap: "b0b1 a1a0 b1b0 a0a1",
	}.ends(t, redLosesByChase)
}

func TestACheckThatAlsoAttacksIsNoChase(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . k . . . .
			8  . . . . . . . c .
			7  . . . . . . . . .
			6  . . . . . . . N .
			5  . . . . . R . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . . . . . .
			1  . . . . . . . . .
			0  . . . K . . . . .
			   a b c d e f g h i`,
		lap: "h6f7 h8f8 f7h6 f8h8",
	}.ends(t, drawn)
}

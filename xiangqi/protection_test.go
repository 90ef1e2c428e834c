package xiangqi_test

import "testing"

func TestAProtectedPieceIsNotChased(t *testing.T) {
	repetition{
		diagram: `
			9  . . b . k a . . .
			8  . . . . a . . . .
			7  . . . . b . . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . B . . . R
			1  . . . . A . r c .
			0  . . . . K A . . .
			   a b c d e f g h i`,
		lap: "i2h2 h1i1 h2i2 i1h1",
	}.ends(t, drawn)
}

func TestOneProtectorSufficesAgainstTwoAttackers(t *testing.T) {
	repetition{
		diagram: `
			9  . . . a k a b . .
			8  . . . . . . . . .
			7  . . . . b . . . r
			6  . . . . . . . . c
			5  p . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . R .
			3  P . . . . . . . .
			2  . . . . . . . . .
			1  . . . . A . . . .
			0  r . B A K . . . R
			   a b c d e f g h i`,
		moves: "h4h6",
		lap:   "i6i3 h6h3 i3i6 h3h6",
	}.ends(t, drawn)
}

func TestProtectionDoesNotExcuseACannonThatChasesAChariot(t *testing.T) {
	repetition{
		diagram: `
			9  . . b a k a b . .
			8  . . . r . . . . .
			7  . . n . c . . c .
			6  p . R . p . p . .
			5  . . . . . . . n p
			   ~~~~~~~~~~~~~~~~~
			4  . . P . . C P . .
			3  P . . r P . . . P
			2  . . N . C . N . .
			1  . . . . A . . . .
			0  . . B . K A B . R
			   a b c d e f g h i`,
		moves: "f4f3",
		lap:   "d3d7 f3f7 d7d3 f7f3",
	}.ends(t, redLosesByChase)
}

func TestProtectionDoesNotExcuseAHorseThatChasesAChariot(t *testing.T) {
	repetition{
		diagram: `
			9  . r b . k a b r .
			8  . . . . a . c . .
			7  . c n . . . n . .
			6  p . C . p . R . p
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  P . P . P . P . P
			2  . . N . C . N . .
			1  . . . . . . . . .
			0  R . B A K A B . .
			   a b c d e f g h i`,
		lap: "g6f6 g7h5 f6g6 h5g7",
	}.ends(t, blackLosesByChase)
}

func TestAPinnedProtectorIsFalse(t *testing.T) {
	repetition{
		diagram: `
			9  . . b a k a . . .
			8  . . . . . . . . .
			7  . . . . b . . . .
			6  . . . . . . . . .
			5  . . . . . . c . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . R . . . . .
			3  . . . . c . . . .
			2  . . . . C . . . .
			1  . . . . N . . . .
			0  . . . A K A . . .
			   a b c d e f g h i`,
		lap: "d4g4 g5d5 g4d4 d5g5",
	}.ends(t, redLosesByChase)
}

func TestACannonWhoseScreenHasLeftIsAFalseProtector(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . k . . . .
			8  . . . . . . . . .
			7  . . . . . . . . .
			6  c . c . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  r . . . . . . . .
			3  . . . . . . . . .
			2  . . . . . . . . .
			1  C . . . . . . . .
			0  . . . K . . . . .
			   a b c d e f g h i`,
		lap: "a1c1 a4c4 c1a1 c4a4",
	}.ends(t, blackLosesByChase)
}

func TestAGeneralThatWouldFaceTheOtherIsAFalseProtector(t *testing.T) {
	repetition{
		diagram: `
			9  . . . k . . . . .
			8  . . . . . . . . .
			7  . . . . . . . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . r . . . . .
			2  . . . . . . . . .
			1  . . . . . . . . .
			0  . . . N K . . . .
			   a b c d e f g h i`,
		lap: "d0c2 d3c3 c2d0 c3d3",
	}.ends(t, blackLosesByChase)
}

func TestProtectionExcusesAnElephantThatAttacksAChariot(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . k . . . .
			8  . . . . . . . . .
			7  . . . . . . . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  r . r . . . . . .
			3  . . . C . . . . .
			2  . . . . B . . . .
			1  . . . . . . . . .
			0  . . . K . . . . .
			   a b c d e f g h i`,
		lap: "d3f3 c4g4 f3d3 g4c4",
	}.ends(t, drawn)
}

package xiangqi_test

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestAttackOnALoosePieceIsAChase(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . . . . . .
			8  . . . . . . . . .
			7  . . . k . . . . .
			6  . . . . . . . . .
			5  . . . . . . . . n
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . . . . . .
			1  . . . . K . R . .
			0  . . . . . . . . .
			   a b c d e f g h i`,
		lap: "g1i1 i5g4 i1g1 g4i5",
	}.beginsWith(t, xiangqi.ChaseMove, "i1i5")
}

func TestAttackOnAProtectedPieceIsIdle(t *testing.T) {
	repetition{
		diagram: `
			9  . . . a k . . . .
			8  . . . . a . . . .
			7  . . . . . . . . .
			6  c . . . . . . . r
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . . . . . .
			1  . . . . A . . . .
			0  . R . A K . . . .
			   a b c d e f g h i`,
		lap: "b0a0 e8f9 a0b0 f9e8",
	}.beginsWith(t, xiangqi.IdleMove, "")
}

func TestPieceWithTooFewProtectorsIsChased(t *testing.T) {
	repetition{
		diagram: `
			9  . . . a k . . . .
			8  . . . . a . . . .
			7  . . . . . . . . .
			6  c . . . . . . . r
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . N . . . . . . .
			3  . . . . . . . . .
			2  . . . . . . . . .
			1  . . . . A . . . .
			0  . R . A K . . . .
			   a b c d e f g h i`,
		lap: "b0a0 e8f9 a0b0 f9e8",
	}.beginsWith(t, xiangqi.ChaseMove, "a0a6")
}

func TestPinnedProtectorIsNoProtector(t *testing.T) {
	repetition{
		diagram: `
			9  . . . a k . . . .
			8  . . . . . . . . .
			7  . . . . . . . . .
			6  . . c . . . . . .
			5  . . . . n . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . R . . . .
			1  . . . . A . . . .
			0  . R . A K . . . .
			   a b c d e f g h i`,
		lap: "b0c0 c6b6 c0b0 b6c6",
	}.beginsWith(t, xiangqi.ChaseMove, "c0c6")
}

func TestChariotIsChasedByAHorseEvenIfProtected(t *testing.T) {
	repetition{
		diagram: `
			9  . . . a k . . . .
			8  . . . . a . . . .
			7  . . . . . . . . .
			6  r . . . . . . . r
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . N . . . . . .
			1  . . . . A . . . .
			0  . . . A K . . . .
			   a b c d e f g h i`,
		lap: "c2b4 e8f9 b4c2 f9e8",
	}.beginsWith(t, xiangqi.ChaseMove, "b4a6 i6a6")
}

func TestOfferToExchangeIsIdle(t *testing.T) {
	repetition{
		diagram: `
			9  . . . a k . . . .
			8  . . . . a . . . .
			7  . . . . . . . . .
			6  r . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . N . . . . . . .
			1  . . . . A . . . .
			0  . R . A K . . . .
			   a b c d e f g h i`,
		lap: "b0a0 e8f9 a0b0 f9e8",
	}.beginsWith(t, xiangqi.IdleMove, "")
}

func TestOfferThatCannotBeAcceptedIsAChase(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . . . . . .
			8  . . . . . . . . .
			7  . . . . . k . . .
			6  . . . . . . . . .
			5  N . n . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  N . . r . . . . .
			3  . . . . . . . . .
			2  . . . . . . . . .
			1  . c . . K . . . .
			0  . . . . . . . . .
			   a b c d e f g h i`,
		lap: "a5c6 b1b5 c6a5 b5b1",
	}.beginsWith(t, xiangqi.ChaseMove, "a4c5")
}

func TestSoldierMayChaseByItself(t *testing.T) {
	repetition{
		diagram: `
			9  . . . a k . . . .
			8  . . . . a . . . .
			7  . . . . . . . . .
			6  c . . . . . . . .
			5  . P . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . . . . . .
			1  . . . . A . . . .
			0  . . . A K . . . .
			   a b c d e f g h i`,
		lap: "b5a5 a6b6 a5b5 b6a6",
	}.beginsWith(t, xiangqi.IdleMove, "")
}

func TestSoldierThatHasNotCrossedIsNoVictim(t *testing.T) {
	repetition{
		diagram: `
			9  . . . a k . . . .
			8  . . . . a . . . .
			7  . . . . . . . . .
			6  p . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . . . . . .
			1  . . . . A . . . .
			0  . R . A K . . . .
			   a b c d e f g h i`,
		lap: "b0a0 e8f9 a0b0 f9e8",
	}.beginsWith(t, xiangqi.IdleMove, "")
}

func TestCaptureThatWouldBeMatedThreatensNothing(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . k . . . .
			8  . . . . . . . . .
			7  . . . . . . . . .
			6  c . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . . . . . r
			1  . R . . . . . . .
			0  . . . K . . . . .
			   a b c d e f g h i`,
		lap: "b1a1 a6b6 a1b1 b6a6",
	}.beginsWith(t, xiangqi.IdleMove, "")
}

func TestCaptureThatLosesElsewhereThreatensNothing(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . k . . . .
			8  . c . . . . . . .
			7  . . . . . . . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . R . . . . . .
			2  . . . K . . . . .
			1  . . . . . . . . .
			0  . . . . r . . . R
			   a b c d e f g h i`,
		lap: "c3c8 b8b4 c8c3 b4b8",
	}.beginsWith(t, xiangqi.IdleMove, "")
}

func TestThreatThatNowGainsIsANewChase(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . . . . . .
			8  . . . . . k . . .
			7  . . . . . . . r .
			6  . . . . . . . C .
			5  . . . . . . . . r
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . c . . . .
			1  . . . . . . . . .
			0  . . B K . . . . .
			   a b c d e f g h i`,
		lap: "h6g6 i5h5 g6h6 h5i5",
	}.beginsWith(t, xiangqi.ChaseMove, "c0e2")
}

func TestPieceThatOnlyFleesChasesNothing(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . . . . . .
			8  . . . . . . . . .
			7  r . . . . k . . .
			6  . . . . . . . . .
			5  . . . . . . b . .
			   ~~~~~~~~~~~~~~~~~
			4  N . . . . . . . .
			3  . . . . . . . . .
			2  . . . K . . . . .
			1  . . . . . . R . .
			0  . . . . . . . . .
			   a b c d e f g h i`,
		lap: "a4c3 a7e7 c3a4 e7a7",
	}.beginsWith(t, xiangqi.IdleMove, "")
}

func TestLoneDefenderMayAttackTheGuards(t *testing.T) {
	repetition{
		diagram: `
			9  . . b k . . . . n
			8  . . . . . . . . .
			7  . . . . . . . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . R .
			2  . . . . . . . . .
			1  n . . . . . . . .
			0  . . . . K . . . .
			   a b c d e f g h i`,
		lap: "h3c3 d9d8 c3h3 d8d9",
	}.beginsWith(t, xiangqi.IdleMove, "")
}

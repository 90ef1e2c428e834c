package xiangqi_test

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestNewMateIsAMateThreat(t *testing.T) {
	repetition{
		diagram: `
			9  . . . k . . . . .
			8  . . . . . . . . .
			7  . . . . . . . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . R
			2  . . . . . . . . .
			1  . . . . K . . . .
			0  . . . . . . . . .
			   a b c d e f g h i`,
		lap: "i3i4 d9d8 i4i3 d8d9",
	}.beginsWith(t, xiangqi.MateThreat, "i4d4")
}

func TestMateThatStoodBeforeIsNoNewThreat(t *testing.T) {
	repetition{
		diagram: `
			9  . . . k . . . . .
			8  . . . . . . . . .
			7  . . . . . . . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . R
			2  . . . . . . . . .
			1  . . . . K . . . .
			0  . . B . . . . . .
			   a b c d e f g h i`,
		lap: "c0a2 d9d8 a2c0 d8d9",
	}.beginsWith(t, xiangqi.IdleMove, "")
}

func TestGeneralThatLeavesCheckIsIdle(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . . . . . .
			8  . . . k . . . . .
			7  . . . . . . . . .
			6  . . . . . . . . .
			5  . . . . . r . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . . . . . .
			1  . . . . . K . . .
			0  R . . . . . . . .
			   a b c d e f g h i`,
		lap: "f1e1 f5g5 e1f1 g5f5",
	}.beginsWith(t, xiangqi.IdleMove, "")
}

func TestAnswerToCheckDoesNotRenewAnOldThreat(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . . . . . .
			8  . . . . . . . . .
			7  . . . . k . . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . R . K . . .
			1  . . . n . . . . .
			0  . . . A . . . . .
			   a b c d e f g h i`,
		lap: "d0e1 d1b0 e1d0 b0d1",
	}.beginsWith(t, xiangqi.IdleMove, "")
}

func TestCheckThatWinsAPieceIsAChase(t *testing.T) {
	repetition{
		diagram: `
			9  . n . . . k . . .
			8  . . . . . . . . .
			7  . . . . . . . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . P . . . . . .
			2  . . . K . . . . .
			1  . . . . . . . . .
			0  . . R . . . . . .
			   a b c d e f g h i`,
		lap: "c0g0 b9a7 g0c0 a7b9",
	}.beginsWith(t, xiangqi.ChaseMove, "g0g9 f9f8 g9b9")
}

func TestCombinationThatGainsMoreIsANewChase(t *testing.T) {
	repetition{
		diagram: `
			9  . r . . . k . . .
			8  . . . . . . . . .
			7  . . . . . . . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  R . . . . . . . .
			3  . . c . . . . . .
			2  . . . K . . . . .
			1  . . . . . . . . .
			0  . . R . . . . . .
			   a b c d e f g h i`,
		lap: "c0g0 c3b3 g0c0 b3c3",
	}.beginsWith(t, xiangqi.ChaseMove, "g0g9 f9f8 g9b9")
}

func TestChecksMayEndInADirectThreat(t *testing.T) {
	repetition{
		diagram: `
			9  . . . a k . . . .
			8  . . . R . . . . .
			7  . . . . . . . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . r . . . .
			2  . . . . . . . . .
			1  . . . . A . . . .
			0  . . . . . K . . .
			   a b c d e f g h i`,
		lap: "d8g8 e3e5 g8d8 e5e3",
	}.beginsWith(t, xiangqi.ChaseMove, "g8g9 e9e8 g9d9")
}

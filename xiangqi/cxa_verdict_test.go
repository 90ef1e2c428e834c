package xiangqi_test

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestCheckAndMateThreatInTurnLose(t *testing.T) {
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
		lap: "i3i9 d9d8 i9i3 d8d9",
	}.endsUnderCXA(t, redLosesByAttack)
}

func TestCheckAndChaseInTurnLose(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . . . . . .
			8  . . . . . . . . .
			7  . . . . k . . . .
			6  . . . . . N . . .
			5  . . . . c . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . . . . . .
			1  . . . . . K . . .
			0  . . . . . . . . .
			   a b c d e f g h i`,
		lap: "f6g4 e7d7 g4f6 d7e7",
	}.endsUnderCXA(t, redLosesByAttack)
}

func TestChasedVictimsMayVary(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . . . . . .
			8  . . . . . k . . .
			7  . . . . . . . . .
			6  c . . . . n . . .
			5  . . . . . R . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . K . . . . .
			1  . . . . . . . . .
			0  . . . . . . . . .
			   a b c d e f g h i`,
		lap: "f5a5 a6a9 a5f5 a9a6",
	}.endsUnderCXA(t, redLosesByChase)
}

func TestAttacksByBothSidesDraw(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . . . . . .
			8  . . . . . . . . .
			7  . . . . . k . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . n . . . . . . .
			3  . . . R . . . . .
			2  . . . . K . . . .
			1  . . . . . . . . .
			0  . . . . . . . . .
			   a b c d e f g h i`,
		lap: "d3d4 b4c2 d4d3 c2b4",
	}.endsUnderCXA(t, drawn)
}

func TestChaseOfNoKindIsTheMilderAttack(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . . a . . .
			8  . . . . . . . . .
			7  . . . k . . . . .
			6  . . . . . . . . .
			5  . . . . . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . R .
			2  . . . . p . . . r
			1  . . . . . K . . .
			0  . . . C . . B . .
			   a b c d e f g h i`,
		lap: "d0e0 i2i7 e0d0 i7i2",
	}.endsUnderCXA(t, ending{xiangqi.RedWins, xiangqi.PerpetualAttack})
}

func TestSingleChaseLosesToAJointOneOfItsKind(t *testing.T) {
	repetition{
		diagram: `
			9  . . . . . . . . .
			8  . . . . . k . . .
			7  . . . . . . . . .
			6  c c . . . . . N .
			5  N . . r . . . . .
			   ~~~~~~~~~~~~~~~~~
			4  . . . . . . . . .
			3  . . . . . . . . .
			2  . . . . . . . . .
			1  . . . . K . . . .
			0  n . . . . . . . .
			   a b c d e f g h i`,
		lap: "a5c4 b6c6 c4a5 c6b6",
	}.endsUnderCXA(t, redLosesByChase)
}

package xiangqi

import (
	"fmt"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/arbiter"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/cxa"
)

// MoveClass is the gravest effect of a move in a repetition.
type MoveClass string

// The classes, from the gravest. Only [CXA] knows threats of mate.
const (
	CheckMove  MoveClass = "check"       // 将
	MateThreat MoveClass = "mate-threat" // 杀
	ChaseMove  MoveClass = "chase"       // 捉
	IdleMove   MoveClass = "idle"        // 闲
)

var moveClasses = [...]MoveClass{
	cxa.Check:      CheckMove,
	cxa.MateThreat: MateThreat,
	cxa.Chase:      ChaseMove,
	cxa.Idle:       IdleMove,
}

// ClassedMove is one move of a repetition, with what it threatened. Its points
// are those of the position after the move.
type ClassedMove struct {
	// Ply is the move's number in the game, from 1.
	Ply   int
	Move  Move
	Class MoveClass
	// Proof is what would follow if the same side could move again, with the
	// best replies: the mate, or the winning of Victim. For a check it is the
	// capture of the general, and an idle move has none.
	Proof []Move
	// Victim is the piece that a chase would win, or else the zero value.
	Victim Placed
	// Joint marks a chase that [CXA] counts as the work of several pieces.
	Joint bool
}

// String explains the move in English.
func (m ClassedMove) String() string {
	proof := strings.Trim(fmt.Sprint(m.Proof), "[]")
	switch {
	case m.Class == CheckMove:
		return fmt.Sprintf("%v gives check", m.Move)
	case m.Class == MateThreat:
		return fmt.Sprintf("%v threatens mate by %s", m.Move, proof)
	case m.Class == ChaseMove && m.Joint:
		return fmt.Sprintf("%v jointly chases the %v by %s", m.Move, m.Victim, proof)
	case m.Class == ChaseMove:
		return fmt.Sprintf("%v chases the %v by %s", m.Move, m.Victim, proof)
	default:
		return fmt.Sprintf("%v is idle", m.Move)
	}
}

func (g *Game) cycle(ruling arbiter.Ruling) (cycle []ClassedMove) {
	for i, labelled := range g.ruleSet.Cycle(g.history, &g.board, ruling, g.memo) {
		classed := ClassedMove{
			Ply:   ruling.Since + 1 + i,
			Move:  unpack(labelled.Move),
			Class: moveClasses[labelled.Class],
			Joint: labelled.Joint,
		}
		for _, m := range labelled.Proof {
			classed.Proof = append(classed.Proof, unpack(m))
		}
		if labelled.Class == cxa.Chase {
			classed.Victim = Placed{Piece: Piece(labelled.Chased), Square: Square(labelled.Victim)}
		}
		cycle = append(cycle, classed)
	}
	return cycle
}

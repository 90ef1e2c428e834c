package game

import (
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// An external engine may fail, and that must cost nobody the game. It is restarted
// once for each move, and then our own engine makes that move in its place. Its clock
// is charged only for a search that gave a move, and it never loses on time.

// Remedy is what was done about an engine's fault.
type Remedy string

// The remedies.
const (
	Restarting Remedy = "restarting" // the move is still to come
	Restarted  Remedy = "restarted"  // and it then made the move
	Replaced   Remedy = "replaced"   // our own engine made the move
)

// EngineTrouble is what went wrong with an external engine's latest turn.
type EngineTrouble struct {
	Fault  string // empty if nothing did
	Remedy Remedy

	// EverReplaced says that our engine has made a move in this game, in any turn.
	EverReplaced bool
}

// FullStrength reports whether the opponent is an engine that only time limits.
func (t *Terms) FullStrength() bool { return t.Opponent == Computer && t.Level == 0 }

func (s *State) externalEngineToMove() bool { return s.Engine != "" && s.ComputerToMove() }

// RestartEngine notes a fault of the external engine, and begins its turn again.
func (g *Game) RestartEngine(fault string, now time.Time) {
	if !g.externalEngineToMove() {
		return
	}
	g.Trouble.Fault, g.Trouble.Remedy = fault, Restarting
	g.chargeOnly(0, now)
	g.changed(now)
}

// EngineMove is a move for an external engine's seat.
type EngineMove struct {
	Move     xiangqi.Move
	Thought  time.Duration // how long the search for it took
	Replaces string        // the fault for which our own engine has moved, or empty
}

// MoveForEngine is MoveForComputer for an external engine.
func (g *Game) MoveForEngine(move EngineMove, now time.Time) error {
	if !g.externalEngineToMove() {
		return ErrNotYourTurn
	}
	if err := g.board.Validate(move.Move); err != nil {
		return err
	}
	switch {
	case move.Replaces != "":
		g.Trouble = EngineTrouble{Fault: move.Replaces, Remedy: Replaced, EverReplaced: true}
	case g.Trouble.Remedy == Restarting:
		g.Trouble.Remedy = Restarted
	default:
		g.Trouble.Fault, g.Trouble.Remedy = "", ""
	}
	g.chargeOnly(move.Thought, now)
	return g.play(move.Move, 0, now)
}

// forgetEngineTurn keeps a turn that is taken back from costing an external engine
// its time, or its one restart in the next.
func (s *State) forgetEngineTurn(now time.Time) {
	if s.externalEngineToMove() {
		s.chargeOnly(0, now)
	}
	s.Trouble.Fault, s.Trouble.Remedy = "", ""
}

// chargeOnly forgets all of the turn so far but so much.
func (s *State) chargeOnly(spent time.Duration, now time.Time) {
	if s.Time.Timed() {
		s.TurnStarted = now.Add(-min(spent, s.elapsed(now)))
	}
}

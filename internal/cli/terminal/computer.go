package terminal

import (
	"context"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A hint searches a fixed number of nodes, so the same position gets the same hint.
const hintNodes = 150_000

// longestThought keeps the top levels bearable on a slow machine.
const longestThought = 10 * time.Second

// FullStrength is the Level of a computer that only fullStrengthTime limits.
const FullStrength = engine.MaxLevel + 1

const fullStrengthTime = 2 * time.Second

// computer lends one engine to one search at a time. A cancelled search may
// still be winding down when the next begins.
type computer struct {
	mutex  sync.Mutex
	engine func() *engine.Engine
}

func newComputer() *computer {
	return &computer{engine: sync.OnceValue(func() *engine.Engine { return engine.New(engine.Options{}) })}
}

// thought is a search that the session is waiting for. It shares nothing with
// the session but the computer, so it may run in the background.
type thought struct {
	computer *computer
	game     *xiangqi.Game
	limits   engine.Limits
	isHint   bool
	revision int
}

// nextThought returns the search that is due, or nil.
func (s *Session) nextThought() *thought {
	limits := engine.Limits{MoveTime: longestThought, Tables: s.Tables}
	switch {
	case s.quitting:
		return nil
	case s.computerToMove() && s.Level == FullStrength:
		limits.MoveTime = fullStrengthTime
	case s.computerToMove():
		limits.Level, limits.Seed = s.Level, s.Seed
	case s.hintWanted:
		limits.Nodes = hintNodes
	default:
		return nil
	}
	return &thought{s.computer, s.Game.Clone(), limits, !s.computerToMove(), s.revision}
}

func (t *thought) think(ctx context.Context) (xiangqi.Move, error) {
	t.computer.mutex.Lock()
	defer t.computer.mutex.Unlock()
	// What a hint found must not make a low level play better.
	t.computer.engine().Reset()
	result, err := t.computer.engine().Search(ctx, t.game, t.limits)
	return result.Move, err
}

// awaits reports whether the game still stands as it did when t began.
func (s *Session) awaits(t *thought) bool { return t.revision == s.revision }

// conclude acts on the move that a thought has found.
func (s *Session) conclude(t *thought, move xiangqi.Move) {
	if !t.isHint {
		s.play(move)
		return
	}
	s.hint, s.hintWanted = move, false
	s.say(s.Text.T("terminal.hint", "Move", s.describe(s.Game.Position(), move)))
}

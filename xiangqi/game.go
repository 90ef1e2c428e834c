package xiangqi

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/arbiter"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/cxa"
)

// Game is a starting position, the moves played from it and the rules that
// judge them. Create one with [NewGame] or [ParseGame]; the zero value is a
// game from [Start] with the zero [Rules]. Copy one with [Game.Clone]. Any
// number of goroutines may read a Game while none plays or undoes a move.
type Game struct {
	rules   Rules
	ruleSet arbiter.RuleSet
	start   Position
	board   board.Position
	history arbiter.History
	memo    *cxa.Memo // shared with clones
}

// NewGame returns a game with no moves yet.
func NewGame(start Position, rules Rules) *Game {
	rules, ruleSet := rules.resolve()
	return &Game{
		rules:   rules,
		ruleSet: ruleSet,
		start:   start,
		board:   start.board,
		history: arbiter.History{ruleSet.Begin(&start.board, start.quietPlies)},
		memo:    new(cxa.Memo),
	}
}

// begun returns g, or for the zero Game the one that it stands for. It writes
// nothing, since readers may be concurrent.
func (g *Game) begun() *Game {
	if g.history == nil {
		return NewGame(Start(), Rules{})
	}
	return g
}

// Clone returns an independent copy.
func (g *Game) Clone() *Game {
	clone := *g
	clone.history = slices.Clone(g.history)
	return &clone
}

// Rules returns the game's rules, with the defaults filled in.
func (g *Game) Rules() Rules { return g.begun().rules }

// Start returns the position before the first move.
func (g *Game) Start() Position { return g.begun().start }

// Position returns the current position.
func (g *Game) Position() Position {
	g = g.begun()
	return Position{
		board:      g.board,
		quietPlies: int(g.history.Last().Quiet),
		moveNumber: g.start.moveNumber + (g.Ply()+int(g.start.Turn()))/2,
	}
}

// Ply returns the number of moves played, counting both sides.
func (g *Game) Ply() int { return len(g.begun().history) - 1 }

// Moves returns the moves played.
func (g *Game) Moves() []Move {
	g = g.begun()
	moves := make([]Move, g.Ply())
	for i, step := range g.history[1:] {
		moves[i] = unpack(step.Move)
	}
	return moves
}

// LegalMoves returns the moves that [Game.Play] accepts, in no promised order.
// There are none once the game is over.
func (g *Game) LegalMoves() []Move {
	g = g.begun()
	if g.Verdict().Result != Ongoing {
		return nil
	}
	return slices.DeleteFunc(g.Position().LegalMoves(), func(m Move) bool {
		return g.forbidden(m.packed()).Result != Ongoing
	})
}

// Validate returns the [*MoveError] with which [Game.Play] would refuse m, or nil.
func (g *Game) Validate(m Move) error {
	g = g.begun()
	if g.Verdict().Result != Ongoing {
		return &MoveError{Move: m, Piece: g.Position().At(m.From), Cause: RefusedGameOver}
	}
	if !m.onBoard() || !g.board.IsLegal(m.packed()) {
		return g.Position().refusal(m)
	}
	verdict := g.forbidden(m.packed())
	if verdict.Result == Ongoing {
		return nil
	}
	cause := RefusedPerpetualChase
	if verdict.Reason == PerpetualCheck {
		cause = RefusedPerpetualCheck
	}
	return &MoveError{Move: m, Piece: g.Position().At(m.From), Cause: cause, Squares: []Square{verdict.Victim.Square}}
}

// Play makes a move. If the rules refuse it, or the game is over, it changes
// nothing and returns a [*MoveError].
func (g *Game) Play(m Move) error {
	if err := g.Validate(m); err != nil {
		return err
	}
	return g.Replay(m)
}

// Replay makes a move that only has to obey the movement of the pieces. It is
// for records, which may play on past a repetition or the move limit.
func (g *Game) Replay(m Move) error {
	*g = *g.begun()
	if !m.onBoard() || !g.board.IsLegal(m.packed()) {
		return g.Position().refusal(m)
	}
	g.make(m.packed())
	return nil
}

// Undo takes back the last move, and reports whether there was one.
func (g *Game) Undo() bool {
	if g.Ply() == 0 {
		return false
	}
	g.history.Unmake(&g.board)
	return true
}

func (g *Game) make(m board.Move) { g.history.Make(&g.board, m, g.board.GivesCheck(m)) }

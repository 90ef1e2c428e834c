package game

import (
	"fmt"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// computerHeadStart is how long the node that stored a move has the
	// computer's reply to itself before any node may make it.
	computerHeadStart = 2 * time.Second
	// fullStrengthHeadStart is longer than a move at full strength takes.
	fullStrengthHeadStart = 3 * time.Second

	// wakeMargin is how near a wake-up must be before a change moves it later.
	// Leaving a distant one alone spares most moves an index update.
	wakeMargin = 15 * time.Second
)

// Game is a State with the board that judges it. Its commands change it in
// place and raise Version. A command that returns an error has changed
// nothing, except that it may have found the game lost on time.
type Game struct {
	State
	board *xiangqi.Game

	// The positions are large, so snapshots share them, and they never change.
	position *xiangqi.Position
	previous *xiangqi.Position // before the last move
}

// New returns the state of a game that has just been created. A game against
// a friend may have one seat free.
func New(id string, terms Terms, seats [2]Seat, now time.Time) (*State, error) {
	if terms.RealBoard {
		return nil, ErrBadTerms // it is not played here
	}
	return newState(id, terms, seats, now)
}

func newState(id string, terms Terms, seats [2]Seat, now time.Time) (*State, error) {
	if err := terms.Validate(); err != nil {
		return nil, err
	}
	if terms.Opponent == Friend && seats[xiangqi.Red].User == seats[xiangqi.Black].User {
		return nil, ErrOwnGame
	}
	clock := terms.Time.newClock()
	state := &State{
		ID:        id,
		Terms:     terms,
		Seats:     seats,
		Clocks:    [2]Clock{clock, clock},
		Result:    xiangqi.Ongoing,
		CreatedAt: now,
	}
	state.stopClock(now, 0)
	state.changed(now)
	return state, nil
}

// Restore makes a stored game playable.
func Restore(state *State) (*Game, error) {
	board, err := state.Replay()
	if err != nil {
		return nil, fmt.Errorf("game %s is damaged: %v", state.ID, err)
	}
	g := &Game{State: *state, board: board}
	g.Moves = slices.Clip(g.Moves)
	return g, g.findPositions()
}

// Advance brings the game up to a newer stored state. It is quicker than
// Restore when that state only adds moves. After an error the game is unusable.
func (g *Game) Advance(state *State) error {
	known := len(g.Moves)
	if known > len(state.Moves) || !slices.Equal(g.Moves, state.Moves[:known]) {
		restored, err := Restore(state)
		if err != nil {
			return err
		}
		*g = *restored
		return nil
	}
	for _, move := range state.Moves[known:] {
		if err := g.board.Replay(move); err != nil {
			return fmt.Errorf("game %s is damaged: %v", state.ID, err)
		}
		g.advancePositions()
	}
	g.State = *state
	return nil
}

// advancePositions follows a move on the board.
func (g *Game) advancePositions() { g.previous, g.position = g.position, new(g.board.Position()) }

// findPositions follows any other change to the board.
func (g *Game) findPositions() error {
	previous, err := g.PositionAt(max(len(g.Moves)-1, 0))
	g.previous, g.position = &previous, new(g.board.Position())
	return err
}

// Position returns the current position.
func (g *Game) Position() xiangqi.Position { return *g.position }

// Snapshot is a game at one version. It never changes, so any number of
// goroutines may read it.
type Snapshot struct {
	State
	Position *xiangqi.Position
	Previous *xiangqi.Position // before the last move
	FEN      string            // of Position, which every watcher is sent
	Legal    []xiangqi.Move
	Losing   []xiangqi.Move  // legal moves that lose by repetition
	Warning  xiangqi.Verdict // what repeating the last lap would bring
	Verdict  xiangqi.Verdict // of the board alone, once the game is over
}

// Snapshot returns the game as it stands.
func (g *Game) Snapshot() *Snapshot {
	snapshot := &Snapshot{
		State:    g.State,
		Position: g.position,
		Previous: g.previous,
		FEN:      g.position.FEN(),
		Warning:  xiangqi.Verdict{Result: xiangqi.Ongoing},
		Verdict:  xiangqi.Verdict{Result: xiangqi.Ongoing},
	}
	if g.Over() {
		snapshot.Verdict = g.board.Verdict()
	} else {
		snapshot.Legal = g.board.LegalMoves()
		snapshot.Losing = g.board.LosingMoves()
		snapshot.Warning = g.board.Warning()
	}
	return snapshot
}

// changed records that a command has altered the game.
func (s *State) changed(now time.Time) {
	s.Version++
	s.observeHolidays(now)
	due := earliest(s.flagTime(), s.warningTime(), s.Holidays[xiangqi.Red].Until, s.Holidays[xiangqi.Black].Until)
	if s.ComputerToMove() {
		due = now.Add(computerHeadStart)
		if s.FullStrength() {
			due = now.Add(fullStrengthHeadStart)
		}
	}
	if due.IsZero() || due.Before(s.Wake) || s.Wake.Before(now.Add(wakeMargin)) {
		s.Wake = due
	}
}

// earliest takes a zero time to mean never.
func earliest(times ...time.Time) (first time.Time) {
	for _, t := range times {
		if first.IsZero() || !t.IsZero() && t.Before(first) {
			first = t
		}
	}
	return first
}

// Postpone moves a wake-up that came early to when it is needed.
func (g *Game) Postpone(now time.Time) {
	if !g.Wake.IsZero() && !g.Wake.After(now) && !g.ComputerToMove() {
		g.changed(now)
	}
}

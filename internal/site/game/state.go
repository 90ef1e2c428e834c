// Package game is one game on the site as pure logic: seats, commands, offers
// and clocks. It does no input or output, and time is always an argument.
package game

import (
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Opponent says whom a game is played against.
type Opponent string

// The kinds of game.
const (
	Friend   Opponent = "friend"   // two people, each in one seat
	Computer Opponent = "computer" // a person against the engine
	Self     Opponent = "self"     // one user in both seats, at one screen
)

// Status is the stage that a game has reached.
type Status string

// The stages of a game.
const (
	Waiting  Status = "waiting"
	Playing  Status = "playing"
	Finished Status = "finished"
	Aborted  Status = "aborted"
)

// Reasons for an end that the rules of the board do not give.
const (
	ByResignation  xiangqi.Reason = "resignation"
	ByAgreement    xiangqi.Reason = "agreement"
	ByTimeout      xiangqi.Reason = "timeout"
	ByAbandonment  xiangqi.Reason = "abandonment"
	ByAdjudication xiangqi.Reason = "adjudication"
	ByNoShow       xiangqi.Reason = "no-show"  // forfeited before both sides had moved
	ByReport       xiangqi.Reason = "reported" // from a real board, with no moves that show why
	ByAbort        xiangqi.Reason = "aborted"
	ByVoiding      xiangqi.Reason = "voided" // by an organiser
)

// Sides lists both colours in the order of State.Seats.
var Sides = [2]xiangqi.Color{xiangqi.Red, xiangqi.Black}

// Seat is one side's player. The zero value is a free seat.
type Seat struct {
	User         int64
	Name         string // empty for a guest or a stand-in
	Label        string // what a stand-in, or a guest in an event, is called
	Gone         bool   // banned, or the account is closed
	Computer     bool
	Rating       int // 0 when the player has none
	RatingChange int
}

// Taken reports whether somebody sits in the seat.
func (s Seat) Taken() bool { return s.User != 0 || s.Computer }

// BothMembers reports whether both players have accounts, as ratings require.
func BothMembers(seats [2]Seat) bool {
	return seats[xiangqi.Red].Name != "" && seats[xiangqi.Black].Name != ""
}

// State is everything that is stored about a game.
type State struct {
	ID      string
	Number  int64 // order of creation, given by the store
	Version int64 // grows with every change
	Terms
	Seats [2]Seat // by colour
	Moves []xiangqi.Move

	// EventName is read with the game, and is empty if its Event is, or is gone.
	EventName string

	// AwaitsMembers marks a game from a real board that is unrated only because
	// a player has no account.
	AwaitsMembers bool

	Clocks      [2]Clock  // as they stood at TurnStarted
	TurnStarted time.Time // zero in an untimed game; the holiday's end, if one pauses the turn

	Holidays [2]Holiday // by colour
	Warned   bool       // the player to move has been told that time runs low

	// Wake is when the server must next look at the game unasked, or zero for
	// never. It may be early but is never late.
	Wake time.Time

	Trouble EngineTrouble

	Offers  Offers
	Rematch string // the ID of the next game

	Result    xiangqi.Result
	Reason    xiangqi.Reason
	CreatedAt time.Time
	EndedAt   time.Time
}

// Status returns the stage of the game.
func (s *State) Status() Status {
	switch {
	case s.Reason == ByAbort || s.Reason == ByVoiding:
		return Aborted
	case s.Result != xiangqi.Ongoing:
		return Finished
	case !s.Seats[xiangqi.Red].Taken() || !s.Seats[xiangqi.Black].Taken():
		return Waiting
	default:
		return Playing
	}
}

// Over reports whether the game was finished or aborted.
func (s *State) Over() bool { return s.Reason != "" }

// Counts reports whether the game has a result that counts in statistics and
// the library.
func (s *State) Counts() bool { return s.Result != xiangqi.Ongoing && s.Reason != ByNoShow }

// Turn returns the side to move.
func (s *State) Turn() xiangqi.Color { return s.mover(len(s.Moves)) }

// mover returns the side that moves after so many plies.
func (s *State) mover(ply int) xiangqi.Color {
	if ply%2 == 0 {
		return s.Start.Turn()
	}
	return s.Start.Turn().Other()
}

// SideOf returns the user's side. A user in both seats has the side to move.
func (s *State) SideOf(user int64) (side xiangqi.Color, seated bool) {
	for _, side := range [2]xiangqi.Color{s.Turn(), s.Turn().Other()} {
		if user != 0 && s.Seats[side].User == user {
			return side, true
		}
	}
	return 0, false
}

// UserToMove returns the user whom the game waits for, or 0.
func (s *State) UserToMove() int64 {
	if s.Status() != Playing {
		return 0
	}
	return s.Seats[s.Turn()].User
}

// ComputerToMove reports whether the game waits for the engine.
func (s *State) ComputerToMove() bool {
	return s.Status() == Playing && s.Seats[s.Turn()].Computer
}

// PositionAt returns the position after so many of the game's plies.
func (s *State) PositionAt(ply int) (xiangqi.Position, error) {
	position := s.Start
	for _, move := range s.Moves[:ply] {
		next, err := position.Play(move)
		if err != nil {
			return position, err
		}
		position = next
	}
	return position, nil
}

// Replay returns the game on a board of its own, for the engine or a record.
// Only the movement rules are applied, so a stored game stays readable when
// the judging of repetitions is refined.
func (s *State) Replay() (*xiangqi.Game, error) {
	board := xiangqi.NewGame(s.Start, xiangqi.Rules{Set: s.Rules})
	for _, move := range s.Moves {
		if err := board.Replay(move); err != nil {
			return nil, err
		}
	}
	return board, nil
}

package game

// Action is something that a visitor may do in a game.
type Action string

// The actions.
const (
	CanJoin     Action = "join"
	CanMove     Action = "move"
	CanResign   Action = "resign"
	CanAbort    Action = "abort"
	CanDraw     Action = "draw"
	CanTakeback Action = "takeback"
	CanRematch  Action = "rematch"
	CanHint     Action = "hint"
	CanChat     Action = "chat"
)

// Actions lists what the user may do now. User 0 is an unknown visitor.
func (s *State) Actions(user int64) []Action {
	side, seated := s.SideOf(user)
	opponent := s.Seats[side.Other()]
	status := s.Status()
	playing := seated && status == Playing

	actions := make([]Action, 0, 7)
	allow := func(action Action, allowed bool) {
		if allowed {
			actions = append(actions, action)
		}
	}
	allow(CanJoin, !seated && status == Waiting)
	allow(CanMove, playing && side == s.Turn())
	allow(CanResign, playing)
	allow(CanAbort, seated && !s.Over() && s.opening() && s.allowsAbort())
	allow(CanDraw, playing)
	allow(CanTakeback, playing && s.Permissions.Takebacks && s.takebackPlies(side) <= len(s.Moves))
	allow(CanRematch, seated && s.Over() && s.allowsRematch() && opponent.Taken() && !opponent.Gone && s.Rematch == "")
	allow(CanHint, s.MayHint(user) == nil)
	allow(CanChat, s.MayChat(user) == nil)
	return actions
}

// MayHint returns a Refusal unless the user may ask the engine for a move.
func (s *State) MayHint(user int64) error {
	side, err := s.playing(user)
	switch {
	case err != nil:
		return err
	case !s.Permissions.Hints:
		return s.Forbidden()
	case side != s.Turn():
		return ErrNotYourTurn
	default:
		return nil
	}
}

// MayChat returns a Refusal unless the user may read and write the game's chat.
func (s *State) MayChat(user int64) error {
	if _, seated := s.SideOf(user); !seated {
		return ErrNotSeated
	}
	if s.Opponent != Friend {
		return ErrNoChat
	}
	if s.RealBoard {
		return ErrNotAllowed
	}
	return nil
}

package game

// Origin says where a game came from.
type Origin string

// The origins.
const (
	FromLink       Origin = "link" // one user made it, and shared its link if it needs a second
	FromLobby      Origin = "lobby"
	FromTournament Origin = "tournament"
	FromExercise   Origin = "exercise"
)

var origins = []Origin{FromLink, FromLobby, FromTournament, FromExercise}

// NoShow says what it costs to run out of time before one's first move.
type NoShow string

// The costs.
const (
	NoShowAborts   NoShow = "abort"   // the game does not count
	NoShowForfeits NoShow = "forfeit" // the absent player loses
)

// Permissions are what a game allows its players while it lasts.
type Permissions struct {
	Hints     bool
	Takebacks bool
	Abort     bool // until both sides have moved

	// EngineHelp covers the marks on threatened pieces, and taking the game's
	// position to the analysis board, the explorer or another game.
	EngineHelp bool

	Holidays bool // stop a player's clock, if it counts days

	NoShow NoShow
}

// MakeRated makes the game count for ratings, and takes away all help.
func (t *Terms) MakeRated() {
	t.Rated = true
	t.Permissions.Hints, t.Permissions.Takebacks, t.Permissions.EngineHelp = false, false, false
}

func (p Permissions) anyHelp() bool { return p.Hints || p.Takebacks || p.EngineHelp }

// Forbidden returns the refusal of something that the permissions do not allow.
// Only its wording depends on whether the game is rated.
func (t *Terms) Forbidden() Refusal {
	if t.Rated {
		return ErrRated
	}
	return ErrNotAllowed
}

// BarsEngineHelp reports whether engine help with the game is forbidden just now.
func (s *State) BarsEngineHelp() bool { return !s.Permissions.EngineHelp && !s.Over() }

// allowsAbort holds for any game that nobody has joined, or its maker could
// never be rid of it.
func (s *State) allowsAbort() bool { return s.Permissions.Abort || s.Status() == Waiting }

// allowsRematch holds where the players arranged the game themselves, to be
// played on the site. A rematch has the same terms, origin included.
func (t *Terms) allowsRematch() bool {
	return (t.Origin == FromLink || t.Origin == FromLobby) && !t.RealBoard
}

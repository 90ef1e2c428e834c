package game

// Refusal is the reason why a command was not carried out. Its value is the
// code of the API's problem document.
type Refusal string

// The refusals.
const (
	ErrBadTerms        Refusal = "bad-terms"
	ErrBadClock        Refusal = "bad-clock"
	ErrPositionOver    Refusal = "position-over"
	ErrNotSeated       Refusal = "not-seated"
	ErrSeatTaken       Refusal = "seat-taken"
	ErrOwnGame         Refusal = "own-game"
	ErrWaiting         Refusal = "waiting"
	ErrOver            Refusal = "game-over"
	ErrNotOver         Refusal = "not-over"
	ErrNotYourTurn     Refusal = "not-your-turn"
	ErrStalePly        Refusal = "stale-ply"
	ErrTooLateToAbort  Refusal = "too-late-to-abort"
	ErrNoMoveToUndo    Refusal = "nothing-to-take-back"
	ErrRated           Refusal = "rated-game"
	ErrNotAllowed      Refusal = "not-allowed"
	ErrOpponentPresent Refusal = "opponent-present"
	ErrOpponentGone    Refusal = "opponent-gone"
	ErrBlocked         Refusal = "blocked"
	ErrDrawDeclined    Refusal = "draw-declined"
	ErrNoChat          Refusal = "no-chat"
	ErrNotTurnBased    Refusal = "not-turn-based"
	ErrYourTurn        Refusal = "your-turn"

	ErrMovesFixed        Refusal = "moves-fixed"
	ErrContradictsResult Refusal = "contradicts-result"
)

func (r Refusal) Error() string { return "refused: " + string(r) }

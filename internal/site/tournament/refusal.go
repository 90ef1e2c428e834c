package tournament

// Refusal is the reason why a request was not carried out. Its value is the code
// of the API's problem document.
type Refusal string

// The refusals.
const (
	ErrNotInCharge  Refusal = "not-in-charge"
	ErrWrongFormat  Refusal = "wrong-format"   // the event's format has no such thing
	ErrNotRunning   Refusal = "not-running"    // the event or the round has not started
	ErrFinished     Refusal = "event-finished" // results can still be corrected
	ErrSettingFixed Refusal = "setting-fixed"  // it cannot change once games are paired
	ErrHasBoards    Refusal = "has-boards"     // an event or entrant with boards cannot be deleted
	ErrTooMany      Refusal = "too-many"       // arbiters, or pairs to avoid

	ErrEntryClosed    Refusal = "entry-closed"
	ErrFull           Refusal = "event-full"
	ErrBadName        Refusal = "bad-entrant-name"
	ErrBadRating      Refusal = "bad-entrant-rating"
	ErrNameTaken      Refusal = "entrant-name-taken"
	ErrRemoved        Refusal = "withdrawn-by-arbiter"
	ErrHasAccount     Refusal = "entrant-has-account"
	ErrAlreadyEntered Refusal = "already-entered"
	ErrNeedsAccount   Refusal = "needs-account" // to play on the site, or to be an arbiter
	ErrNotPlaying     Refusal = "not-playing"   // withdrawn, not checked in or not entered

	ErrWrongRound      Refusal = "wrong-round"
	ErrRoundUnfinished Refusal = "round-unfinished"
	ErrTooFew          Refusal = "too-few-players"
	ErrNoPairing       Refusal = "no-pairing"
	ErrHasResults      Refusal = "has-results" // the change would discard a result
	ErrSamePlayer      Refusal = "same-player"
	ErrFixedPairing    Refusal = "fixed-pairing" // a round robin's opponents
	ErrBusy            Refusal = "player-busy"

	ErrBadResult   Refusal = "bad-result"
	ErrNotYours    Refusal = "not-your-board"
	ErrOnlineBoard Refusal = "online-board" // its game gives the result
	ErrOutOfReach  Refusal = "out-of-reach" // too many steps away on a ladder
	ErrTooSoon     Refusal = "rematch-too-soon"
	ErrBlocked     Refusal = "blocked" // one of the two has blocked the other
)

// Refusals lists every refusal.
func Refusals() []Refusal {
	return []Refusal{
		ErrNotInCharge, ErrWrongFormat, ErrNotRunning, ErrFinished, ErrSettingFixed, ErrHasBoards, ErrTooMany,
		ErrEntryClosed, ErrFull, ErrBadName, ErrBadRating, ErrNameTaken, ErrRemoved, ErrHasAccount,
		ErrAlreadyEntered, ErrNeedsAccount, ErrNotPlaying,
		ErrWrongRound, ErrRoundUnfinished, ErrTooFew, ErrNoPairing, ErrHasResults, ErrSamePlayer,
		ErrFixedPairing, ErrBusy,
		ErrBadResult, ErrNotYours, ErrOnlineBoard, ErrOutOfReach, ErrTooSoon, ErrBlocked,
	}
}

func (r Refusal) Error() string { return "refused: " + string(r) }

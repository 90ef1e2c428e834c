package notify

// Kind names a sort of event. It is stored and sent to clients, so it never
// changes after a release.
type Kind string

// The kinds of event. The first word says what the subject is the ID of.
const (
	GameStarted Kind = "game-started"
	GameTurn    Kind = "game-turn"
	GameTimeLow Kind = "game-time-low"
	GameHoliday Kind = "game-holiday" // a player's has begun, changed or ended
	GameChat    Kind = "game-chat"
	GameEnded   Kind = "game-ended"

	GameDrawOffer      Kind = "game-draw-offer"
	GameTakebackOffer  Kind = "game-takeback-offer"
	GameRematchOffer   Kind = "game-rematch-offer"
	GameOfferDeclined  Kind = "game-offer-declined"
	GameOfferWithdrawn Kind = "game-offer-withdrawn"

	ChallengeMade      Kind = "challenge-made"
	ChallengeAccepted  Kind = "challenge-accepted"
	ChallengeDeclined  Kind = "challenge-declined"
	ChallengeWithdrawn Kind = "challenge-withdrawn"
	ChallengeLapsed    Kind = "challenge-lapsed"
	SeekLapsed         Kind = "seek-lapsed" // an offer to anyone

	ReviewEnded Kind = "review-ended"

	TournamentRound Kind = "tournament-round" // a round has started
	TournamentBoard Kind = "tournament-board" // the user's board has come, gone or got a report

	AccountRenamed      Kind = "account-renamed"       // by an organiser
	AccountEmailRemoved Kind = "account-email-removed" // with an organiser's new password

	HomeworkStarted Kind = "homework-started"
	HomeworkChanged Kind = "homework-changed" // it was set for later, got other dates, lost an exercise or is gone
	ClassLeft       Kind = "class-left"       // by one of the coach's pupils
	ClassEnded      Kind = "class-ended"      // for a pupil, who was removed or whose class is gone

	InboxChanged Kind = "inbox-changed" // notices were read or taken back; it has no subject
)

// Kinds lists every kind of event.
func Kinds() []Kind {
	return []Kind{
		GameStarted, GameTurn, GameTimeLow, GameHoliday, GameChat, GameEnded,
		GameDrawOffer, GameTakebackOffer, GameRematchOffer, GameOfferDeclined, GameOfferWithdrawn,
		ChallengeMade, ChallengeAccepted, ChallengeDeclined, ChallengeWithdrawn, ChallengeLapsed, SeekLapsed,
		ReviewEnded,
		TournamentRound, TournamentBoard,
		AccountRenamed, AccountEmailRemoved,
		HomeworkStarted, HomeworkChanged, ClassLeft, ClassEnded,
		InboxChanged,
	}
}

// outdates lists the notices on its own subject that an event of this kind makes untrue.
func (k Kind) outdates() []Kind {
	switch k {
	case GameTurn:
		return []Kind{GameStarted, GameTurn, GameTimeLow, GameHoliday, GameOfferDeclined}
	case GameEnded:
		return []Kind{GameStarted, GameTurn, GameTimeLow, GameHoliday, GameOfferDeclined, GameDrawOffer, GameTakebackOffer}
	case ChallengeAccepted, ChallengeDeclined, ChallengeWithdrawn, ChallengeLapsed:
		return []Kind{ChallengeMade}
	case TournamentRound, TournamentBoard:
		return []Kind{TournamentRound, TournamentBoard}
	default:
		return nil
	}
}

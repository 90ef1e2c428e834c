// Package notify keeps each user's events, and hands them to whoever listens.
//
// An event is a row, which Add writes in the transaction that causes it. It says
// only what has changed, so a reader fetches the rest under its own permissions.
package notify

import (
	"context"
	"strconv"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// maxMerged is how many of a guest's newest events go to the member. It keeps
// the transaction of a sign-in brief.
const maxMerged = 200

// Kind names a sort of event. It is stored and sent to clients, so it never
// changes after a release.
type Kind string

// The kinds of event. The first word says what the subject is the ID of.
const (
	GameStarted Kind = "game-started"
	GameTurn    Kind = "game-turn"
	GameEnded   Kind = "game-ended"

	ChallengeMade      Kind = "challenge-made"
	ChallengeAccepted  Kind = "challenge-accepted"
	ChallengeDeclined  Kind = "challenge-declined"
	ChallengeWithdrawn Kind = "challenge-withdrawn"
	ChallengeLapsed    Kind = "challenge-lapsed"

	ReviewEnded Kind = "review-ended"

	TournamentRound Kind = "tournament-round" // a round has started
	TournamentBoard Kind = "tournament-board" // the user's board has come, gone or got a report
)

// Kinds lists every kind of event.
func Kinds() []Kind {
	return []Kind{
		GameStarted, GameTurn, GameEnded,
		ChallengeMade, ChallengeAccepted, ChallengeDeclined, ChallengeWithdrawn, ChallengeLapsed,
		ReviewEnded,
		TournamentRound, TournamentBoard,
	}
}

// Event is something that has happened to a user.
type Event struct {
	Kind    Kind
	Subject string
	At      time.Time
}

// Topic is announced when the user has new events.
func Topic(user int64) string { return "events:" + strconv.FormatInt(user, 10) }

// Add gives each of the users an event if the transaction commits.
//
// A user's counter stays locked from the taking of a number until the commit, so
// numbers appear in order and without gaps, which those of a sequence do not.
// Counters are locked last and by user, so that they cannot cause a deadlock.
func Add(ctx context.Context, tx *store.Tx, event Event, users ...int64) {
	for _, user := range users {
		tx.BeforeCommit(user, func() error { return insert(ctx, tx, user, event) })
		tx.Announce(Topic(user))
	}
}

func insert(ctx context.Context, tx *store.Tx, user int64, event Event) error {
	var number int64
	err := tx.QueryRow(ctx, `INSERT INTO event_counters (user_id, latest) VALUES (?, 1)
		ON CONFLICT (user_id) DO UPDATE SET latest = event_counters.latest + 1 RETURNING latest`, user).Scan(&number)
	if err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `INSERT INTO events (user_id, number, kind, subject, happened_at) VALUES (?, ?, ?, ?, ?)`,
		user, number, string(event.Kind), event.Subject, store.Millis(event.At))
	return err
}

// MergeUser is the hook for a guest who signs in. The guest's events follow
// those that the member has already.
func MergeUser(ctx context.Context, tx *store.Tx, guest, member int64) error {
	entries, err := store.All(ctx, tx, scanEntry, selectEntries+`
		AND number > (SELECT latest FROM event_counters WHERE user_id = ?) - ? ORDER BY number`, guest, guest, maxMerged)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		Add(ctx, tx, entry.Event, member)
	}
	return EraseUser(ctx, tx, guest)
}

// EraseUser is the hook for a user who closes their account. It also takes the
// events that earlier hooks have added.
func EraseUser(ctx context.Context, tx *store.Tx, user int64) error {
	tx.BeforeCommit(user, func() error {
		if _, err := tx.Exec(ctx, `DELETE FROM event_counters WHERE user_id = ?`, user); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `DELETE FROM events WHERE user_id = ?`, user)
		return err
	})
	return nil
}

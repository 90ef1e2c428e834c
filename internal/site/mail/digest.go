package mail

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/mail/relay"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// digestJob sends a digest, when one is due, to the member whose ID is its subject. A
// member has one such job however many notices come, so only one node can be at it.
const digestJob jobs.Kind = "mail-digest"

const (
	// A digest is due when a notice has lain unread for awayAfter, with no visit meanwhile.
	awayAfter = time.Hour

	// urgentAfter is enough of an absence when a game's time is running out. A job
	// that waits looks again this often, in case that has happened.
	urgentAfter = 10 * time.Minute

	// digestPatience is how long a digest is tried.
	digestPatience = 24 * time.Hour
)

// subscriber is a member who gets digests.
type subscriber struct {
	user           int64
	name           string
	address        string
	language       string
	unsubscribeKey string
	visitedAt      time.Time
	digestedAt     time.Time
}

func findSubscriber(ctx context.Context, from store.Querier, user int64) (m subscriber, err error) {
	err = from.QueryRow(ctx, `SELECT u.id, u.name, e.address, e.language, e.unsubscribe_key, e.visited_at, e.digested_at
		FROM email_addresses e JOIN users u ON u.id = e.user_id WHERE e.user_id = ? AND e.digests AND NOT u.banned`, user).
		Scan(&m.user, &m.name, &m.address, &m.language, &m.unsubscribeKey, store.Time(&m.visitedAt), store.Time(&m.digestedAt))
	return m, err
}

// QueueDigest is the hook for a new notice.
func (s *Service) QueueDigest(ctx context.Context, tx *store.Tx, notice store.NewNotice) error {
	if !s.IsOn() {
		return nil
	}
	_, err := findSubscriber(ctx, tx, notice.User)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	return addDigestJob(ctx, tx, notice.User)
}

func addDigestJob(ctx context.Context, tx *store.Tx, user int64) error {
	return jobs.Add(ctx, tx, digestJob, strconv.FormatInt(user, 10))
}

// digestDue returns when the unread notices call for a digest, if they do.
//
// An absence has one digest. The exception is a game whose turn the digest did not
// mention, and that is now about to be lost on time.
func (m subscriber) digestDue(unread []notify.Notice) (due time.Time, wanted bool) {
	hadDigest := m.digestedAt.After(m.visitedAt)
	isFresh := func(n notify.Notice) bool { return n.At.After(m.digestedAt) }
	mentioned := map[string]bool{}
	for _, notice := range unread {
		if hadDigest && bringsTurn(notice) && !isFresh(notice) {
			mentioned[notice.Subject] = true
		}
	}
	for _, notice := range unread {
		var at time.Time
		switch {
		case !isFresh(notice):
			continue
		case notice.Kind == notify.GameTimeLow && !mentioned[notice.Subject]:
			at = later(notice.At, m.visitedAt.Add(urgentAfter))
		case hadDigest, notice.Kind == notify.SeekLapsed: // an offer lapses whenever its maker leaves
			continue
		default:
			at = later(notice.At, m.visitedAt).Add(awayAfter)
		}
		if !wanted || at.Before(due) {
			due, wanted = at, true
		}
	}
	return due, wanted
}

func bringsTurn(n notify.Notice) bool {
	return n.Kind == notify.GameTurn || n.Kind == notify.GameStarted
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (s *Service) sendDigest(ctx context.Context, lease *jobs.Lease) error {
	user, err := strconv.ParseInt(lease.Subject, 10, 64)
	if err != nil {
		return err
	}
	now := s.Now()
	member, err := findSubscriber(ctx, s.DB, user)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	unread, err := notify.Unread(ctx, s.DB, user)
	if err != nil {
		return err
	}
	due, wanted := member.digestDue(unread)
	if !wanted {
		return nil
	}
	if now.Before(due) {
		return jobs.Later{Wait: min(due.Sub(now), urgentAfter)}
	}
	waiting, err := store.WaitingGames(ctx, s.DB, user)
	if err != nil {
		return err
	}
	switch err := s.Server.Send(ctx, s.digestMessage(member, unread, waiting)); {
	case err == nil:
	case ctx.Err() != nil:
		return err
	case errors.Is(err, relay.ErrRefused):
		s.logLoss(user, err)
	case now.Sub(due) < digestPatience:
		return s.retry(user, due, err)
	default:
		s.logLoss(user, err)
		return nil // and the next notice brings another attempt
	}
	// This is written even at a shutdown, or the next node would send the digest again.
	_, err = s.DB.Exec(context.WithoutCancel(ctx), `UPDATE email_addresses SET digested_at = ? WHERE user_id = ?`, store.Millis(now), user)
	return err
}

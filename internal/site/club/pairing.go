package club

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating/glicko"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// MaxOpenSeeks is how many seeks and challenges a user may have open.
	MaxOpenSeeks = 10

	// pairingLock lets one seek change at a time on all nodes together, so two
	// people who seek at the same moment always find each other.
	pairingLock = "pairing"

	seekIDLength = 12
)

// Reasons for refusing a seek or an answer to one.
var (
	ErrSeekGone     = errors.New("the offer is no longer open")
	ErrNotYourSeek  = errors.New("the offer is not yours to answer")
	ErrOwnSeek      = errors.New("nobody can play themselves")
	ErrTooManySeeks = fmt.Errorf("at most %d offers can be open", MaxOpenSeeks)
)

// Seek offers a game to anyone, or challenges the member with that name. If a
// fitting offer is already open the game starts at once, and that offer is
// returned, matched. Making the same offer twice is harmless.
func (c *Club) Seek(ctx context.Context, user *store.User, proposal Proposal, opponent string) (_ Seek, err error) {
	if proposal.StartFEN, err = tidyStart(proposal.StartFEN); err != nil {
		return Seek{}, err
	}
	proposal.OwnerGives = proposal.OwnerGives && proposal.Handicap != ""
	proposal.OrUnrated = proposal.OrUnrated && proposal.Rated
	proposal = proposal.takenBy(user)
	if err := proposal.validate(); err != nil {
		return Seek{}, err
	}
	wish := Seek{Proposal: proposal, Owner: user.ID, Status: SeekOpen}
	if opponent != "" {
		target, err := c.Member(ctx, opponent)
		switch {
		case err != nil:
			return Seek{}, err
		case target.ID == user.ID:
			return Seek{}, ErrOwnSeek
		case target.Banned:
			return Seek{}, game.ErrOpponentGone
		case proposal.Range != RatingRange{}:
			return Seek{}, ErrRangeChallenge
		}
		wish.Target = target.ID
	}

	return c.changeSeeks(ctx, func(tx *store.Tx) (Seek, error) {
		if err := requireEligible(ctx, tx, user.ID, proposal); err != nil {
			return Seek{}, err
		}
		if wish.Target != 0 {
			if err := requireNoBlock(ctx, tx, user.ID, wish.Target); err != nil {
				return Seek{}, err
			}
		}
		partners, err := c.findPartner(ctx, tx, wish)
		if err != nil {
			return Seek{}, err
		}
		if len(partners) > 0 {
			partner := partners[0]
			partner.Rated = partner.Rated && proposal.Rated
			return c.startGame(ctx, tx, partner, user.ID, proposal.Side)
		}
		return c.postSeek(ctx, tx, wish)
	})
}

func (c *Club) changeSeeks(ctx context.Context, change func(*store.Tx) (Seek, error)) (seek Seek, err error) {
	err = c.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, pairingLock); err != nil {
			return err
		}
		seek, err = change(tx)
		return err
	})
	return seek, err
}

// requireEligible reads the user again, under the lock that a ban also takes.
func requireEligible(ctx context.Context, tx *store.Tx, id int64, proposal Proposal) error {
	user, err := store.FindUser(ctx, tx, id)
	switch {
	case err != nil:
		return err
	case user.Banned:
		return ErrBanned
	case proposal.Rated:
		return requireMember(user)
	}
	return nil
}

// findPartner returns at most one open seek for the same game from the other
// side: if possible one that agrees on rating the game, then the one nearest in
// rating, and among those the oldest. Each player must be in the other's range, and
// neither may have blocked the other.
func (c *Club) findPartner(ctx context.Context, tx *store.Tx, wish Seek) ([]Seek, error) {
	own, err := rating.Value(ctx, tx, wish.Owner, wish.Time.Speed())
	if err != nil {
		return nil, err
	}
	people, args := `s.target_id = 0 AND s.owner_id <> ?`, []any{wish.Owner}
	if wish.Target != 0 {
		people, args = `s.target_id = ? AND s.owner_id = ?`, []any{wish.Owner, wish.Target}
	}
	shown, start := int(math.Round(own)), glicko.Start().Value
	lowest, highest := wish.Range.unrounded()
	people += ` AND s.owner_id NOT IN (` + selectAvoided + `)
		AND (s.min_rating = 0 OR s.min_rating <= ?) AND (s.max_rating = 0 OR s.max_rating >= ?)
		AND COALESCE(r.rating, ?) >= ? AND COALESCE(r.rating, ?) < ?`
	args = append(args, wish.Owner, wish.Owner, shown, shown, start, lowest, start, highest)

	args = append(args, wish.Rated, wish.OrUnrated, string(wish.Rules), wish.Time.Initial.Milliseconds(),
		wish.Time.Increment.Milliseconds(), wish.Time.MoveLimit.Milliseconds(), wish.Time.Days,
		wish.StartFEN, string(wish.Handicap), wish.OwnerGives, anySide, wish.Side, wish.Rated, start, own)
	return c.findSeeks(ctx, tx, people+` AND s.status = 'open' AND (s.rated = ? OR s.or_unrated OR ?)
		AND s.rules = ? AND s.clock_initial = ? AND s.clock_increment = ? AND s.clock_move_limit = ? AND s.clock_days = ?
		AND s.start_fen = ? AND s.handicap = ? AND (s.handicap = '' OR s.owner_gives <> ?) AND (s.side = ? OR s.side <> ?)
		ORDER BY s.rated <> ?, ABS(COALESCE(r.rating, ?) - ?), s.created_at, s.id LIMIT 1`, args...)
}

func (c *Club) postSeek(ctx context.Context, tx *store.Tx, seek Seek) (Seek, error) {
	open, err := c.findSeeks(ctx, tx, `s.owner_id = ? AND s.status = 'open'`, seek.Owner)
	if err != nil {
		return Seek{}, err
	}
	for _, earlier := range open {
		if earlier.offersSameAs(seek) {
			return earlier, nil
		}
	}
	if len(open) >= MaxOpenSeeks {
		return Seek{}, ErrTooManySeeks
	}

	seek.ID = strings.ToLower(rand.Text()[:seekIDLength])
	seek.CreatedAt = c.games.Now()
	seek.ExpiresAt = seek.CreatedAt.Add(seekLifetime)
	if seek.needsPresence() {
		seek.ExpiresAt = seek.CreatedAt.Add(seekLease)
	}
	if err := c.insertSeek(ctx, tx, seek); err != nil {
		return Seek{}, err
	}
	return c.findSeek(ctx, tx, seek.ID)
}

// Accept starts the game that a seek offers. Of all who accept at once, one
// gets it; accepting again returns the same game.
func (c *Club) Accept(ctx context.Context, user *store.User, id string) (Seek, error) {
	return c.changeSeeks(ctx, func(tx *store.Tx) (Seek, error) {
		seek, err := c.findSeek(ctx, tx, id)
		switch {
		case err != nil:
			return Seek{}, err
		case seek.Owner == user.ID:
			return Seek{}, ErrOwnSeek
		case seek.Target != 0 && seek.Target != user.ID:
			return Seek{}, ErrNotYourSeek
		case seek.taker == user.ID:
			return seek, nil
		case seek.Status != SeekOpen:
			return Seek{}, ErrSeekGone
		}
		seek.Proposal = seek.takenBy(user)
		if err := requireEligible(ctx, tx, user.ID, seek.Proposal); err != nil {
			return Seek{}, err
		}
		if err := requireInRange(ctx, tx, user.ID, seek.Proposal); err != nil {
			return Seek{}, err
		}
		return c.startGame(ctx, tx, seek, user.ID, anySide)
	})
}

func (c *Club) startGame(ctx context.Context, tx *store.Tx, seek Seek, taker int64, takerWish string) (Seek, error) {
	side := seek.ownerSide(takerWish)
	terms, err := seek.terms(side)
	if err != nil {
		return Seek{}, err
	}
	var users [2]int64
	users[side], users[side.Other()] = seek.Owner, taker
	if seek.Game, err = c.games.Pair(ctx, tx, terms, users[xiangqi.Red], users[xiangqi.Black]); err != nil {
		return Seek{}, err
	}
	seek.Status, seek.taker = SeekMatched, taker
	if err := c.storeAnswer(ctx, tx, &seek); err != nil {
		return Seek{}, err
	}
	if !seek.needsPresence() {
		return seek, nil
	}
	// Nobody can sit down to two games at once.
	return seek, c.deleteSeeks(ctx, tx, notify.ChallengeWithdrawn, `owner_id IN (?, ?) AND `+openAndPresent, seek.Owner, taker)
}

func (c *Club) storeAnswer(ctx context.Context, tx *store.Tx, seek *Seek) error {
	if seek.Status == SeekMatched || seek.needsPresence() {
		seek.ExpiresAt = c.games.Now().Add(answerLifetime)
	}
	kind := notify.ChallengeDeclined
	if seek.Status == SeekMatched {
		kind = notify.ChallengeAccepted
	}
	c.announceSeek(ctx, tx, *seek, kind)
	_, err := tx.Exec(ctx, `UPDATE seeks SET status = ?, rated = ?, taker_id = ?, game_id = ?, expires_at = ? WHERE id = ?`,
		string(seek.Status), seek.Rated, seek.taker, seek.Game, store.Millis(seek.ExpiresAt), seek.ID)
	return err
}

// Decline turns down a challenge to the user.
func (c *Club) Decline(ctx context.Context, user *store.User, id string) (Seek, error) {
	return c.changeSeeks(ctx, func(tx *store.Tx) (Seek, error) {
		seek, err := c.findSeek(ctx, tx, id)
		switch {
		case err != nil:
			return Seek{}, err
		case seek.Target != user.ID:
			return Seek{}, ErrNotYourSeek
		case seek.Status == SeekMatched:
			return Seek{}, ErrSeekGone
		case seek.Status == SeekDeclined:
			return seek, nil
		}
		seek.Status = SeekDeclined
		err = c.storeAnswer(ctx, tx, &seek)
		return seek, err
	})
}

// Cancel removes one of the user's own seeks, unless it has become a game.
func (c *Club) Cancel(ctx context.Context, user *store.User, id string) error {
	_, err := c.changeSeeks(ctx, func(tx *store.Tx) (Seek, error) {
		seek, err := c.findSeek(ctx, tx, id)
		switch {
		case err != nil:
			return Seek{}, err
		case seek.Owner != user.ID:
			return Seek{}, ErrNotYourSeek
		case seek.Status == SeekMatched:
			return Seek{}, ErrSeekGone
		}
		return seek, c.deleteSeeks(ctx, tx, notify.ChallengeWithdrawn, `id = ?`, id)
	})
	return err
}

// DropSeeks removes all seeks by and for a user who is leaving.
func (c *Club) DropSeeks(ctx context.Context, tx *store.Tx, user int64) error {
	if err := tx.Lock(ctx, pairingLock); err != nil {
		return err
	}
	return c.deleteSeeks(ctx, tx, notify.ChallengeWithdrawn, `owner_id = ? OR target_id = ?`, user, user)
}

// RequirePlayers is the hook for a game that starts. It refuses one with a player
// who has just been banned or closed their account.
func RequirePlayers(ctx context.Context, tx *store.Tx, state *game.State) error {
	if state.Opponent != game.Friend {
		return nil
	}
	for _, seat := range state.Seats {
		user, err := store.FindUser(ctx, tx, seat.User)
		if err != nil {
			return err
		}
		if user.Banned || user.Departed {
			return game.ErrOpponentGone
		}
	}
	return nil
}

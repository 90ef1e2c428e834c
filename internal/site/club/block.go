package club

import (
	"context"
	"errors"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// selectAvoided takes a user twice. It finds those whom they block, and who block them.
	selectAvoided = `SELECT other_id FROM blocks WHERE user_id = ? UNION ALL SELECT user_id FROM blocks WHERE other_id = ?`

	// gamesBetween takes two users, and then the same two the other way round.
	gamesBetween = ` FROM games WHERE ((red_id = ? AND black_id = ?) OR (red_id = ? AND black_id = ?))`

	// maxOpenChats is how many of two members' latest games hear of a block at once.
	// The page of an older one finds out when somebody writes there.
	maxOpenChats = 50
)

// Block keeps the named member and the user apart: neither can challenge, be paired
// with, follow or write to the other. Their games under way go on.
func (c *Club) Block(ctx context.Context, user *store.User, name string) error {
	other, err := c.changeRelation(ctx, user, name, func(tx *store.Tx, other int64) error {
		if err := blocks.requireRoom(ctx, tx, user.ID, other); err != nil {
			return err
		}
		for _, pair := range [][2]int64{{user.ID, other}, {other, user.ID}} {
			if err := unfollow(ctx, tx, pair[0], pair[1]); err != nil {
				return err
			}
			err := c.deleteSeeks(ctx, tx, notify.ChallengeWithdrawn,
				`owner_id = ? AND target_id = ? AND status = 'open'`, pair[0], pair[1])
			if err != nil {
				return err
			}
		}
		if err := c.retractChat(ctx, tx, user.ID, other); err != nil {
			return err
		}
		return setBlock(ctx, tx, user.ID, other, true)
	})
	if err != nil {
		return err
	}
	return c.dropRematchOffers(ctx, user.ID, other)
}

// Unblock ends the user's own block of the named member.
func (c *Club) Unblock(ctx context.Context, user *store.User, name string) error {
	_, err := c.changeRelation(ctx, user, name, func(tx *store.Tx, other int64) error {
		return setBlock(ctx, tx, user.ID, other, false)
	})
	return err
}

// setBlock also wakes the two members' lobbies and chats.
func setBlock(ctx context.Context, tx *store.Tx, user, other int64, blocked bool) error {
	games, err := store.All(ctx, tx, store.Column[string], `SELECT id`+gamesBetween+` ORDER BY reason <> '', number DESC LIMIT ?`,
		user, other, other, user, maxOpenChats)
	if err != nil {
		return err
	}
	for _, id := range games {
		tx.Announce(store.ChatTopic(id))
	}
	tx.Announce(SeeksTopic(user))
	tx.Announce(SeeksTopic(other))
	return tx.SetBlock(ctx, user, other, blocked)
}

// retractChat takes back the notices of messages that the reader will no longer be shown.
func (c *Club) retractChat(ctx context.Context, tx *store.Tx, reader, writer int64) error {
	notices, err := notify.Unread(ctx, tx, reader)
	for _, notice := range notices {
		if err == nil && notice.Kind == notify.GameChat && notice.Other == writer {
			err = notify.Retract(ctx, tx, notice.Subject, []notify.Kind{notify.GameChat}, c.games.Now(), reader)
		}
	}
	return err
}

// dropRematchOffers only tidies up. An offer that a crash leaves cannot be accepted.
func (c *Club) dropRematchOffers(ctx context.Context, user, other int64) error {
	games, err := store.All(ctx, c.db, store.Column[string], `SELECT id`+gamesBetween+` AND rematch_offer IN ('red', 'black')`,
		user, other, other, user)
	for _, id := range games {
		_, failure := c.games.Rematch(ctx, id, user, true)
		err = errors.Join(err, failure)
	}
	return err
}

// Avoided returns the members whom a user has blocked, and those who have blocked the user.
func (c *Club) Avoided(ctx context.Context, user int64) (map[int64]bool, error) {
	ids, err := store.All(ctx, c.db, store.Column[int64], selectAvoided, user, user)
	avoided := make(map[int64]bool, len(ids))
	for _, id := range ids {
		avoided[id] = true
	}
	return avoided, err
}

// RefuseBlocked is the hook for a game that starts, from an offer, a link or a rematch.
// An event decides for itself who meets.
func RefuseBlocked(ctx context.Context, tx *store.Tx, state *game.State) error {
	if state.Opponent != game.Friend || state.Event != "" || !game.BothMembers(state.Seats) {
		return nil
	}
	return requireNoBlock(ctx, tx, state.Seats[xiangqi.Red].User, state.Seats[xiangqi.Black].User)
}

package club

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// How many members one member may follow, and block.
const (
	MaxFollowed = 500
	MaxBlocked  = 500
)

// Reasons for refusing to follow or block.
var (
	ErrOneself         = errors.New("nobody can follow or block themselves")
	ErrTooManyFollowed = fmt.Errorf("at most %d members can be followed", MaxFollowed)
	ErrTooManyBlocked  = fmt.Errorf("at most %d members can be blocked", MaxBlocked)
)

// A roster is a table in which each member lists others.
type roster struct {
	table   string
	limit   int
	tooMany error
}

var (
	follows = roster{"follows", MaxFollowed, ErrTooManyFollowed}
	blocks  = roster{"blocks", MaxBlocked, ErrTooManyBlocked}
)

func (r roster) members(ctx context.Context, from store.Querier, user int64) ([]Member, error) {
	return store.All(ctx, from, scanMember, selectMembers+`JOIN `+r.table+` r ON r.other_id = u.id
		WHERE r.user_id = ? ORDER BY a.name_key`, user)
}

// requireRoom does not count the newcomer, so adding somebody twice is harmless.
func (r roster) requireRoom(ctx context.Context, tx *store.Tx, user, newcomer int64) error {
	var others int
	err := tx.QueryRow(ctx, `SELECT count(*) FROM `+r.table+` WHERE user_id = ? AND other_id <> ?`, user, newcomer).Scan(&others)
	if err == nil && others >= r.limit {
		return r.tooMany
	}
	return err
}

// PeopleTopic is announced when the members whom a user follows or blocks change.
func PeopleTopic(user int64) string { return "people:" + strconv.FormatInt(user, 10) }

// Followed lists the members whom a user follows, by name.
func (c *Club) Followed(ctx context.Context, user int64) ([]Member, error) {
	return follows.members(ctx, c.db, user)
}

// Blocked lists the members whom a user has blocked, by name.
func (c *Club) Blocked(ctx context.Context, user int64) ([]Member, error) {
	return blocks.members(ctx, c.db, user)
}

// Relation is what one member has made of another.
type Relation struct {
	Following, Blocking bool
}

// RelationTo returns what the user has made of another member.
func (c *Club) RelationTo(ctx context.Context, user, other int64) (r Relation, err error) {
	err = c.db.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM follows WHERE user_id = ? AND other_id = ?),
		EXISTS (SELECT 1 FROM blocks WHERE user_id = ? AND other_id = ?)`, user, other, user, other).
		Scan(&r.Following, &r.Blocking)
	return r, err
}

// changeRelation runs a change between the user and the named member, whose ID it returns.
func (c *Club) changeRelation(ctx context.Context, user *store.User, name string, change func(tx *store.Tx, other int64) error) (int64, error) {
	if err := requireMember(user); err != nil {
		return 0, err
	}
	other, err := c.Member(ctx, name)
	if err != nil {
		return 0, err
	}
	if other.ID == user.ID {
		return 0, ErrOneself
	}
	return other.ID, c.db.Write(ctx, func(tx *store.Tx) error {
		// Under this lock no offer slips past a block, and neither account can be closed.
		if err := tx.Lock(ctx, pairingLock); err != nil {
			return err
		}
		for _, id := range []int64{user.ID, other.ID} {
			if current, err := store.FindUser(ctx, tx, id); err != nil || current.Departed {
				return cmp.Or(err, ErrNoPlayer)
			}
		}
		tx.Announce(PeopleTopic(user.ID))
		return change(tx, other.ID)
	})
}

// Follow adds the named member to those whom the user follows.
func (c *Club) Follow(ctx context.Context, user *store.User, name string) error {
	_, err := c.changeRelation(ctx, user, name, func(tx *store.Tx, other int64) error {
		if err := requireNoBlock(ctx, tx, user.ID, other); err != nil {
			return err
		}
		if err := follows.requireRoom(ctx, tx, user.ID, other); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `INSERT INTO follows (user_id, other_id) VALUES (?, ?) ON CONFLICT DO NOTHING`, user.ID, other)
		return err
	})
	return err
}

// Unfollow undoes Follow.
func (c *Club) Unfollow(ctx context.Context, user *store.User, name string) error {
	_, err := c.changeRelation(ctx, user, name, func(tx *store.Tx, other int64) error {
		return unfollow(ctx, tx, user.ID, other)
	})
	return err
}

func unfollow(ctx context.Context, tx *store.Tx, user, other int64) error {
	tx.Announce(PeopleTopic(user))
	_, err := tx.Exec(ctx, `DELETE FROM follows WHERE user_id = ? AND other_id = ?`, user, other)
	return err
}

func requireNoBlock(ctx context.Context, from store.Querier, one, other int64) error {
	blocked, err := store.Blocked(ctx, from, one, other)
	if blocked {
		return game.ErrBlocked
	}
	return err
}

// ForgetPeople is the hook for a member who closes their account. It takes them out of
// everybody's lists, and must follow DropSeeks, which takes the lists' lock.
func ForgetPeople(ctx context.Context, tx *store.Tx, user int64) error {
	for _, r := range []roster{follows, blocks} {
		if _, err := tx.Exec(ctx, `DELETE FROM `+r.table+` WHERE user_id = ? OR other_id = ?`, user, user); err != nil {
			return err
		}
	}
	return nil
}

package library

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library/fold"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// A namedUser is a member, or the stand-in of an entrant who has no account.
type namedUser struct {
	id           int64
	name, folded string
	standIn      bool
}

// A userList is the users' names as they were last read. Nobody may change it.
type userList struct {
	users  []namedUser
	joined string // all their IDs and names in one text
}

const selectNamedUsers = `SELECT id, name, FALSE AS stand_in FROM users WHERE name <> ''
	UNION ALL SELECT id, label, TRUE FROM users WHERE stand_in AND label <> ''`

// namedUsers returns today's names. Comparing them as one text with those of last
// time costs far less than reading and folding each again.
func (l *Library) namedUsers(ctx context.Context) ([]namedUser, error) {
	before, err := l.joinedNames(ctx)
	if err != nil {
		return nil, err
	}
	if known := l.users.Load(); known != nil && known.joined == before {
		return known.users, nil
	}
	users, err := store.All(ctx, l.db, scanNamedUser, selectNamedUsers)
	if err != nil {
		return nil, err
	}
	after, err := l.joinedNames(ctx)
	if err == nil && after == before {
		l.users.Store(&userList{users, before})
	}
	return users, err
}

func (l *Library) joinedNames(ctx context.Context) (joined string, err error) {
	err = l.db.QueryRow(ctx, `SELECT COALESCE(string_agg(id || ' ' || name, ','), '') FROM (`+selectNamedUsers+`) AS named`).
		Scan(&joined)
	return joined, err
}

func scanNamedUser(from store.Scanner) (user namedUser, err error) {
	err = from.Scan(&user.id, &user.name, &user.standIn)
	user.folded = fold.Text(user.name)
	return user, err
}

package club

import (
	"context"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Member is what anyone may know of an account.
type Member struct {
	ID           int64     `json:"id"`
	Name         string    `json:"name"`
	Admin        bool      `json:"admin,omitempty"`
	Banned       bool      `json:"banned,omitempty"`
	RegisteredAt time.Time `json:"registeredAt"`
}

const selectMembers = `SELECT u.id, u.name, u.admin, u.banned, a.registered_at
	FROM accounts a JOIN users u ON u.id = a.user_id `

func scanMember(row store.Scanner) (m Member, err error) {
	err = row.Scan(&m.ID, &m.Name, &m.Admin, &m.Banned, store.Time(&m.RegisteredAt))
	return m, err
}

// Member finds an account by its name, however that is typed, or returns ErrNoPlayer.
func (c *Club) Member(ctx context.Context, name string) (Member, error) {
	key := NameKey(name)
	if strings.ContainsRune(key, 0) {
		return Member{}, ErrNoPlayer // and PostgreSQL would refuse the question
	}
	member, err := scanMember(c.db.QueryRow(ctx, selectMembers+`WHERE a.name_key = ?`, key))
	return member, notFoundAs(err, ErrNoPlayer)
}

// SearchMembers lists the members whose names hold the text: the one with just
// that name, then the newest.
func (c *Club) SearchMembers(ctx context.Context, text string, offset, limit int) ([]Member, error) {
	key := NameKey(text)
	pattern := "%" + strings.NewReplacer("!", "!!", "%", "!%", "_", "!_").Replace(key) + "%"
	return store.All(ctx, c.db, scanMember, selectMembers+`WHERE a.name_key LIKE ? ESCAPE '!'
		ORDER BY a.name_key = ? DESC, a.registered_at DESC, a.user_id DESC LIMIT ? OFFSET ?`, pattern, key, limit, offset)
}

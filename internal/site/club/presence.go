package club

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	presenceCheck = time.Second

	// presenceGrace keeps a member online between one page and the next.
	presenceGrace = 15 * time.Second

	// A node rewrites its row this often even if nothing changes, so that the row of
	// a node that has died can be told by its age.
	presenceRenewal  = 10 * time.Second
	presenceLifetime = 3 * presenceRenewal
)

// presence keeps one node's row in the table of that name. A row for each node,
// not each member, costs one write however many come and go.
type presence struct {
	club      *Club
	node      string
	connected func() []int64

	lastSeen map[int64]time.Time
	noted    []int64
	notedAt  time.Time
}

// PresenceLoop tells all nodes which members are connected to this one.
func (c *Club) PresenceLoop(connected func() []int64) jobs.Loop {
	p := &presence{club: c, node: rand.Text(), connected: connected, lastSeen: map[int64]time.Time{}}
	return jobs.Loop{Name: "noting who is online", Task: p.note, Every: presenceCheck}
}

func (p *presence) note(ctx context.Context) error {
	now := p.club.games.Now()
	for _, member := range p.connected() {
		p.lastSeen[member] = now
	}
	maps.DeleteFunc(p.lastSeen, func(_ int64, seen time.Time) bool { return now.Sub(seen) > presenceGrace })
	members := slices.Sorted(maps.Keys(p.lastSeen))
	changed := !slices.Equal(members, p.noted)
	if !changed && (len(members) == 0 || now.Sub(p.notedAt) < presenceRenewal) {
		return nil
	}
	list, err := json.Marshal(members)
	if err != nil {
		return err
	}
	err = p.club.db.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, `DELETE FROM presence WHERE node = ? OR noted_at < ?`,
			p.node, store.Millis(now.Add(-presenceLifetime)))
		if err != nil {
			return err
		}
		if changed {
			tx.Announce(PageTopic)
		}
		_, err = tx.Exec(ctx, `INSERT INTO presence (node, members, noted_at) VALUES (?, ?, ?)`,
			p.node, string(list), store.Millis(now))
		return err
	})
	if err == nil {
		p.noted, p.notedAt = members, now
	}
	return err
}

// Online is the members who have the site open.
type Online struct {
	Count int      `json:"count"`
	Names []string `json:"names" doc:"The first hundred, by name"`
}

const maxOnlineNames = 100

// presentMembers may list a member once for each node.
func (c *Club) presentMembers(ctx context.Context) (members []int64, err error) {
	collect := func(row store.Scanner) (struct{}, error) {
		var list string
		var ids []int64
		err := row.Scan(&list)
		if err == nil {
			err = json.Unmarshal([]byte(list), &ids)
		}
		members = append(members, ids...)
		return struct{}{}, err
	}
	since := store.Millis(c.games.Now().Add(-presenceLifetime))
	_, err = store.All(ctx, c.db, collect, `SELECT members FROM presence WHERE noted_at >= ?`, since)
	return members, err
}

// Online returns who has the site open, on any node.
func (c *Club) Online(ctx context.Context) (online Online, err error) {
	members, err := c.presentMembers(ctx)
	if err != nil {
		return Online{}, err
	}
	scan := func(row store.Scanner) (name string, err error) {
		err = row.Scan(&name, &online.Count)
		return name, err
	}
	condition, list := store.In(c.db, "u.id", members)
	online.Names, err = store.All(ctx, c.db, scan, `SELECT u.name, count(*) OVER ()
		FROM users u JOIN accounts a ON a.user_id = u.id
		WHERE NOT u.banned AND `+condition+` ORDER BY a.name_key LIMIT ?`, list, maxOnlineNames)
	return online, err
}

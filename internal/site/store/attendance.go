package store

import (
	"context"
	"time"
)

// Attendee is one open socket on a game, or a player's socket elsewhere on the site.
type Attendee struct {
	Game   string
	Node   string
	Socket int64 // unique on the node
	Player int64 // 0 for a spectator
}

// Attendance says who is at a game, on all nodes together.
type Attendance struct {
	Spectators int
	Present    map[int64]bool      // players with an open socket
	Left       map[int64]time.Time // since when players who had one are gone
}

// AttendanceTopic is announced when somebody comes to a game or leaves it.
func AttendanceTopic(gameID string) string { return "attendance:" + gameID }

// Arrive notes an opened socket.
func (db *DB) Arrive(ctx context.Context, a Attendee) error {
	_, err := db.execSmall(ctx, `INSERT INTO attendance (game_id, node_id, socket, user_id) VALUES (?, ?, ?, ?)
		ON CONFLICT (game_id, node_id, socket) DO UPDATE SET user_id = excluded.user_id`,
		a.Game, a.Node, a.Socket, a.Player)
	if err == nil {
		db.Announce(AttendanceTopic(a.Game))
	}
	return err
}

// Leave notes a closed socket. Only a player's latest departure is kept.
func (db *DB) Leave(ctx context.Context, a Attendee, now time.Time) error {
	return db.Write(ctx, func(tx *Tx) error {
		tx.Announce(AttendanceTopic(a.Game))
		_, err := tx.Exec(ctx, `DELETE FROM attendance WHERE game_id = ?
			AND (node_id = ? AND socket = ? OR user_id = ? AND left_at IS NOT NULL)`,
			a.Game, a.Node, a.Socket, a.Player)
		if err != nil || a.Player == 0 {
			return err
		}
		_, err = tx.Exec(ctx, `INSERT INTO attendance (game_id, node_id, socket, user_id, left_at)
			VALUES (?, ?, ?, ?, ?)`, a.Game, a.Node, a.Socket, a.Player, Millis(now))
		return err
	})
}

// Attendance returns who is at a game. Sockets on a node that has gone silent
// count as closed when it was last heard. Nobody counts as gone for longer than
// the site has been back from an outage.
func (db *DB) Attendance(ctx context.Context, gameID string, now time.Time) (Attendance, error) {
	attendance := Attendance{Present: map[int64]bool{}, Left: map[int64]time.Time{}}
	count := func(row Scanner) (struct{}, error) {
		var player int64
		var sockets int
		var left, nodeSeen, siteBack time.Time
		if err := row.Scan(&player, Time(&left), Time(&nodeSeen), Time(&siteBack), &sockets); err != nil {
			return struct{}{}, err
		}
		if left.IsZero() && now.Sub(nodeSeen) > NodeTimeout {
			left = nodeSeen
		}
		if !left.IsZero() && left.Before(siteBack) {
			left = siteBack
		}
		switch {
		case left.IsZero() && player == 0:
			attendance.Spectators += sockets
		case left.IsZero():
			attendance.Present[player] = true
		case left.After(attendance.Left[player]):
			attendance.Left[player] = left
		}
		return struct{}{}, nil
	}
	_, err := All(ctx, db, count, `SELECT a.user_id, a.left_at, n.seen_at, (SELECT MAX(ended_at) FROM outages), count(*)
		FROM attendance a JOIN nodes n ON n.id = a.node_id WHERE a.game_id = ?
		GROUP BY a.user_id, a.left_at, n.seen_at`, gameID)
	delete(attendance.Left, 0)
	for player := range attendance.Present {
		delete(attendance.Left, player)
	}
	return attendance, err
}

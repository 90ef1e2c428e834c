package club

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// AdminAction is one use of the organiser's powers.
type AdminAction struct {
	ID          int64          `json:"-"`
	At          time.Time      `json:"at"`
	Admin       string         `json:"admin,omitempty" doc:"Absent for the command line or a deleted account"`
	CommandLine bool           `json:"commandLine,omitempty"`
	Action      string         `json:"action" enum:"create,grant,revoke,reset-password,ban,unban,result,open-registration,close-registration,name-club,open-network,close-network,choose-address,post-notice,remove-notice,rename,order-tables,remove-tables"`
	Player      string         `json:"player,omitempty"`
	FormerName  string         `json:"formerName,omitempty" doc:"The name that a rename took away"`
	Game        string         `json:"game,omitempty"`
	Result      xiangqi.Result `json:"result,omitempty"`
	Class       string         `json:"class,omitempty" doc:"Of endgame tables, or standard for the standard set"`
}

// logEntry refers to people by ID, so that a deleted name leaves the log too.
type logEntry struct {
	action string
	user   int64
	game   string
	result xiangqi.Result
	class  string

	formerName string // which ForgetFormerNames erases
}

func (a *Admin) log(ctx context.Context, tx *store.Tx, entry logEntry) error {
	_, err := tx.Exec(ctx, `INSERT INTO admin_actions (admin_id, action, user_id, game_id, result, former_name, table_class, done_at)
		VALUES (NULLIF(CAST(? AS BIGINT), 0), ?, NULLIF(CAST(? AS BIGINT), 0), ?, ?, ?, ?, ?)`,
		a.user, entry.action, entry.user, entry.game, string(entry.result), entry.formerName, entry.class, store.Millis(a.club.games.Now()))
	return err
}

// LogTables logs an action on endgame tables, whose orders another service keeps.
func (a *Admin) LogTables(ctx context.Context, tx *store.Tx, action, class string) error {
	return a.log(ctx, tx, logEntry{action: action, class: class})
}

// Log returns the actions of all admins, newest first. Unless before is 0, their
// IDs are below it.
func (a *Admin) Log(ctx context.Context, before int64, limit int) ([]AdminAction, error) {
	scan := func(row store.Scanner) (done AdminAction, err error) {
		err = row.Scan(&done.ID, store.Time(&done.At), &done.Admin, &done.CommandLine, &done.Action,
			&done.Player, &done.FormerName, &done.Game, &done.Result, &done.Class)
		return done, err
	}
	return store.All(ctx, a.club.db, scan, `SELECT l.id, l.done_at, COALESCE(a.name, ''), l.admin_id IS NULL, l.action,
		COALESCE(u.name, ''), l.former_name, l.game_id, l.result, l.table_class FROM admin_actions l
		LEFT JOIN users a ON a.id = l.admin_id LEFT JOIN users u ON u.id = l.user_id
		WHERE l.id < ? ORDER BY l.id DESC LIMIT ?`, cmp.Or(before, math.MaxInt64), limit)
}

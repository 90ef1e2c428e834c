package holiday

import (
	"context"
	"slices"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Load returns the user's allowance.
func Load(ctx context.Context, from store.Querier, user int64) (a Allowance, err error) {
	scan := func(row store.Scanner) (p Period, err error) {
		err = row.Scan(store.Time(&p.Start), store.Time(&p.Until), &p.Automatic)
		return p, err
	}
	a.Periods, err = store.All(ctx, from, scan,
		`SELECT started_at, ends_at, automatic FROM holidays WHERE user_id = ? ORDER BY number`, user)
	if err != nil {
		return a, err
	}
	err = from.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM automatic_holidays WHERE user_id = ?)`, user).Scan(&a.Automatic)
	return a, err
}

// Lock is Load, and keeps changes to the allowance waiting until the transaction
// ends. It must come before the locks of the user's games.
func Lock(ctx context.Context, tx *store.Tx, user int64) (Allowance, error) {
	if err := lock(ctx, tx, user); err != nil {
		return Allowance{}, err
	}
	return Load(ctx, tx, user)
}

func lock(ctx context.Context, tx *store.Tx, user int64) error {
	return tx.Lock(ctx, "holiday:"+strconv.FormatInt(user, 10))
}

// Save stores a change to an allowance that Lock returned. Only the latest of its
// holidays can have changed.
func Save(ctx context.Context, tx *store.Tx, user int64, before, after Allowance) error {
	if before.Automatic != after.Automatic {
		statement := `DELETE FROM automatic_holidays WHERE user_id = ?`
		if after.Automatic {
			statement = `INSERT INTO automatic_holidays (user_id) VALUES (?)`
		}
		if _, err := tx.Exec(ctx, statement, user); err != nil {
			return err
		}
	}
	if slices.Equal(before.Periods, after.Periods) {
		return nil
	}
	latest := after.Periods[len(after.Periods)-1]
	_, err := tx.Exec(ctx, `INSERT INTO holidays (user_id, number, started_at, ends_at, automatic) VALUES (?, ?, ?, ?, ?)
		ON CONFLICT (user_id, number) DO UPDATE SET ends_at = excluded.ends_at, automatic = excluded.automatic`,
		user, len(after.Periods), store.Millis(latest.Start), store.Millis(latest.Until), latest.Automatic)
	return err
}

// EraseUser is the hook for an account that is closed.
func EraseUser(ctx context.Context, tx *store.Tx, user int64) error {
	if err := lock(ctx, tx, user); err != nil {
		return err
	}
	for _, table := range []string{"holidays", "automatic_holidays"} {
		if _, err := tx.Exec(ctx, `DELETE FROM `+table+` WHERE user_id = ?`, user); err != nil {
			return err
		}
	}
	return nil
}

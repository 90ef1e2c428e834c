package library

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Import is one run of the command or one upload, whose games can be removed together.
type Import struct {
	ID        int64     `json:"id"`
	Name      string    `json:"name" doc:"The files or folders that were chosen"`
	CreatedAt time.Time `json:"createdAt"`
	Games     int       `json:"games" doc:"Those that it added and that are still there"`
}

// register stores an import that has no ID yet.
func (w *writer) register(ctx context.Context, batch *Import) error {
	if batch.ID != 0 {
		return nil
	}
	return w.tx.QueryRow(ctx, `INSERT INTO library_imports (name, created_at) VALUES (?, ?) RETURNING id`,
		columnText(batch.Name), store.Millis(time.Now())).Scan(&batch.ID)
}

// FindImport returns the import with that ID, without its count, or store.ErrNotFound.
func (l *Library) FindImport(ctx context.Context, id int64) (found Import, err error) {
	err = l.db.QueryRow(ctx, `SELECT id, name, created_at FROM library_imports WHERE id = ?`, id).
		Scan(&found.ID, &found.Name, store.Time(&found.CreatedAt))
	return found, err
}

// Imports returns those that still have games, newest first. Unless before is 0,
// their IDs are below it.
func (l *Library) Imports(ctx context.Context, before int64, limit int) ([]Import, error) {
	scan := func(row store.Scanner) (found Import, err error) {
		err = row.Scan(&found.ID, &found.Name, store.Time(&found.CreatedAt), &found.Games)
		return found, err
	}
	return store.All(ctx, l.db, scan, `SELECT id, name, created_at, (SELECT COUNT(*) FROM library_games WHERE import_id = i.id)
		FROM library_imports i WHERE id < ? AND EXISTS (SELECT 1 FROM library_games WHERE import_id = i.id)
		ORDER BY id DESC LIMIT ?`, cmp.Or(before, math.MaxInt64), limit)
}

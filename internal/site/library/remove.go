package library

import (
	"context"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// ErrSiteGame refuses to remove a game that the library holds for as long as it has a result.
var ErrSiteGame = errors.New("it was played on this site, and leaves the library if its result is made void")

// removalsPerWrite keeps people's moves from waiting long behind a removal.
const removalsPerWrite = 100

// RemoveGame removes an imported game, or returns store.ErrNotFound or ErrSiteGame.
func (l *Library) RemoveGame(ctx context.Context, id int64) error {
	return l.db.Write(ctx, func(tx *store.Tx) error {
		w, err := l.newWriter(ctx, tx)
		if err != nil {
			return err
		}
		var site bool
		err = tx.QueryRow(ctx, `SELECT site_game IS NOT NULL FROM library_games WHERE id = ? AND NOT removed`, id).Scan(&site)
		switch {
		case err != nil:
			return err
		case site:
			return ErrSiteGame
		default:
			return w.remove(ctx, id)
		}
	})
}

// RemoveImport removes the games that an import added and counts them, or returns
// store.ErrNotFound. If it is interrupted, another call removes the rest.
func (l *Library) RemoveImport(ctx context.Context, id int64) (removed int, err error) {
	if _, err := l.FindImport(ctx, id); err != nil {
		return 0, err
	}
	for {
		count, err := l.removeSome(ctx, id)
		if err != nil {
			return removed, err
		}
		removed += count
		if count < removalsPerWrite {
			return removed, nil
		}
		time.Sleep(writeTime) // a server in another process polls for SQLite's lock
	}
}

func (l *Library) removeSome(ctx context.Context, importID int64) (count int, err error) {
	err = l.db.Write(ctx, func(tx *store.Tx) error {
		w, err := l.newWriter(ctx, tx)
		if err != nil {
			return err
		}
		ids, err := store.All(ctx, tx, store.Column[int64], `SELECT id FROM library_games WHERE import_id = ? LIMIT ?`,
			importID, removalsPerWrite)
		count = len(ids)
		for i := 0; err == nil && i < len(ids); i++ {
			err = w.remove(ctx, ids[i])
		}
		return err
	})
	return count, err
}

func (w *writer) remove(ctx context.Context, id int64) error {
	w.revision++
	_, err := w.tx.Exec(ctx, `UPDATE library_games SET revision = ?, removed = TRUE, import_id = NULL,
			moves_key = 0, start_fen = '', moves = '', red = '', black = '', event = '',
			search_red = '', search_black = '', search_event = '', filings = '[]', tags = '[]', notes = ''
		WHERE id = ?`, w.revision, id)
	return err
}

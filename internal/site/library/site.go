package library

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const arrivalsPerWrite = 16

// QueueFinishedGame is the hook for the end of a site game, or a correction. It only
// leaves a note, so that the last move of a game never waits for an import.
func QueueFinishedGame(ctx context.Context, tx *store.Tx, before, after *game.State) error {
	if len(after.Moves) == 0 || after.Status() != game.Finished && !before.Over() {
		return nil
	}
	_, err := tx.Exec(ctx, `INSERT INTO library_arrivals (game_id) VALUES (?)`, after.ID)
	return err
}

// MergeUser is the hook for a guest who signs in, and whose games become a member's.
func MergeUser(ctx context.Context, tx *store.Tx, guest, member int64) error {
	_, err := tx.Exec(ctx, `INSERT INTO library_arrivals (game_id)
		SELECT g.id FROM games g JOIN library_games l ON l.site_game = g.id
		WHERE (g.red_id IN (?, ?) OR g.black_id IN (?, ?)) AND (l.red_id = ? OR l.black_id = ?)`,
		guest, member, guest, member, guest, guest)
	return err
}

// takeInSiteGames adds the games that have been noted since it last ran.
func (l *Library) takeInSiteGames(ctx context.Context) error {
	var more bool
	err := l.db.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM library_arrivals)`).Scan(&more)
	for err == nil && more {
		err = l.db.Write(ctx, func(tx *store.Tx) error {
			w, err := newWriter(ctx, tx)
			if err != nil {
				return err
			}
			ids, err := store.All(ctx, tx, store.Column[string], `DELETE FROM library_arrivals
				WHERE id IN (SELECT id FROM library_arrivals ORDER BY id LIMIT ?) RETURNING game_id`, arrivalsPerWrite)
			more = len(ids) == arrivalsPerWrite
			for i := 0; err == nil && i < len(ids); i++ {
				err = w.admit(ctx, ids[i])
			}
			return err
		})
	}
	return err
}

func (w *writer) admit(ctx context.Context, gameID string) error {
	state, err := store.FindGame(ctx, w.tx, gameID)
	if err != nil {
		return err
	}
	// People's names are not copied, since they can be changed or erased.
	filed, from := filingOf(state.Record()), origin{game: &gameID}
	if red := state.Seats[xiangqi.Red].User; red != 0 {
		filed.Red, from.red = "", &red
	}
	if black := state.Seats[xiangqi.Black].User; black != 0 {
		filed.Black, from.black = "", &black
	}
	w.revision++
	changed, err := w.tx.Exec(ctx, `UPDATE library_games SET revision = ?, result = ?, red_id = ?, black_id = ?
		WHERE site_game = ?`, w.revision, string(state.Result), from.red, from.black, gameID)
	if err == nil && changed == 0 {
		_, err = w.insert(ctx, bareRow(state.Start.Setup(), state.Moves, filed), from)
	}
	return err
}

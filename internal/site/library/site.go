package library

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// SiteGameJob adds a site game to the library, or brings its entry up to date.
// Its subject is the game's ID. It has no worker: whatever reads the library
// takes these jobs first, so a game can be found as soon as it has ended.
const SiteGameJob jobs.Kind = "library-game"

const siteGamesPerWrite = 16

// QueueFinishedGame is the hook for the end of a site game, or a correction. It
// only adds a job, so that the last move of a game never waits for an import.
func QueueFinishedGame(ctx context.Context, tx *store.Tx, before, after *game.State) error {
	if len(after.Moves)+len(before.Moves) == 0 || !after.Counts() && !before.Counts() {
		return nil
	}
	return jobs.Add(ctx, tx, SiteGameJob, after.ID)
}

// MergeUser is the hook for a guest who signs in, and whose games become a member's.
func MergeUser(ctx context.Context, tx *store.Tx, guest, member int64) error {
	ids, err := store.All(ctx, tx, store.Column[string], `SELECT g.id FROM games g JOIN library_games l ON l.site_game = g.id
		WHERE (g.red_id IN (?, ?) OR g.black_id IN (?, ?)) AND (l.red_id = ? OR l.black_id = ?)`,
		guest, member, guest, member, guest, guest)
	for i := 0; err == nil && i < len(ids); i++ {
		err = jobs.Add(ctx, tx, SiteGameJob, ids[i])
	}
	return err
}

// addSiteGames does every SiteGameJob that is waiting.
func (l *Library) addSiteGames(ctx context.Context) error {
	more, err := jobs.Pending(ctx, l.db, SiteGameJob)
	for err == nil && more {
		err = l.db.Write(ctx, func(tx *store.Tx) error {
			w, err := l.newWriter(ctx, tx)
			if err != nil {
				return err
			}
			ids, err := jobs.Take(ctx, tx, SiteGameJob, siteGamesPerWrite)
			more = len(ids) == siteGamesPerWrite
			for i := 0; err == nil && i < len(ids); i++ {
				err = w.putSiteGame(ctx, ids[i])
			}
			return err
		})
	}
	return err
}

func (w *writer) putSiteGame(ctx context.Context, gameID string) error {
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
	r := bareRow(state.Start.Setup(), state.Moves, filed)
	w.revision++
	// The moves of a game from a real board can be corrected, and its notes then fit no longer.
	changed, err := w.tx.Exec(ctx, `UPDATE library_games SET revision = ?, result = ?, red_id = ?, black_id = ?,
			event = ?, search_event = ?, filings = ?,
			notes = CASE WHEN moves = ? THEN notes ELSE '' END, moves = ?, moves_key = ?, removed = ?
		WHERE site_game = ?`, w.revision, string(state.Result), from.red, from.black,
		r.event, r.searchEvent, toJSON(r.filings), r.moves, r.moves, keyOf(r.line()), r.moves == "", gameID)
	if err == nil && changed == 0 && r.moves != "" {
		_, err = w.insert(ctx, r, from)
	}
	return err
}

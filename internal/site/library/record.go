package library

import (
	"context"
	"encoding/json"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A storedRecord is the part of a row from which its record is made.
type storedRecord struct {
	siteGame               string
	startFEN, moves, notes string
	result                 xiangqi.Result
	tags                   []byte
}

// Record returns a game with its tags, comments and variations, or store.ErrNotFound.
func (l *Library) Record(ctx context.Context, id int64) (*record.Game, error) {
	var s storedRecord
	err := l.db.QueryRow(ctx, `SELECT COALESCE(site_game, ''), start_fen, moves, result, tags, notes
		FROM library_games WHERE id = ? AND NOT removed`, id).Scan(&s.siteGame, &s.startFEN, &s.moves, &s.result, &s.tags, &s.notes)
	if err != nil {
		return nil, err
	}
	return l.recordOf(ctx, s)
}

func (l *Library) recordOf(ctx context.Context, stored storedRecord) (*record.Game, error) {
	game, err := (&row{startFEN: stored.startFEN, moves: stored.moves, notes: stored.notes}).tree()
	if err != nil {
		return nil, err
	}
	if stored.siteGame != "" {
		state, err := store.FindGame(ctx, l.db, stored.siteGame)
		if err != nil {
			return nil, err
		}
		game.Tags, game.Result = state.Record().Tags, state.Result
		return game, nil
	}
	game.Result = stored.result
	return game, json.Unmarshal(stored.tags, &game.Tags)
}

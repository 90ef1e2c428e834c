package library

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/record"
)

// MaxExport is the most games that one file takes.
const MaxExport = 500_000

// ErrExportTooLarge refuses a search that finds more than MaxExport games.
var ErrExportTooLarge = fmt.Errorf("one file holds at most %d games", MaxExport)

// An export reads many small games at a time, and each larger one alone, so that
// a slow reader keeps little in memory.
const (
	gamesPerRead = 100
	smallRecord  = 8 << 10 // bytes of tags and notes
	exportPart   = 32 << 10
)

// Export is the games that a search found, ready to be written as one file.
type Export struct {
	// WithTurn runs the work on one game, whose record has so many bytes. It may
	// first wait until there is room. The default does not.
	WithTurn func(ctx context.Context, size int64, work func() error) error

	library *Library
	ids     []int64
}

// NewExport finds every game of a query, whose Before and Limit it ignores.
func (l *Library) NewExport(ctx context.Context, query Query) (*Export, error) {
	if err := l.Refresh(ctx); err != nil {
		return nil, err
	}
	filter, err := l.newMatcher(ctx, query)
	if err != nil {
		return nil, err
	}
	var ids []int64
	l.scan(filter, func(game *facts) { ids = append(ids, int64(game.id)) })
	if len(ids) > MaxExport {
		return nil, ErrExportTooLarge
	}
	// An import tells copies apart by what it has met so far, so it should meet the games in the same order.
	slices.Sort(ids)
	atOnce := func(_ context.Context, _ int64, work func() error) error { return work() }
	return &Export{WithTurn: atOnce, library: l, ids: ids}, nil
}

// Write writes the games in the order in which they joined the library, without
// any that have been removed meanwhile. It holds neither a connection to the
// database nor a turn while it waits for out.
func (e *Export) Write(ctx context.Context, out io.Writer, options format.WriteOptions) error {
	var part bytes.Buffer
	writer, err := format.NewWriter(&part, options)
	if err != nil {
		return err
	}
	for ids := range slices.Chunk(e.ids, gamesPerRead) {
		games, err := e.read(ctx, ids)
		if err != nil {
			return err
		}
		for _, game := range games {
			if err := e.WithTurn(ctx, game.size, func() error { return e.encode(ctx, game, writer) }); err != nil {
				return fmt.Errorf("library game %d: %w", game.id, err)
			}
			if part.Len() >= exportPart {
				if _, err := part.WriteTo(out); err != nil {
					return err
				}
			}
		}
	}
	_, err = part.WriteTo(out)
	return err
}

// An exportedGame lacks its tags and notes if they are more than smallRecord.
type exportedGame struct {
	id, size int64
	storedRecord
}

func (e *Export) read(ctx context.Context, ids []int64) ([]exportedGame, error) {
	scan := func(from store.Scanner) (g exportedGame, err error) {
		err = from.Scan(&g.id, &g.size, &g.siteGame, &g.startFEN, &g.moves, &g.result, &g.tags, &g.notes)
		return g, err
	}
	const size = `octet_length(tags) + octet_length(notes)`
	condition, list := store.In(e.library.db, "id", ids)
	return store.All(ctx, e.library.db, scan, `SELECT id, `+size+`, COALESCE(site_game, ''), start_fen, moves, result,
			CASE WHEN `+size+` <= ? THEN tags ELSE '' END, CASE WHEN `+size+` <= ? THEN notes ELSE '' END
		FROM library_games WHERE NOT removed AND `+condition+` ORDER BY id`, smallRecord, smallRecord, list)
}

func (e *Export) encode(ctx context.Context, game exportedGame, writer *format.Writer) (err error) {
	var whole *record.Game
	if game.size <= smallRecord {
		whole, err = e.library.recordOf(ctx, game.storedRecord)
	} else {
		whole, err = e.library.Record(ctx, game.id)
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case err != nil:
		return err
	}
	_, err = writer.Write(whole)
	return err
}

package library

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/record"
)

// MaxGames is the most that a library takes in by import.
const MaxGames = 2_000_000

// ErrFull ends an import.
var ErrFull = fmt.Errorf("the library is full: it holds %d games", MaxGames)

// maxCandidates bounds the games with the same moves that a copy is compared
// with. Beyond them, only one with the same tags is recognised.
const maxCandidates = 64

// A writer changes the library within one transaction.
type writer struct {
	db       *store.DB
	tx       *store.Tx
	revision int64
}

// newWriter waits for other writers, so that revisions are committed in order
// and two imports cannot both add one game.
func (l *Library) newWriter(ctx context.Context, tx *store.Tx) (*writer, error) {
	w := &writer{db: l.db, tx: tx}
	if err := tx.Lock(ctx, "library"); err != nil {
		return nil, err
	}
	return w, tx.QueryRow(ctx, `SELECT COALESCE(MAX(revision), 0) FROM library_games`).Scan(&w.revision)
}

// An addition is what became of one game.
type addition struct {
	isNew    bool
	tooLarge bool    // together with the notes of its copy, so nothing has changed
	cutOff   *CutOff // if it, or the copy that was there, stops early
}

// add stores a game, or what it adds to a copy that is there already.
func (w *writer) add(ctx context.Context, game *row, batch *Import) (addition, error) {
	stored, err := w.findCopy(ctx, game)
	if errors.Is(err, store.ErrNotFound) {
		stored, err = w.findCutOff(ctx, game)
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		if err := w.register(ctx, batch); err != nil {
			return addition{}, err
		}
		id, err := w.insert(ctx, game, origin{batch: &batch.ID})
		if err == nil && id > MaxGames {
			err = ErrFull
		}
		return addition{isNew: true}, err
	case err != nil:
		return addition{}, err
	}
	var done addition
	if gain := game.plies() - stored.plies(); gain != 0 {
		done.cutOff = &CutOff{Game: stored.id, Missing: max(gain, -gain), Stored: gain > 0}
	}
	if err = w.merge(ctx, stored, game); errors.Is(err, ErrTooLarge) {
		return addition{tooLarge: true}, nil
	}
	return done, err
}

func (w *writer) merge(ctx context.Context, stored *candidate, game *row) error {
	changed, err := stored.absorbPlay(game)
	// The site knows its own games' facts best, and keeps no names here.
	if !stored.site && stored.absorbFacts(game) {
		changed = true
	}
	switch {
	case err != nil || !changed:
		return err
	case stored.isTooLarge():
		return ErrTooLarge
	case stored.site:
		return w.updateNotes(ctx, &stored.row)
	default:
		return w.update(ctx, &stored.row)
	}
}

type candidate struct {
	row
	site bool
}

func (c *candidate) isDescribedBy(filed filing) bool {
	if c.site {
		return filed.isDownloadOf(c.filings[0])
	}
	return filed.isAmong(c.filings, c.plies()) || filed == c.asExported()
}

// asExported is the filing of the game's own download. Its facts were gathered
// from all the copies, so it may agree with none of them.
func (c *candidate) asExported() filing {
	return filingOf(&record.Game{Tags: c.tags, Result: c.result})
}

const selectCandidates = `SELECT g.id, g.site_game IS NOT NULL, g.start_fen, g.moves,
	` + playerNames + `, g.event, g.played_on, g.result, g.ecco,
	g.search_red, g.search_black, g.search_event, g.filings, g.tags, g.notes` + fromGames

func scanCandidate(from store.Scanner) (*candidate, error) {
	var c candidate
	var filings, tags []byte
	err := from.Scan(&c.id, &c.site, &c.startFEN, &c.moves, &c.red, &c.black, &c.event, &c.date, &c.result, &c.ecco,
		&c.searchRed, &c.searchBlack, &c.searchEvent, &filings, &tags, &c.notes)
	if err == nil {
		err = errors.Join(json.Unmarshal(filings, &c.filings), json.Unmarshal(tags, &c.tags))
	}
	if err == nil && c.site {
		c.filings[0].Red, c.filings[0].Black, c.filings[0].Result = c.red, c.black, c.result
	}
	return &c, err
}

func (w *writer) findCopy(ctx context.Context, game *row) (*candidate, error) {
	const sameMoves = selectCandidates + `AND g.moves_key = ? `
	line, filed := game.line(), game.filings[0]
	candidates, err := store.All(ctx, w.tx, scanCandidate, sameMoves+`ORDER BY g.filing_key LIMIT ?`,
		keyOf(line), maxCandidates)
	if err == nil && len(candidates) == maxCandidates {
		var exact []*candidate
		exact, err = store.All(ctx, w.tx, scanCandidate, sameMoves+`AND g.filing_key = ?`, keyOf(line), filed.key())
		candidates = append(exact, candidates...)
	}
	if err != nil {
		return nil, err
	}
	// The oldest match wins, so that a second import puts each copy where the first did.
	var oldest *candidate
	for _, c := range candidates {
		if (oldest == nil || c.id < oldest.id) && c.line() == line && c.isDescribedBy(filed) {
			oldest = c
		}
	}
	if oldest == nil {
		return nil, store.ErrNotFound
	}
	return oldest, nil
}

// key is the same for a site game and for its record as downloaded.
func (f filing) key() int64 {
	if f.GameID != "" {
		return keyOf(f.GameID)
	}
	return keyOf(toJSON(f))
}

// origin ties a row to its import, or to a game of this site and its players.
type origin struct {
	batch      *int64
	game       *string
	red, black *int64
}

func (w *writer) insert(ctx context.Context, r *row, from origin) (id int64, err error) {
	w.revision++
	err = w.tx.QueryRow(ctx, `INSERT INTO library_games (revision, import_id, site_game, red_id, black_id,
			moves_key, filing_key, start_fen, moves, red, black, event, played_on, result, ecco,
			search_red, search_black, search_event, filings, tags, notes)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
		w.revision, from.batch, from.game, from.red, from.black,
		keyOf(r.line()), r.filings[0].key(), r.startFEN, r.moves, r.red, r.black, r.event, int64(r.date), string(r.result), r.ecco,
		r.searchRed, r.searchBlack, r.searchEvent, toJSON(r.filings), toJSON(r.tags), r.notes).Scan(&id)
	return id, err
}

func (w *writer) update(ctx context.Context, r *row) error {
	w.revision++
	_, err := w.tx.Exec(ctx, `UPDATE library_games SET revision = ?, moves_key = ?, moves = ?,
			red = ?, black = ?, event = ?, played_on = ?, result = ?, ecco = ?,
			search_red = ?, search_black = ?, search_event = ?, filings = ?, tags = ?, notes = ?
		WHERE id = ?`,
		w.revision, keyOf(r.line()), r.moves, r.red, r.black, r.event, int64(r.date), string(r.result), r.ecco,
		r.searchRed, r.searchBlack, r.searchEvent, toJSON(r.filings), toJSON(r.tags), r.notes, r.id)
	return err
}

// updateNotes needs no new revision, since the index holds no notes.
func (w *writer) updateNotes(ctx context.Context, r *row) error {
	_, err := w.tx.Exec(ctx, `UPDATE library_games SET notes = ? WHERE id = ?`, r.notes, r.id)
	return err
}

package library

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// CutOff is the warning that two copies of a game differ in length. The library
// keeps the longer, whichever came first.
type CutOff struct {
	Game    int64 // its ID in the library
	Missing int   // how many plies the shorter copy lacks
	Stored  bool  // the shorter copy was the library's
}

func (c *CutOff) Error() string {
	if c.Stored {
		return fmt.Sprintf("it completes library game %d, which was cut off (plies added: %d)", c.Game, c.Missing)
	}
	return fmt.Sprintf("it is a cut-off copy of library game %d (plies missing: %d)", c.Game, c.Missing)
}

// The index library_games_by_opening holds so much of each game's moves, and
// serves only a query that spells the expression alike.
const (
	indexedLength  = 120
	indexedOpening = `substr(g.moves, 1, 120)`
)

// findCutOff returns the stored game that is the same as this one except that one
// of the two stops early, or store.ErrNotFound.
func (w *writer) findCutOff(ctx context.Context, game *row) (*candidate, error) {
	if !game.filings[0].identifies(game.plies()) {
		return nil, store.ErrNotFound
	}
	sharing, err := w.sharingOpening(ctx, game)
	if err != nil {
		return nil, err
	}
	stopping, err := w.stoppingInOpening(ctx, game)
	if err != nil {
		return nil, err
	}
	var longest *candidate
	for _, c := range append(sharing, stopping...) {
		if game.differsOnlyInLength(c) && (longest == nil || c.plies() > longest.plies()) {
			longest = c
		}
	}
	if longest == nil {
		return nil, store.ErrNotFound
	}
	return longest, nil
}

// sharingOpening lists games that have all of this one's indexed moves, and then
// agree with it until one of the two stops.
func (w *writer) sharingOpening(ctx context.Context, game *row) ([]*candidate, error) {
	const agreeing = `AND substr(g.moves, 1, ?) = substr(CAST(? AS TEXT), 1, length(g.moves)) LIMIT ?`
	opening := game.moves[:min(len(game.moves), indexedLength)]
	found, err := store.All(ctx, w.tx, scanCandidate, selectCandidates+`AND `+indexedOpening+` BETWEEN ? AND ? `+agreeing,
		opening, opening+"z", len(game.moves), game.moves, maxCandidates)
	if err != nil || len(found) < maxCandidates {
		return found, err
	}
	exact, err := store.All(ctx, w.tx, scanCandidate, selectCandidates+`AND g.filing_key = ? `+agreeing,
		game.filings[0].key(), len(game.moves), game.moves, maxCandidates)
	return append(exact, found...), err
}

// stoppingInOpening lists games that stop within this one's indexed moves.
func (w *writer) stoppingInOpening(ctx context.Context, game *row) ([]*candidate, error) {
	start := strings.TrimSuffix(game.line(), game.moves)
	var keys []int64
	for length := moveLength; length < min(len(game.moves), indexedLength); length += moveLength {
		keys = append(keys, keyOf(start+game.moves[:length]))
	}
	condition, list := store.In(w.db, "g.moves_key", keys)
	return store.All(ctx, w.tx, scanCandidate, selectCandidates+`AND `+condition+` AND g.site_game IS NULL
		ORDER BY length(g.moves) DESC, g.id DESC LIMIT ?`, list, maxCandidates)
}

func (r *row) differsOnlyInLength(stored *candidate) bool {
	shorter, longer := r, &stored.row
	if shorter.plies() > longer.plies() {
		shorter, longer = longer, shorter
	}
	filed := r.filings[0]
	switch {
	case shorter.plies() == longer.plies() || !strings.HasPrefix(longer.line(), shorter.line()):
		return false
	case stored.site:
		return shorter == r && stored.isDescribedBy(filed) // a game of the site is never incomplete
	default:
		return slices.ContainsFunc(stored.filings, func(other filing) bool {
			return sameOccasion(filed, other, shorter.plies())
		})
	}
}

// identifies reports whether the filing, with so many plies, can tell a game from
// an opening that many games and manuals share.
func (f filing) identifies(plies int) bool {
	return f.hasNames() || f.GameID != "" || plies >= longGame
}

// sameOccasion decides whether two records that agree for so many plies, until one
// stops, are one game. Players do repeat their openings, so no slip is forgiven.
func sameOccasion(a, b filing, plies int) bool {
	if a.GameID != "" && b.GameID != "" {
		return a.GameID == b.GameID
	}
	if !sameShortGame(a, b) {
		return false
	}
	// A result that follows the moves is cut off with them.
	a.Result = b.Result
	return comparePlayers(a, b) == agrees || a == b && a.identifies(plies)
}

// absorbPlay adds another copy's notes, and its moves if they go further. It
// reports whether anything was new.
func (r *row) absorbPlay(other *row) (changed bool, err error) {
	if r.moves == other.moves {
		return r.absorbNotes(other)
	}
	shorter, longer := other, r
	if r.plies() < other.plies() {
		shorter, longer = r, other
	}
	whole, err := longer.tree()
	if err != nil {
		return false, err
	}
	part, err := shorter.tree()
	if err != nil {
		return false, err
	}
	mergeTrees(&whole.Root, &part.Root)
	notes, err := notesOf(whole)
	changed = notes != r.notes || longer != r
	r.moves, r.notes = longer.moves, notes
	return changed, err
}

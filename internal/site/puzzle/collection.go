package puzzle

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/site/rating/glicko"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Collection is a site's puzzles and its players' records. It is safe for
// concurrent use.
type Collection struct {
	db *store.DB

	catchingUp sync.Mutex
	isCurrent  bool
}

// NewCollection returns the puzzles in a database. The shipped ones are added
// when they are first needed.
func NewCollection(db *store.DB) *Collection { return &Collection{db: db} }

// Entry is a puzzle in a collection.
type Entry struct {
	Puzzle
	Rating   glicko.Rating
	Attempts int
	// Game is the library game that it comes from, at Ply, or 0.
	Game int64
	Ply  int
}

const selectEntries = `SELECT line, rating, deviation, volatility, attempts,
	COALESCE((SELECT g.id FROM library_games g WHERE g.id = p.library_game AND NOT g.removed), 0), library_ply
	FROM puzzles p `

func scanEntry(row store.Scanner) (e Entry, err error) {
	var line string
	err = row.Scan(&line, &e.Rating.Value, &e.Rating.Deviation, &e.Rating.Volatility, &e.Attempts, &e.Game, &e.Ply)
	if err != nil {
		return e, err
	}
	if e.Puzzle, err = Parse(line); err != nil {
		return e, fmt.Errorf("a stored puzzle is damaged: %v", err)
	}
	return e, nil
}

// Find returns the puzzle with that ID, or store.ErrNotFound.
func (c *Collection) Find(ctx context.Context, id string) (Entry, error) {
	if err := c.catchUp(ctx); err != nil {
		return Entry{}, err
	}
	return scanEntry(c.db.QueryRow(ctx, selectEntries+`WHERE id = ?`, id))
}

// Next chooses a puzzle near a player's rating, one not yet tried if there is
// any. The user may be 0 and the theme empty. It returns store.ErrNotFound for a
// theme that no puzzle has.
func (c *Collection) Next(ctx context.Context, user int64, theme Theme) (Entry, error) {
	if err := c.catchUp(ctx); err != nil {
		return Entry{}, err
	}
	standing, err := c.Standing(ctx, user)
	if err != nil {
		return Entry{}, err
	}
	const spread = 100
	target := standing.fittingRating() + spread*rand.NormFloat64()
	entry, err := c.nearest(ctx, target, theme, user)
	if errors.Is(err, store.ErrNotFound) {
		return c.nearest(ctx, target+3*spread*rand.NormFloat64(), theme, 0)
	}
	return entry, err
}

// fittingRating is a little below the player's, and further while that is a guess,
// so that most puzzles are solved. A newcomer's rating says nothing yet, so they
// begin with the easiest puzzles, and each one that they solve takes them a step up.
func (s Standing) fittingRating() float64 {
	const ease, easiest, step = 50, 500, 75
	return min(s.Rating.Value-ease-s.Rating.Deviation, float64(easiest+step*s.Solved))
}

// nearest picks one of the few puzzles on either side of a rating that the user has not tried.
func (c *Collection) nearest(ctx context.Context, target float64, theme Theme, user int64) (Entry, error) {
	const choices = 4
	var near []Entry
	for _, side := range []string{`rating >= ? ORDER BY rating`, `rating < ? ORDER BY rating DESC`} {
		entries, err := store.All(ctx, c.db, scanEntry, selectEntries+`WHERE themes LIKE ? AND NOT EXISTS
			(SELECT 1 FROM puzzle_attempts a WHERE a.user_id = ? AND a.puzzle_id = p.id) AND `+side+` LIMIT ?`,
			theme.pattern(), user, target, choices)
		if err != nil {
			return Entry{}, err
		}
		near = append(near, entries...)
	}
	if len(near) == 0 {
		return Entry{}, store.ErrNotFound
	}
	slices.SortFunc(near, func(a, b Entry) int {
		return int(math.Abs(a.Rating.Value-target) - math.Abs(b.Rating.Value-target))
	})
	return near[rand.IntN(min(len(near), choices))], nil
}

// CountByTheme returns how many puzzles have each theme, and under "" all of them.
func (c *Collection) CountByTheme(ctx context.Context) (map[Theme]int, error) {
	if err := c.catchUp(ctx); err != nil {
		return nil, err
	}
	counts := map[Theme]int{}
	add := func(row store.Scanner) (count int, err error) {
		var themes string
		err = row.Scan(&themes, &count)
		counts[""] += count
		for theme := range strings.FieldsSeq(themes) {
			counts[Theme(theme)] += count
		}
		return count, err
	}
	_, err := store.All(ctx, c.db, add, `SELECT themes, count(*) FROM puzzles GROUP BY themes`)
	return counts, err
}

// pattern is for LIKE on the stored themes. That of the empty theme fits every puzzle.
func (t Theme) pattern() string {
	if t == "" {
		return "%"
	}
	return "% " + string(t) + " %"
}

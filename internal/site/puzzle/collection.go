package puzzle

import (
	"context"
	_ "embed"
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

//go:embed shipped.txt
var shippedLines string

// Shipped returns the puzzles that come with the program.
func Shipped() ([]Puzzle, error) { return ParseList(shippedLines) }

// ParseList reads a puzzle from each line that does not begin with #.
func ParseList(text string) (puzzles []Puzzle, err error) {
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		puzzle, err := Parse(line)
		if err != nil {
			return nil, fmt.Errorf("the puzzle %q: %w", line, err)
		}
		puzzles = append(puzzles, puzzle)
	}
	return puzzles, nil
}

const (
	// firstDeviation is lower than a new player's, since firstRating knows something.
	firstDeviation = 200

	puzzlesPerWrite = 50
)

// Collection is a site's puzzles and its players' records. It is safe for
// concurrent use.
type Collection struct {
	db *store.DB

	addingShipped sync.Mutex
	hasShipped    bool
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

// A newEntry is worked out before the transaction that stores it.
type newEntry struct {
	id, line, themes string
	rating           float64
	game             *int64
	ply              int
}

func prepare(p Puzzle) newEntry {
	themes := " "
	for _, theme := range p.Themes() {
		themes += string(theme) + " "
	}
	return newEntry{id: p.ID(), line: p.String(), themes: themes, rating: p.firstRating()}
}

// insert returns how many of the puzzles were new.
func insert(ctx context.Context, tx *store.Tx, entries []newEntry) (added int64, err error) {
	for _, e := range entries {
		rows, err := tx.Exec(ctx, `INSERT INTO puzzles (id, line, themes, library_game, library_ply, rating, deviation, volatility)
			VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO NOTHING`,
			e.id, e.line, e.themes, e.game, e.ply, e.rating, float64(firstDeviation), glicko.Start().Volatility)
		if err != nil {
			return 0, err
		}
		added += rows
	}
	return added, nil
}

// addShipped adds those of the shipped puzzles that the database lacks.
func (c *Collection) addShipped(ctx context.Context) error {
	c.addingShipped.Lock()
	defer c.addingShipped.Unlock()
	if c.hasShipped {
		return nil
	}
	shipped, err := Shipped()
	if err != nil {
		return err
	}
	stored, err := store.All(ctx, c.db, store.Column[string], `SELECT id FROM puzzles WHERE library_game IS NULL`)
	if err != nil {
		return err
	}
	var missing []newEntry
	for _, puzzle := range shipped {
		if !slices.Contains(stored, puzzle.ID()) {
			missing = append(missing, prepare(puzzle))
		}
	}
	for batch := range slices.Chunk(missing, puzzlesPerWrite) {
		err := c.db.Write(ctx, func(tx *store.Tx) error {
			_, err := insert(ctx, tx, batch)
			return err
		})
		if err != nil {
			return err
		}
	}
	c.hasShipped = true
	return nil
}

// Find returns the puzzle with that ID, or store.ErrNotFound.
func (c *Collection) Find(ctx context.Context, id string) (Entry, error) {
	if err := c.addShipped(ctx); err != nil {
		return Entry{}, err
	}
	return scanEntry(c.db.QueryRow(ctx, selectEntries+`WHERE id = ?`, id))
}

// Next chooses a puzzle near a player's rating, one not yet tried if there is
// any. The user may be 0 and the theme empty. It returns store.ErrNotFound for a
// theme that no puzzle has.
func (c *Collection) Next(ctx context.Context, user int64, theme Theme) (Entry, error) {
	if err := c.addShipped(ctx); err != nil {
		return Entry{}, err
	}
	rating, err := playerRating(ctx, c.db, user)
	if err != nil {
		return Entry{}, err
	}
	// A little below the player, and further while the rating is a guess, so
	// that most puzzles are solved and a beginner starts gently.
	const ease, spread = 50, 100
	target := rating.Value - ease - rating.Deviation + spread*rand.NormFloat64()
	entry, err := c.nearest(ctx, target, theme, user)
	if errors.Is(err, store.ErrNotFound) {
		return c.nearest(ctx, target+3*spread*rand.NormFloat64(), theme, 0)
	}
	return entry, err
}

// nearest picks one of the few puzzles on either side of a rating that the user has not tried.
func (c *Collection) nearest(ctx context.Context, target float64, theme Theme, user int64) (Entry, error) {
	const choices = 4
	pattern := "%"
	if theme != "" {
		pattern = "% " + string(theme) + " %"
	}
	var near []Entry
	for _, side := range []string{`rating >= ? ORDER BY rating`, `rating < ? ORDER BY rating DESC`} {
		entries, err := store.All(ctx, c.db, scanEntry, selectEntries+`WHERE themes LIKE ? AND NOT EXISTS
			(SELECT 1 FROM puzzle_attempts a WHERE a.user_id = ? AND a.puzzle_id = p.id) AND `+side+` LIMIT ?`,
			pattern, user, target, choices)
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
	if err := c.addShipped(ctx); err != nil {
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

package puzzle

import (
	"context"
	_ "embed"
	"fmt"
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

// shippedEntries are worked out once, however many sites a process starts.
var shippedEntries = sync.OnceValues(func() (entries []newEntry, err error) {
	shipped, err := Shipped()
	for _, puzzle := range shipped {
		entries = append(entries, prepare(puzzle))
	}
	// Rows that come in the order of their keys are stored fastest.
	slices.SortFunc(entries, func(a, b newEntry) int { return strings.Compare(a.id, b.id) })
	return entries, err
})

const (
	// firstDeviation is lower than a new player's, since firstRating knows something.
	firstDeviation = 200

	// puzzlesPerWrite keeps each transaction brief.
	puzzlesPerWrite = 250
)

// A newEntry is worked out before the transaction that stores it.
type newEntry struct {
	id, line, themes string
	rating           float64
	game             *int64
	ply              int
}

func prepare(p Puzzle) newEntry {
	c, themes := p.course(), " "
	for _, theme := range c.themes() {
		themes += string(theme) + " "
	}
	return newEntry{id: p.ID(), line: p.String(), themes: themes, rating: c.firstRating()}
}

// insert returns how many of the puzzles were new.
func insert(ctx context.Context, tx *store.Tx, entries []newEntry) (added int64, err error) {
	const rowsPerStatement = 10
	for batch := range slices.Chunk(entries, rowsPerStatement) {
		var values []any
		for _, e := range batch {
			values = append(values, e.id, e.line, e.themes, themesEdition, e.game, e.ply,
				e.rating, float64(firstDeviation), glicko.Start().Volatility)
		}
		rows := slices.Repeat([]string{"(?, ?, ?, ?, ?, ?, ?, ?, ?)"}, len(batch))
		count, err := tx.Exec(ctx, `INSERT INTO puzzles
			(id, line, themes, themes_edition, library_game, library_ply, rating, deviation, volatility)
			VALUES `+strings.Join(rows, ", ")+` ON CONFLICT (id) DO NOTHING`, values...)
		if err != nil {
			return 0, err
		}
		added += count
	}
	return added, nil
}

// catchUp brings the stored puzzles up to this release, once. Their ratings stay.
func (c *Collection) catchUp(ctx context.Context) error {
	c.catchingUp.Lock()
	defer c.catchingUp.Unlock()
	if c.isCurrent {
		return nil
	}
	if err := c.addShipped(ctx); err != nil {
		return err
	}
	if err := c.renewThemes(ctx); err != nil {
		return err
	}
	c.isCurrent = true
	return nil
}

// addShipped adds those of the shipped puzzles that the database lacks.
func (c *Collection) addShipped(ctx context.Context) error {
	shipped, err := shippedEntries()
	if err != nil {
		return err
	}
	stored, err := store.All(ctx, c.db, store.Column[string], `SELECT id FROM puzzles`)
	if err != nil {
		return err
	}
	slices.Sort(stored)
	missing := slices.DeleteFunc(slices.Clone(shipped), func(e newEntry) bool {
		_, isStored := slices.BinarySearch(stored, e.id)
		return isStored
	})
	for batch := range slices.Chunk(missing, puzzlesPerWrite) {
		err := c.db.Write(ctx, func(tx *store.Tx) error {
			_, err := insert(ctx, tx, batch)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// renewThemes works out again the themes that an earlier release gave.
func (c *Collection) renewThemes(ctx context.Context) error {
	scan := func(row store.Scanner) (newEntry, error) {
		entry, err := scanEntry(row)
		if err != nil {
			return newEntry{}, err
		}
		return prepare(entry.Puzzle), nil
	}
	outdated, err := store.All(ctx, c.db, scan, selectEntries+`WHERE themes_edition < ? ORDER BY id`, themesEdition)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(outdated, puzzlesPerWrite) {
		err := c.db.Write(ctx, func(tx *store.Tx) error {
			for _, e := range batch {
				_, err := tx.Exec(ctx, `UPDATE puzzles SET themes = ?, themes_edition = ? WHERE id = ?`, e.themes, themesEdition, e.id)
				if err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

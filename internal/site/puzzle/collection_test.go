package puzzle

import (
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/rating/glicko"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// A release stored a puzzle with fewer themes, and a failure with no date.
func storeAsReleased(t *testing.T, db *store.DB, p Puzzle, user int64) {
	_, err := db.Exec(t.Context(), `INSERT INTO puzzles (id, line, themes, library_ply, rating, deviation, volatility, attempts)
		VALUES (?, ?, ' ', 0, 1234, 90, 0.06, 7)`, p.ID(), p.String())
	must.Succeed(t, err)
	_, err = db.Exec(t.Context(), `INSERT INTO users (id, created_at) VALUES (?, 0)`, user)
	must.Succeed(t, err)
	_, err = db.Exec(t.Context(), `INSERT INTO puzzle_attempts (user_id, puzzle_id, outcome, rating_change)
		VALUES (?, ?, 'failed', -20)`, user, p.ID())
	must.Succeed(t, err)
}

func TestAnUpgradedSite(t *testing.T) {
	const user = 1
	shipped, err := Shipped()
	must.Succeed(t, err)
	old, now := shipped[0], time.Unix(2e9, 0)
	storetest.Each(t, func(t *testing.T, db *store.DB) {
		storeAsReleased(t, db, old, user)
		c, ctx := NewCollection(db), t.Context()

		t.Run("gains puzzles and themes, and keeps its ratings", func(t *testing.T) {
			counts, err := c.CountByTheme(ctx)
			must.Succeed(t, err)
			if counts[""] != len(shipped) {
				t.Errorf("the counts are %v", counts)
			}
			var themes string
			must.Succeed(t, db.QueryRow(ctx, `SELECT themes FROM puzzles WHERE id = ?`, old.ID()).Scan(&themes))
			entry, err := c.Find(ctx, old.ID())
			if err != nil || entry.Rating.Value != 1234 || entry.Attempts != 7 || len(strings.Fields(themes)) != len(old.Themes()) {
				t.Errorf("the old puzzle is %+v with %q, %v", entry, themes, err)
			}
		})

		t.Run("gives a newcomer the easiest", func(t *testing.T) {
			entry, err := c.nearest(ctx, Standing{Rating: glicko.Start()}.fittingRating(), "", 0)
			if err != nil || entry.Steps() != 1 || pieces(entry.Start) > sparsePieces {
				t.Errorf("the first puzzle is %v, %v", entry, err)
			}
			if later := (Standing{Rating: glicko.Start(), Solved: 8}).fittingRating(); later < 1000 {
				t.Errorf("after eight solves the puzzles are rated %v", later)
			}
		})

		t.Run("brings back earlier failures", func(t *testing.T) {
			if entry, err := c.NextMissed(ctx, user, now); err != nil || entry.ID() != old.ID() {
				t.Errorf("the missed puzzle is %v, %v", entry, err)
			}
			must.Succeed(t, c.Record(ctx, Try{User: user, Puzzle: old.ID(), Outcome: Solved, Over: true, At: now}))
			if agenda, err := c.Agenda(ctx, user, now); err != nil || len(agenda.Missed) != 0 {
				t.Errorf("once it is solved the agenda is %+v, %v", agenda, err)
			}
		})
	})
}

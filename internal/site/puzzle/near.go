package puzzle

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Near returns up to limit puzzles of a theme, which may be empty, those nearest to a rating first.
func (c *Collection) Near(ctx context.Context, theme Theme, rating float64, limit int) ([]Entry, error) {
	if err := c.catchUp(ctx); err != nil {
		return nil, err
	}
	return store.All(ctx, c.db, scanEntry, selectEntries+`WHERE themes LIKE ? ORDER BY ABS(rating - ?), id LIMIT ?`, theme.pattern(), rating, limit)
}

package analysis

import (
	"context"
)

// Size returns how many bytes an analysis has, without loading it, or store.ErrNotFound.
func (s SavedAnalyses) Size(ctx context.Context, id string) (size int64, err error) {
	err = s.DB.QueryRow(ctx, `SELECT octet_length(tree) FROM analyses WHERE id = ?`, id).Scan(&size)
	return size, err
}

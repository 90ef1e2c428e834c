package store

import (
	"context"
	"slices"
)

// CreateAtVersion makes a database as an earlier release left it: with the
// migrations up to a number, and then the rows of a script.
func CreateAtVersion(ctx context.Context, target string, version int64, script string) error {
	db, err := connect(ctx, target, nil)
	if err != nil {
		return err
	}
	defer db.Close()
	return db.changeSchema(ctx, func(s schema) error {
		state, err := s.state(ctx)
		if err != nil {
			return err
		}
		state.pending = slices.DeleteFunc(state.pending, func(pending int64) bool { return pending > version })
		if err := s.upgrade(ctx, state); err != nil {
			return err
		}
		_, err = s.on.ExecContext(ctx, script)
		return err
	})
}

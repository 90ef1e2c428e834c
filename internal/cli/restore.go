package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

type restoreCommand struct {
	Source string `arg:"" help:"A backup, or the SQLite file or postgres:// URL of a stopped site. It is not changed."`
	databaseFlag
}

func (c *restoreCommand) Run(ctx context.Context, con *console) error {
	ctx, stop := untilInterrupted(ctx) // so that no copy is left behind
	defer stop()
	target, err := c.target()
	if err != nil {
		return err
	}
	err = store.Restore(ctx, c.Source, target, tableProgress(con.err))
	if errors.Is(err, store.ErrInUse) {
		return fmt.Errorf("%w; name a new file or an empty database with --db", err)
	} else if err != nil {
		return err
	}
	fmt.Fprintf(con.out, "Restored %s to %s\n", store.Describe(c.Source), store.Describe(target))
	return nil
}

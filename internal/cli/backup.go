package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

type backupCommand struct {
	File string `arg:"" help:"The backup to write: an SQLite file, whichever database the site uses. It must not exist yet."`
	databaseFlag
}

func (c *backupCommand) Run(ctx context.Context, con *console) error {
	ctx, stop := untilInterrupted(ctx) // so that no draft is left behind
	defer stop()
	source, err := c.existingTarget()
	if err != nil {
		return err
	}
	if err := store.Backup(ctx, source, c.File, tableProgress(con.err)); err != nil {
		return err
	}
	fmt.Fprintf(con.out, "Backed up %s to %s\n", store.Describe(source), c.File)
	return nil
}

// tableProgress reports each copied table that has any rows.
func tableProgress(w io.Writer) store.Progress {
	return func(table string, rows int64) {
		if rows > 0 {
			fmt.Fprintf(w, "%10d %s\n", rows, table)
		}
	}
}

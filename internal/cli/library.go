package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"text/tabwriter"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

type libraryCommand struct {
	databaseFlag

	Imports      listImportsCommand  `cmd:"" help:"List the library's imports, newest first."`
	RemoveImport removeImportCommand `cmd:"" help:"Remove the games that an import added."`
	RemoveGame   removeGameCommand   `cmd:"" help:"Remove one imported game."`
}

func (c *libraryCommand) use(ctx context.Context, action func(context.Context, *library.Library) error) error {
	ctx, stop := untilInterrupted(ctx)
	defer stop()
	db, err := c.openExisting(ctx)
	if err != nil {
		return err
	}
	return errors.Join(action(ctx, library.New(db)), db.Close())
}

type listImportsCommand struct{}

func (listImportsCommand) Run(ctx context.Context, con *console, parent *libraryCommand) error {
	return parent.use(ctx, func(ctx context.Context, games *library.Library) error {
		imports, err := games.Imports(ctx, 0, math.MaxInt32)
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(con.out, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ID\tWHEN\tGAMES\tFROM")
		for _, each := range imports {
			fmt.Fprintf(table, "%d\t%s\t%d\t%q\n", each.ID, each.CreatedAt.Local().Format("2006-01-02 15:04"), each.Games, each.Name)
		}
		return table.Flush()
	})
}

type removeImportCommand struct {
	ID int64 `arg:"" help:"The import's ID, from \"chuhe library imports\"."`
}

func (c *removeImportCommand) Run(ctx context.Context, con *console, parent *libraryCommand) error {
	return parent.use(ctx, func(ctx context.Context, games *library.Library) error {
		removed, err := games.RemoveImport(ctx, c.ID)
		if errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf(`there is no import %d; "chuhe library imports" lists them`, c.ID)
		}
		fmt.Fprintln(con.out, "removed", counted(removed, "game"))
		return err
	})
}

type removeGameCommand struct {
	ID int64 `arg:"" help:"The game's ID, as in its link /analysis?library=ID."`
}

func (c *removeGameCommand) Run(ctx context.Context, con *console, parent *libraryCommand) error {
	return parent.use(ctx, func(ctx context.Context, games *library.Library) error {
		err := games.RemoveGame(ctx, c.ID)
		if errors.Is(err, store.ErrNotFound) {
			return fmt.Errorf("the library has no game %d", c.ID)
		} else if err != nil {
			return fmt.Errorf("game %d: %w", c.ID, err)
		}
		fmt.Fprintln(con.out, "removed 1 game")
		return nil
	})
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

type minePuzzlesCommand struct {
	databaseFlag
	Games uint `placeholder:"N" help:"Stop after so many games. The next run goes on from there."`
}

func (c *minePuzzlesCommand) Run(ctx context.Context, con *console) (err error) {
	db, err := c.openExisting(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	ctx, stop := untilInterrupted(ctx)
	defer stop()

	games, puzzles := library.New(db), puzzle.NewCollection(db)
	if _, err := games.GameAfter(ctx, 0); errors.Is(err, store.ErrNotFound) {
		return errors.New(`the library is empty; "chuhe import" adds games to it`)
	}
	lend := puzzle.Own(engine.New(engine.Options{}))
	mined, found, due := 0, 0, time.Now().Add(progressFirstWait)
	for err == nil && (c.Games == 0 || uint(mined) < c.Games) {
		var added int
		if added, err = puzzles.MineNext(ctx, games, lend); err == nil {
			mined, found = mined+1, found+added
		}
		if time.Now().After(due) {
			fmt.Fprintf(con.err, "%s in %s so far\n", counted(found, "puzzle"), counted(mined, "game"))
			due = time.Now().Add(progressInLog)
		}
	}
	fmt.Fprintf(con.out, "found %s in %s\n", counted(found, "puzzle"), counted(mined, "game"))
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case errors.Is(err, context.Canceled):
		return errors.New("interrupted; run the same command again to go on")
	default:
		return err
	}
}

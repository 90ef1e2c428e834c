package puzzle

import (
	"context"
	"errors"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// MiningJob mines the library until no game is left or an organiser stops it.
// There is only one, so one node at a time works on it.
const MiningJob jobs.Kind = "puzzle-mining"

// MiningTopic is announced when the state of the mining changes.
const MiningTopic = "mining"

const miningSubject = "library"

// Mining is how far the library has been searched for puzzles. It is kept in
// the database, so the work goes on where it stopped.
type Mining struct {
	Running      bool  // the site is to go on in the background
	LastGame     int64 // every game up to this ID is done
	Games, Found int
}

// Mining returns the state of the mining.
func (c *Collection) Mining(ctx context.Context) (m Mining, err error) {
	err = c.db.QueryRow(ctx, `SELECT running, last_game, games, found FROM puzzle_mining`).
		Scan(&m.Running, &m.LastGame, &m.Games, &m.Found)
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return m, err
}

// SetMining starts or stops the site's mining.
func (c *Collection) SetMining(ctx context.Context, running bool) error {
	return c.db.Write(ctx, func(tx *store.Tx) error {
		if running {
			if err := jobs.Add(ctx, tx, MiningJob, miningSubject); err != nil {
				return err
			}
		}
		return storeRunning(ctx, tx, running)
	})
}

func storeRunning(ctx context.Context, tx *store.Tx, running bool) error {
	tx.Announce(MiningTopic)
	_, err := tx.Exec(ctx, `INSERT INTO puzzle_mining (id, running, last_game, games, found) VALUES (1, ?, 0, 0, 0)
		ON CONFLICT (id) DO UPDATE SET running = excluded.running`, running)
	return err
}

// MiningWorker returns the worker for MiningJob.
func (c *Collection) MiningWorker(games *library.Library, lend Lender) jobs.Worker {
	mine := func(ctx context.Context, lease *jobs.Lease) error {
		for {
			if mining, err := c.Mining(ctx); err != nil || !mining.Running {
				return err
			}
			_, err := c.mineNext(ctx, lease, games, lend)
			if errors.Is(err, store.ErrNotFound) {
				return lease.Write(ctx, func(tx *store.Tx) error { return storeRunning(ctx, tx, false) })
			} else if err != nil {
				return err
			}
		}
	}
	return jobs.Worker{Kind: MiningJob, Do: mine}
}

// MineNext mines the first library game that has not been mined, and returns the
// number of new puzzles, or store.ErrNotFound if no game is left. It takes no
// lease, so that a command need not wait for a site that is mining too.
func (c *Collection) MineNext(ctx context.Context, games *library.Library, lend Lender) (found int, err error) {
	return c.mineNext(ctx, c.db, games, lend)
}

// A writer is the database, or a lease on it.
type writer interface {
	Write(ctx context.Context, work func(*store.Tx) error) error
}

func (c *Collection) mineNext(ctx context.Context, to writer, games *library.Library, lend Lender) (found int, err error) {
	mining, err := c.Mining(ctx)
	if err != nil {
		return 0, err
	}
	game, err := games.GameAfter(ctx, mining.LastGame)
	if err != nil {
		return 0, err
	}
	puzzles, err := Miner{Lend: lend}.Mine(ctx, game.Start, game.Moves)
	if err != nil {
		return 0, err
	}
	entries := make([]newEntry, len(puzzles))
	for i, puzzle := range puzzles {
		entries[i] = prepare(puzzle)
		entries[i].game, entries[i].ply = &game.ID, game.PlyOf(puzzle.Start)
	}
	err = to.Write(ctx, func(tx *store.Tx) error {
		added, err := insert(ctx, tx, entries)
		if err != nil {
			return err
		}
		found = int(added)
		tx.Announce(MiningTopic)
		// A command may have mined the same game meanwhile.
		_, err = tx.Exec(ctx, `INSERT INTO puzzle_mining (id, running, last_game, games, found) VALUES (1, FALSE, ?, 1, ?)
			ON CONFLICT (id) DO UPDATE SET last_game = excluded.last_game, games = puzzle_mining.games + 1,
				found = puzzle_mining.found + excluded.found
			WHERE puzzle_mining.last_game < excluded.last_game`, game.ID, added)
		return err
	})
	return found, err
}

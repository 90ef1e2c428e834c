package teach

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
)

// checkJob has a set as its subject, and checks the items that have no warnings stored.
const checkJob jobs.Kind = "set-check"

// tableWait is how long a check waits before it looks again for a table that is being built.
const tableWait = 2 * time.Second

func queueCheck(ctx context.Context, tx *store.Tx, owner int64, set string) error {
	if err := jobs.Add(ctx, tx, checkJob, set); err != nil {
		return err
	}
	return jobs.Assign(ctx, tx, checkJob, set, owner)
}

// Unchecked counts the items of a set that the engine has yet to check.
func Unchecked(ctx context.Context, from store.Querier, set string) (count int, err error) {
	err = from.QueryRow(ctx, `SELECT COUNT(*) FROM coach_items WHERE set_id = ? AND warnings IS NULL`, set).Scan(&count)
	return count, err
}

// CheckWorker returns the worker that has the engine check new and edited items.
func (s *Service) CheckWorker() jobs.Worker {
	return jobs.Worker{Kind: checkJob, Do: s.checkSet, GiveUp: abandonCheck}
}

// checkSet chooses each item afresh, since the author goes on working meanwhile.
func (s *Service) checkSet(ctx context.Context, lease *jobs.Lease) error {
	set, err := Find(ctx, s.DB, lease.Subject)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	var awaitingTables []string
	for {
		item, err := s.nextUnchecked(ctx, set.ID, awaitingTables)
		switch {
		case errors.Is(err, store.ErrNotFound) && len(awaitingTables) > 0:
			return jobs.Later{Wait: tableWait}
		case errors.Is(err, store.ErrNotFound):
			return nil
		case err != nil:
			return err
		case s.awaitsTable(item):
			awaitingTables = append(awaitingTables, item.ID)
			continue
		}
		if err := s.checkItem(ctx, lease, set, item); err != nil {
			return err
		}
		if err := lease.CheckTurn(ctx); err != nil {
			return err
		}
	}
}

// nextUnchecked puts edited items first. Their author is waiting, and the rest may be a long file.
func (s *Service) nextUnchecked(ctx context.Context, set string, passOver []string) (Item, error) {
	passed, ids := store.In(s.DB, "id", passOver)
	return scanItem(s.DB.QueryRow(ctx, selectItems+`WHERE set_id = ? AND warnings IS NULL AND NOT (`+passed+`)
		ORDER BY version DESC, place LIMIT 1`, set, ids))
}

// abandonCheck tells the author, who would otherwise wait for ever.
func abandonCheck(ctx context.Context, tx *store.Tx, set string) error {
	content, err := json.Marshal([]Warning{{Kind: CheckFailed}})
	if err != nil {
		return err
	}
	tx.Announce(Topic(set))
	_, err = tx.Exec(ctx, `UPDATE coach_items SET warnings = ? WHERE set_id = ? AND warnings IS NULL`, string(content), set)
	return err
}

// awaitsTable asks for the item's endgame table, if the site builds that one. The
// engine alone would call many a drawn ending won.
func (s *Service) awaitsTable(item Item) bool {
	class := tablebase.ClassOf(item.Diagram())
	if item.Kind != exercise.Win && item.Kind != exercise.Hold || !s.Tables.IsStandard(class) {
		return false
	}
	state := s.Tables.Want(class).State
	return state != tablebase.Ready && state != tablebase.Failed
}

func (s *Service) checkItem(ctx context.Context, lease *jobs.Lease, set Set, item Item) error {
	warnings, err := s.thinker(set.Owner, checking).check(ctx, item)
	if err != nil {
		return err
	}
	content, err := json.Marshal(warnings)
	if err != nil {
		return err
	}
	return lease.Write(ctx, func(tx *store.Tx) error {
		tx.Announce(Topic(set.ID))
		// After an edit meanwhile the item stays unchecked, and is chosen again.
		_, err := tx.Exec(ctx, `UPDATE coach_items SET warnings = ? WHERE set_id = ? AND id = ? AND version = ?`,
			string(content), set.ID, item.ID, item.Version)
		return err
	})
}

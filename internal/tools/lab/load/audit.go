package load

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
)

// audit reads every game back and compares it with what was acknowledged, and
// the site's totals with the games.
func (r *run) audit(ctx context.Context, tables []*table, report *Report) error {
	finished := make([]int, len(tables))
	var group errgroup.Group
	group.SetLimit(concurrency)
	for i, t := range tables {
		group.Go(func() (err error) {
			finished[i], err = t.audit(ctx)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, t := range tables {
		report.Finished += finished[i]
		report.Faults = append(report.Faults, t.faults...)
		report.delays = append(report.delays, t.delays...)
		for _, receipt := range t.receipts {
			report.Acknowledged += receipt.plies
		}
	}
	slices.Sort(report.delays)
	if report.Errors = r.errors.Load(); report.Errors > 0 {
		report.FirstError = *r.firstError.Load()
	}

	totals, err := r.countResults(ctx)
	if counted := totals - r.resultsBefore; err == nil && counted != report.Finished {
		report.Faults = append(report.Faults, fmt.Errorf("%d games finished, but the statistics count %d", report.Finished, counted))
	}
	return err
}

func (r *run) countResults(ctx context.Context) (int, error) {
	var totals struct{ Red, Black, Draw int }
	err := r.newClient(0).call(ctx, "/stats", nil, &totals)
	return totals.Red + totals.Black + totals.Draw, err
}

// audit returns how many of the table's games have a result.
func (t *table) audit(ctx context.Context) (finished int, err error) {
	// A resignation may have been on its way when play stopped.
	if t.game != nil && t.game.plies == len(t.game.script) {
		if err := t.resign(ctx); err != nil {
			return 0, err
		}
	}
	for _, receipt := range t.receipts {
		var stored storedGame
		if err := t.players[0].call(ctx, "/games/"+receipt.id, nil, &stored); err != nil {
			return 0, err
		}
		if fault := receipt.check(stored); fault != nil {
			t.faults = append(t.faults, fault)
		}
		if stored.Result != "*" {
			finished++
		}
	}
	if !t.config.Rated || t.config.Event != "" {
		return finished, nil // an event's players change tables
	}
	for _, player := range t.players {
		fault, err := player.auditRating(ctx, finished)
		if err != nil {
			return 0, err
		}
		if fault != nil {
			t.faults = append(t.faults, fault)
		}
	}
	return finished, nil
}

// auditRating checks that each finished game moved the player's rating exactly once.
func (c *client) auditRating(ctx context.Context, finished int) (fault, err error) {
	var profile struct{ Ratings []struct{ Games int } }
	if err := c.call(ctx, "/players/"+c.name, nil, &profile); err != nil {
		return nil, err
	}
	rated := 0
	for _, rating := range profile.Ratings {
		rated += rating.Games
	}
	if rated != finished {
		return fmt.Errorf("%s finished %d games, but %d were rated", c.name, finished, rated), nil
	}
	return nil, nil
}

package play

import (
	"context"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/holiday"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// ClockHook runs inside the transaction that stores a warning of low time, or the
// start, change or end of a player's holiday in a game that goes on.
type ClockHook func(ctx context.Context, tx *store.Tx, before, after *game.State) error

// OnClock adds a hook.
func (s *Service) OnClock(hook ClockHook) { s.clockHooks = append(s.clockHooks, hook) }

func isClockNews(before, after *game.State) bool {
	return !after.Over() && (after.Warned && !before.Warned || after.Holidays != before.Holidays)
}

func (s *Service) runClockHooks(ctx context.Context, tx *store.Tx, before, after *game.State) error {
	if !isClockNews(before, after) {
		return nil
	}
	for _, hook := range s.clockHooks {
		if err := hook(ctx, tx, before, after); err != nil {
			return err
		}
	}
	return nil
}

// holidayChange alters a member's allowance. It sees the games that a holiday would
// stop, as they are stored, and may run more than once.
type holidayChange func(allowance *holiday.Allowance, games []*game.State, now time.Time) error

// TakeHoliday begins a member's holiday, or changes its length. See holiday.Allowance.Take.
func (s *Service) TakeHoliday(ctx context.Context, member int64, days int) error {
	return s.changeHoliday(ctx, member, func(allowance *holiday.Allowance, _ []*game.State, now time.Time) error {
		return allowance.Take(days, now)
	})
}

// EndHoliday ends the member's holiday, if they are on one.
func (s *Service) EndHoliday(ctx context.Context, member int64) error {
	return s.changeHoliday(ctx, member, func(allowance *holiday.Allowance, _ []*game.State, now time.Time) error {
		allowance.End(now)
		return nil
	})
}

// SetAutomaticHolidays chooses whether a holiday begins in place of the member's loss on time.
func (s *Service) SetAutomaticHolidays(ctx context.Context, member int64, wanted bool) error {
	return s.changeHoliday(ctx, member, func(allowance *holiday.Allowance, _ []*game.State, _ time.Time) error {
		allowance.Automatic = wanted
		return nil
	})
}

// rescue begins an automatic holiday for a player who is about to lose the game on
// time, and reports whether the copy of the game may now be out of date.
func (s *Service) rescue(ctx context.Context, state *game.State, now time.Time) (outdated bool, err error) {
	if !state.NeedsHoliday(now) {
		return false, nil
	}
	user := state.UserToMove()
	if allowance, err := holiday.Load(ctx, s.db, user); err != nil || !allowance.Automatic || allowance.Longest(now) == 0 {
		return false, err
	}
	return true, s.changeHoliday(ctx, user, func(allowance *holiday.Allowance, games []*game.State, now time.Time) error {
		// The copy may lack a move that was made on another node, or the refund of an outage.
		needsIt := func(stored *game.State) bool { return stored.UserToMove() == user && stored.NeedsHoliday(now) }
		if slices.ContainsFunc(games, needsIt) {
			allowance.TakeAutomatically(now)
		}
		return nil
	})
}

// endsAutomaticHoliday reports whether a change is a move by a player who was on one.
func endsAutomaticHoliday(before, after *game.State, now time.Time) bool {
	return len(after.Moves) > len(before.Moves) && before.Paused(now) && before.Holidays[before.Turn()].Automatic
}

func (s *Service) endAutomaticHoliday(ctx context.Context, member int64) error {
	return s.changeHoliday(ctx, member, func(allowance *holiday.Allowance, _ []*game.State, now time.Time) error {
		if allowance.Current(now).Automatic {
			allowance.End(now)
		}
		return nil
	})
}

func (s *Service) changeHoliday(ctx context.Context, member int64, apply holidayChange) error {
	// A clock that is stopped must first have had back the time of an outage.
	if err := s.settleDowntime(ctx); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error { return s.changeHolidayWithin(ctx, tx, member, apply) })
}

// changeHolidayWithin stores the allowance together with its effect on all of the
// member's games. Like changeWithin, it takes no room's lock.
func (s *Service) changeHolidayWithin(ctx context.Context, tx *store.Tx, member int64, apply holidayChange) error {
	before, err := holiday.Lock(ctx, tx, member)
	if err != nil {
		return err
	}
	games, err := tx.LockPausableGames(ctx, member)
	if err != nil {
		return err
	}
	allowance, now := before, s.Now()
	if err := apply(&allowance, games, now); err != nil {
		return err
	}
	if err := holiday.Save(ctx, tx, member, before, allowance); err != nil {
		return err
	}
	current := allowance.Current(now).Holiday
	for _, stored := range games {
		changed := *stored
		if changed.SetHoliday(member, current, now); changed.Version == stored.Version {
			continue
		}
		if err := tx.UpdateGame(ctx, stored, &changed); err != nil {
			return err
		}
		s.announceAfterCommit(tx, &changed)
		if err := s.runClockHooks(ctx, tx, stored, &changed); err != nil {
			return err
		}
	}
	return nil
}

// ObserveHolidays is the StartHook that stops the clock of a player who is on holiday.
func (s *Service) ObserveHolidays(ctx context.Context, tx *store.Tx, state *game.State) error {
	if !state.Pausable() {
		return nil
	}
	users := []int64{state.Seats[0].User, state.Seats[1].User}
	slices.Sort(users) // the order of their locks
	for _, user := range users {
		if user == 0 {
			continue
		}
		allowance, err := holiday.Lock(ctx, tx, user)
		if err != nil {
			return err
		}
		now := s.Now()
		state.SetHoliday(user, allowance.Current(now).Holiday, now)
	}
	return nil
}

// PauseAdoptedGames is the hook for a guest who signs in as a member who is on holiday.
func (s *Service) PauseAdoptedGames(ctx context.Context, tx *store.Tx, _, member int64) error {
	return s.changeHolidayWithin(ctx, tx, member, func(*holiday.Allowance, []*game.State, time.Time) error { return nil })
}

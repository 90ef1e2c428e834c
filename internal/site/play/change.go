package play

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// maxAttempts bounds the retries of a command that keeps losing to other nodes.
const maxAttempts = 10

// command changes a game or refuses to. It may run more than once.
type command func(g *game.Game, now time.Time) error

// change applies a command, stores its effect, and only then shows it. The
// snapshot is valid with a nil error.
func (s *Service) change(ctx context.Context, id string, apply command) (*game.Snapshot, error) {
	r := s.enter(id)
	defer s.leave(r)
	r.mu.Lock()
	defer r.mu.Unlock()

	reload := r.game == nil
	for range maxAttempts {
		if reload {
			if err := r.reload(ctx, s.db); err != nil {
				return nil, err
			}
		}
		now, err := s.fairTime(ctx, &r.game.State)
		if err != nil {
			return nil, err
		}
		if outdated, err := s.rescue(ctx, &r.game.State, now); err != nil {
			return nil, err
		} else if outdated {
			reload = true
			continue
		}
		before := r.game.State
		refusal := apply(r.game, now)
		if r.game.Version == before.Version {
			if reload {
				return r.latest.Load(), refusal
			}
			reload = true // the answer may rest on a copy that another node has outdated
			continue
		}
		if endsAutomaticHoliday(&before, &r.game.State, now) {
			// That changes all of the player's games, so it is stored before the move.
			r.game, reload = nil, true
			if err := s.endAutomaticHoliday(ctx, before.UserToMove()); err != nil {
				return nil, err
			}
			continue
		}
		r.checked.Store(time.Now().UnixMilli())
		reply, err := s.playConditional(ctx, &before, r.game, now)
		if err == nil {
			err = s.save(ctx, &before, &r.game.State, reply, now)
		}
		if err == nil {
			return s.announce(r, &before), refusal
		}
		r.game, reload = nil, true
		if !errors.Is(err, store.ErrConflict) {
			return nil, err
		}
	}
	return nil, store.ErrConflict
}

// changeWithin applies a command that ends a game, or alters one that is over,
// inside the caller's transaction. It takes no room's lock, whose holder may be
// waiting for that transaction, so this node learns of the change as the others do.
func (s *Service) changeWithin(ctx context.Context, tx *store.Tx, id string, apply command) error {
	before, err := tx.LockGame(ctx, id)
	if err != nil {
		return err
	}
	g, err := game.Restore(before)
	if err != nil {
		return err
	}
	if err := apply(g, s.Now()); err != nil || g.Version == before.Version {
		return err
	}
	if err := s.runEndingHooks(ctx, tx, before, &g.State); err != nil {
		return err
	}
	if err := tx.UpdateGame(ctx, before, &g.State); err != nil {
		return err
	}
	if err := advanceConditionals(ctx, tx, before, &g.State, xiangqi.Move{}); err != nil {
		return err
	}
	s.announceAfterCommit(tx, &g.State)
	return s.runResultHooks(ctx, tx, before, &g.State)
}

// announceAfterCommit tells all nodes, this one too, of a change made outside the game's room.
func (s *Service) announceAfterCommit(tx *store.Tx, state *game.State) {
	tx.AfterCommit(func() {
		s.noteVersions(map[string]int64{state.ID: state.Version})
		s.db.AnnounceGame(state.ID, state.Version)
	})
}

// save stores a changed game, with all that must commit along with it. The reply is
// what playConditional returned.
func (s *Service) save(ctx context.Context, before, changed *game.State, reply xiangqi.Move, now time.Time) error {
	started := before.Status() == game.Waiting && changed.Status() == game.Playing
	recorded := before.Over() && !slices.Equal(before.Moves, changed.Moves)
	judged := before.Result != changed.Result || before.Reason != changed.Reason || recorded
	rematched := before.Rematch != changed.Rematch
	offered := before.Offers != changed.Offers && len(before.Moves) == len(changed.Moves)
	moveHooks := s.hooksForMove(before, changed)
	hooked := started || judged || rematched || offered || len(moveHooks) > 0 || isClockNews(before, changed)
	if !hooked && !affectsConditionals(before, changed) {
		return s.db.UpdatePlay(ctx, before, changed)
	}

	stored := *before // a copy, so that the usual move's can stay off the heap
	var after game.State
	err := s.db.Write(ctx, func(tx *store.Tx) error {
		after = *changed // hooks start afresh if the transaction is retried
		if started {
			if err := s.runStartHooks(ctx, tx, &after); err != nil {
				return err
			}
		}
		if judged {
			if err := s.runEndingHooks(ctx, tx, &stored, &after); err != nil {
				return err
			}
		}
		if err := tx.UpdateGame(ctx, &stored, &after); err != nil {
			return err
		}
		if err := advanceConditionals(ctx, tx, &stored, &after, reply); err != nil {
			return err
		}
		for _, hook := range moveHooks {
			if err := hook.Run(ctx, tx, &after); err != nil {
				return err
			}
		}
		if err := s.runClockHooks(ctx, tx, &stored, &after); err != nil {
			return err
		}
		if judged {
			return s.runResultHooks(ctx, tx, &stored, &after)
		}
		if rematched {
			return s.insertRematch(ctx, tx, &after, now)
		}
		return s.runOfferHooks(ctx, tx, &stored, &after)
	})
	if err == nil {
		*changed = after
	}
	return err
}

// hooksForMove returns the hooks that want a change, which are none unless it is
// a move or a takeback.
func (s *Service) hooksForMove(before, changed *game.State) (wanting []MoveHook) {
	for _, hook := range s.moveHooks {
		if len(changed.Moves) != len(before.Moves) && hook.Wants(changed) {
			wanting = append(wanting, hook)
		}
	}
	return wanting
}

func (s *Service) runStartHooks(ctx context.Context, tx *store.Tx, state *game.State) error {
	for _, hook := range s.startHooks {
		if err := hook(ctx, tx, state); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) runOfferHooks(ctx context.Context, tx *store.Tx, before, after *game.State) error {
	if before.Offers == after.Offers {
		return nil
	}
	for _, hook := range s.offerHooks {
		if err := hook(ctx, tx, before, after); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) runEndingHooks(ctx context.Context, tx *store.Tx, before, after *game.State) error {
	for _, hook := range s.endingHooks {
		if err := hook(ctx, tx, before, after); err != nil {
			return err
		}
	}
	return nil
}

func (s *Service) runResultHooks(ctx context.Context, tx *store.Tx, before, after *game.State) error {
	seats := after.Seats
	for _, hook := range s.resultHooks {
		if err := hook(ctx, tx, before, after); err != nil {
			return err
		}
	}
	if after.Seats == seats {
		return nil
	}
	return tx.UpdateGame(ctx, after, after)
}

// announce tells everyone about a change that has been stored.
func (s *Service) announce(r *room, before *game.State) *game.Snapshot {
	snapshot := r.publish()
	s.db.AnnounceGame(snapshot.ID, snapshot.Version)
	if len(snapshot.Moves) > len(before.Moves) {
		s.moves.Add(1)
	}
	s.think(&snapshot.State)
	return snapshot
}

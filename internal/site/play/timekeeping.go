package play

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/singleflight"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	heartbeatInterval = time.Second
	wakeInterval      = 100 * time.Millisecond
	wakeBatch         = 512
	wakeWorkers       = 16 // enough for the writes to share commits
	tidyInterval      = 10 * time.Minute
	attendanceMemory  = 12 * time.Hour
)

// pulse is this node's last sign of life in the database.
type pulse struct {
	last  atomic.Int64 // Unix milliseconds
	calls singleflight.Group
	nodes []string // those alive at the last heartbeat
}

// Healthy reports whether this node has lately written to the database.
func (s *Service) Healthy() bool {
	return s.Now().Sub(time.UnixMilli(s.pulse.last.Load())) <= store.NodeTimeout
}

func (s *Service) beat(ctx context.Context) error {
	_, err, _ := s.pulse.calls.Do("", func() (any, error) {
		var noted time.Time
		downtime, err := s.db.Heartbeat(context.WithoutCancel(ctx), s.node, func() time.Time {
			noted = s.Now()
			return noted
		})
		if err != nil {
			return nil, err
		}
		s.pulse.last.Store(noted.UnixMilli())
		if downtime > 0 {
			s.log.Info("running clocks were given back the time that the site was down", "downtime", downtime)
		}
		return nil, nil
	})
	return err
}

// settleDowntime does not wait for the next heartbeat to notice an outage.
func (s *Service) settleDowntime(ctx context.Context) error {
	if s.Healthy() {
		return nil
	}
	return s.beat(ctx)
}

// fairTime returns the time by which to judge a game's clocks. After an outage
// it first has the lost time refunded, so that nobody loses for having been
// unable to move. The refund raises the game's version, which makes a command
// on the old copy start again.
func (s *Service) fairTime(ctx context.Context, state *game.State) (time.Time, error) {
	if state.Time.Timed() && !state.Over() {
		if err := s.settleDowntime(ctx); err != nil {
			return time.Time{}, err
		}
	}
	return s.Now(), nil
}

// beatAndCountNodes also has watchers look again at who is present when a node
// comes or goes, since a node that dies announces nothing.
func (s *Service) beatAndCountNodes(ctx context.Context) error {
	if err := s.beat(ctx); err != nil {
		return err
	}
	nodes, err := s.db.LiveNodes(ctx, s.Now())
	if err != nil {
		return err
	}
	if !slices.Equal(nodes, s.pulse.nodes) {
		s.pulse.nodes = nodes
		s.db.Announce(s.nodesTopic())
	}
	return nil
}

func (s *Service) nodesTopic() string { return "nodes:" + s.node }

// wakeDueGames ends games on time and resumes the computer's moves, whichever
// node they were last played on.
func (s *Service) wakeDueGames(ctx context.Context) error {
	s.mu.Lock()
	busy := len(s.thinking)
	s.mu.Unlock()
	ids, err := s.db.GamesToWake(ctx, s.Now(), wakeBatch+busy)
	if err != nil {
		return err
	}
	var workers errgroup.Group
	workers.SetLimit(wakeWorkers)
	for _, id := range ids {
		s.mu.Lock()
		_, thinking := s.thinking[id]
		s.mu.Unlock()
		if !thinking {
			workers.Go(func() error { return s.wake(ctx, id) })
		}
	}
	return workers.Wait()
}

func (s *Service) wake(ctx context.Context, id string) error {
	snapshot, err := s.change(ctx, id, func(g *game.Game, now time.Time) error {
		g.Expire(now)
		g.Warn(now)
		g.Postpone(now)
		return nil
	})
	if err == nil && s.Healthy() {
		s.think(&snapshot.State)
	}
	return err
}

func (s *Service) tidy(ctx context.Context) error {
	return s.db.Tidy(ctx, s.Now().Add(-attendanceMemory))
}

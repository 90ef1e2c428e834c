package analysis

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
)

// Engines runs searches in the turns that a pool gives, but on engines of its
// own. Reviews and the computer's moves clear the tables of the pool's engines,
// and a search that lost its table between turns would never deepen.
type Engines struct {
	pool *enginepool.Pool
	idle chan *engine.Engine
}

// NewEngines returns Engines that make an engine when one is first needed, and
// never more than the pool has.
func NewEngines(pool *enginepool.Pool) *Engines {
	return &Engines{pool: pool, idle: make(chan *engine.Engine, pool.Size())}
}

func (e *Engines) use(ctx context.Context, work func(*engine.Engine) error) error {
	return e.pool.Use(ctx, enginepool.Background, func(*engine.Engine) error {
		var own *engine.Engine
		select {
		case own = <-e.idle:
		default:
			own = engine.New(engine.Options{})
		}
		err := work(own)
		e.idle <- own // not deferred, so that one that has panicked is dropped
		return err
	})
}

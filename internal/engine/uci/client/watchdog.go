package client

import (
	"context"
	"time"
)

// watch runs beside a search until ctx ends. It tells the engine to stop when the
// limits say so, and calls giveUp if the engine does not, or falls silent.
func (e *Engine) watch(ctx context.Context, limits Limits, giveUp func()) {
	stop, overtime := limits.Stop, afterIfSet(limits.StopAfter)
	var overdue <-chan time.Time
	pulse := time.Tick(e.patience) // nil for no patience
	heard, asked := e.process.heard.Load(), false
	for {
		select {
		case <-ctx.Done():
			return
		case <-overdue:
			giveUp()
			return
		case <-pulse:
			// A deep search may have nothing to say, but must still answer isready.
			silent := e.process.heard.Load() == heard
			if silent && asked {
				giveUp()
				return
			}
			heard, asked = e.process.heard.Load(), silent
			if silent {
				e.process.send("isready")
			}
			continue
		case <-stop:
		case <-overtime:
		}
		stop, overtime, overdue = nil, nil, afterIfSet(e.patience)
		e.process.send("stop")
	}
}

func afterIfSet(wait time.Duration) <-chan time.Time {
	if wait <= 0 {
		return nil
	}
	return time.After(wait)
}

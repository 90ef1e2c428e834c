package search

import (
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

// Limits says when a search ends. A zero field sets no limit. The first
// iteration always finishes, so that there is a move worth playing.
type Limits struct {
	Depth int
	// Nodes ends the search at once, and SoftNodes after the iteration.
	Nodes, SoftNodes int64
	// Time ends the search at once. SoftTime is the time to aim for, which
	// stretches or shrinks with how settled the best move is.
	Time, SoftTime time.Duration
	// Mate ends the search on finding a mate in so many moves, or well past
	// the depth at which there would be one.
	Mate int
	// PonderHit, if not nil, holds the clock until it is closed.
	PonderHit <-chan struct{}
}

// Budget shares out a clock, of which overhead is lost on every move. It
// returns the time to aim for and the most to spend.
func Budget(remaining, increment, overhead time.Duration, movesToGo int) (soft, hard time.Duration) {
	const usualMovesToGo = 26
	if movesToGo <= 0 || movesToGo > usualMovesToGo {
		movesToGo = usualMovesToGo
	}
	usable := max(remaining-overhead, 0)
	share := usable/time.Duration(movesToGo) + increment*3/4 - overhead/2
	share = max(share, usable/(4*usualMovesToGo))
	hard = max(min(4*share, usable*3/5), time.Microsecond)
	return max(min(share*3/4, hard), time.Microsecond), hard
}

// pollInterval is the number of nodes between looks at the clock.
const pollInterval = 512

func (w *worker) shouldStop() bool {
	if w.nodes >= w.nextPoll {
		w.poll()
	}
	return w.stopped
}

func (w *worker) poll() {
	w.sharedNodes.Store(w.nodes)
	w.nextPoll = w.nodes + pollInterval
	if !w.isMain {
		w.stopped = w.stop.Load()
		return
	}
	if w.rootDepth == 1 {
		return
	}
	if w.Nodes > 0 {
		left := w.Nodes - w.totalNodes()
		w.nextPoll = min(w.nextPoll, w.nodes+left)
		w.stopped = w.stopped || left <= 0
	}
	w.stopped = w.stopped || w.ctx.Err() != nil || w.Time > 0 && w.timeUsed() >= w.Time
}

// timeUsed is zero while pondering. Only the main thread calls it.
func (j *job) timeUsed() time.Duration {
	if j.PonderHit != nil {
		select {
		case <-j.PonderHit:
			j.PonderHit, j.clockStart = nil, time.Now()
		default:
			return 0
		}
	}
	return time.Since(j.clockStart)
}

// pace follows how settled the search is from one iteration to the next.
type pace struct {
	move         board.Move
	stableDepths int
	averageScore int
}

// stretch returns the factor on the soft time limit after an iteration.
func (p *pace) stretch(best *rootMove, nodes int64) float64 {
	if p.move == board.NoMove {
		p.averageScore = best.Score
	}
	p.stableDepths++
	if best.move() != p.move {
		p.move, p.stableDepths = best.move(), 0
	}
	stability := 1.35 - 0.07*float64(min(p.stableDepths, 8))
	effort := 1.9 - 1.3*float64(best.nodes)/float64(max(nodes, 1))
	worry := 1 + float64(min(max(p.averageScore-best.Score, -15), 50))/100
	p.averageScore = (p.averageScore + best.Score) / 2
	return stability * effort * worry
}

// mateSearchMargin allows, in plies, for the reductions along a mating line.
const mateSearchMargin = 10

// isDone reports whether to end the search after an iteration.
func (w *worker) isDone(p *pace) bool {
	stretch := p.stretch(&w.roots[0], w.nodes)
	best := w.progress.Lines[0]
	plies, isMate := MatePlies(best.Score)
	switch {
	case w.Depth > 0 && w.rootDepth >= w.Depth:
		return true
	case w.SoftNodes > 0 && w.totalNodes() >= w.SoftNodes:
		return true
	case w.Mate > 0 && isMate && best.Score > 0 && (plies+1)/2 <= w.Mate:
		return true
	case w.Mate > 0 && (w.rootDepth-mateSearchMargin)/2 >= w.Mate:
		return true
	case isMate && w.Depth == 0 && w.Lines <= 1 && w.rootDepth >= 2*plies+8:
		return true // so far past the mate, a shorter one is unlikely
	case w.SoftTime > 0 && len(w.roots) == 1 && w.timeUsed() > 0:
		return true
	case w.SoftTime > 0 && float64(w.timeUsed()) >= stretch*float64(w.SoftTime):
		return true
	}
	w.nextPoll = w.nodes
	return false
}

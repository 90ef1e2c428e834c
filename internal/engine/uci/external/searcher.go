package external

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/client"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// deepest stands for no limit, since both protocols have it and it ends at a mate.
	deepest = 64

	// An engine that ignores a limit of nodes is stopped when one that takes
	// slowestNode for each would have reached it.
	slowestNode = 20 * time.Microsecond
	leastTime   = time.Second

	// maxUnscored is how many moves in a row may be followed for want of a score.
	maxUnscored = 8
)

// Searcher is one process of a program, started again whenever it has failed or
// has been stopped for being idle.
type Searcher struct {
	program *Program

	mu      sync.Mutex
	process *client.Engine // nil while none runs
	idle    *time.Timer
	lines   int // as MultiPV is set; 0 in a new process
	forget  bool
}

// MostLines returns how many lines a search can give.
func (s *Searcher) MostLines() int { return s.program.mostLines }

// Reset forgets earlier searches.
func (s *Searcher) Reset() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forget = true
}

// Search has the contract of [engine.Engine.Search], for the limits Depth, Nodes,
// MoveTime, Lines, Only, Exclude and Report. A search that is limited by MoveTime
// alone is for play, and gives only a move. If the engine is at fault, the
// error is a *Failure.
func (s *Searcher) Search(ctx context.Context, game *xiangqi.Game, limits engine.Limits) (engine.Result, error) {
	if len(candidates(game, limits)) == 0 {
		return engine.Result{}, engine.ErrNoMove
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.idle != nil {
		s.idle.Stop()
	}
	result, err := s.prepareAndSearch(ctx, game, limits)
	if err == nil {
		s.idle = time.AfterFunc(s.program.timing.Idle, s.rest)
		return result, nil
	}
	s.stop()
	if closed := s.program.life.Err(); closed != nil {
		return engine.Result{}, closed
	}
	failure := &Failure{Engine: s.program.Name, Fault: faultOf(err), Cause: err}
	if s.program.onFailure != nil {
		s.program.onFailure(failure)
	}
	return engine.Result{}, failure
}

func (s *Searcher) rest() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stop()
}

func (s *Searcher) stop() {
	if s.process != nil {
		s.process.Close()
	}
	s.process, s.lines = nil, 0
}

func (s *Searcher) prepareAndSearch(ctx context.Context, game *xiangqi.Game, limits engine.Limits) (engine.Result, error) {
	if err := s.wake(); err != nil {
		return engine.Result{}, err
	}
	scale := 1.0
	if !isForPlay(limits) {
		var err error
		if scale, err = s.scale(); err != nil {
			return engine.Result{}, err
		}
	}
	if err := s.prepare(limits.Lines); err != nil {
		return engine.Result{}, err
	}
	return s.search(ctx, game, limits, scale, maxUnscored)
}

func isForPlay(limits engine.Limits) bool {
	return limits.MoveTime > 0 && limits.Nodes == 0 && limits.Depth == 0 && limits.Report == nil
}

// wake replaces a process that has died while it was idle, which nobody need hear of.
func (s *Searcher) wake() (err error) {
	if err := s.program.life.Err(); err != nil {
		return err
	}
	if s.process != nil {
		ctx, cancel := context.WithTimeout(s.program.life, s.program.timing.Answer)
		defer cancel()
		if s.process.Ready(ctx) == nil {
			return nil
		}
		s.stop()
	}
	s.process, err = s.program.start()
	return err
}

func (s *Searcher) prepare(lines int) error {
	ctx, cancel := context.WithTimeoutCause(s.program.life, s.program.timing.Start, client.ErrHung)
	defer cancel()
	if s.forget {
		s.forget = false
		if err := s.process.NewGame(ctx); err != nil {
			return err
		}
	}
	lines = min(max(lines, 1), s.MostLines())
	if s.MostLines() == 1 || lines == s.lines {
		return nil
	}
	s.lines = lines
	return s.process.Set(ctx, client.Option{Name: "MultiPV", Value: strconv.Itoa(lines)})
}

func (s *Searcher) search(ctx context.Context, game *xiangqi.Game, limits engine.Limits, scale float64, unscored int) (engine.Result, error) {
	allowed := candidates(game, limits)
	if len(allowed) == 1 && limits.Report == nil && !isForPlay(limits) && unscored > 0 {
		return s.follow(ctx, game, allowed[0], limits, scale, unscored-1)
	}
	position := game.Position()
	isAllowed := func(move xiangqi.Move) bool { return slices.Contains(allowed, move) }
	heard := &lineReader{game: game.Clone(), losing: game.LosingMoves(), scale: scale, report: limits.Report, began: time.Now()}
	asked := translate(limits)
	asked.Stop = ctx.Done()
	if !isForPlay(limits) {
		asked.Report = heard.read
	}
	asked.Banned = slices.DeleteFunc(position.LegalMoves(), isAllowed)

	reply, err := s.process.Search(s.program.life, game, asked)
	if err == nil && reply.Declined() && game.Ply() > 0 && ctx.Err() == nil {
		// Its own rules may have ended the game, so it is asked without the history.
		reply, err = s.process.Search(s.program.life, xiangqi.NewGame(position, game.Rules()), asked)
	}
	switch {
	case err != nil:
		return engine.Result{}, err
	case reply.Garbled != nil && ctx.Err() != nil:
		reply.Move = allowed[0] // it was stopped before it had a move
	case reply.Declined():
		return engine.Result{}, fmt.Errorf("%w, but %.40q in %s", errNoMove, reply.MoveText, position.FEN())
	case reply.Garbled != nil || !position.IsLegal(reply.Move) || isRefused(game, reply.Move):
		return engine.Result{}, fmt.Errorf("%w, %.40q in %s", errIllegalMove, reply.MoveText, position.FEN())
	}
	if heard.scored || isForPlay(limits) || ctx.Err() != nil {
		return heard.result(reply), nil
	}
	if unscored == 0 {
		return engine.Result{}, errNoScore
	}
	return s.follow(ctx, game, reply.Move, limits, scale, unscored-1)
}

// follow values one move by searching the position after it. Not every engine can be
// kept to one move, and many answer at once, with no score, if they have no choice.
func (s *Searcher) follow(ctx context.Context, game *xiangqi.Game, move xiangqi.Move, limits engine.Limits, scale float64, unscored int) (engine.Result, error) {
	after := game.Clone()
	if err := after.Replay(move); err != nil {
		return engine.Result{}, err
	}
	line := engine.Line{Rank: 1, Moves: []xiangqi.Move{move}}
	if verdict, ended := endsWith(game, after); ended {
		line.Score = scoreOfVerdict(verdict, game.Position().Turn())
		return engine.Result{Move: move, Lines: []engine.Line{line}}, nil
	}
	limits.Only, limits.Exclude, limits.Report = nil, nil, nil
	answer, err := s.search(ctx, after, limits, scale, unscored)
	if err != nil {
		return engine.Result{}, err
	}
	best := answer.Lines[0]
	line.Depth, line.Score, line.Moves = best.Depth+1, scoreBefore(best.Score), append(line.Moves, best.Moves...)
	line = judgeLine(game.Clone(), game.LosingMoves(), line)
	return engine.Result{Move: move, Lines: []engine.Line{line}, Nodes: answer.Nodes}, nil
}

func translate(limits engine.Limits) client.Limits {
	asked := client.Limits{Depth: limits.Depth, Nodes: limits.Nodes, MoveTime: limits.MoveTime, StopAfter: limits.MoveTime}
	if limits.Nodes > 0 {
		asked.StopAfter = cmp.Or(limits.MoveTime, leastTime+time.Duration(limits.Nodes)*slowestNode)
	} else if limits.MoveTime == 0 {
		asked.Depth = cmp.Or(limits.Depth, deepest)
	}
	return asked
}

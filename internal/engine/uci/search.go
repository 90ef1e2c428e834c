package uci

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// search is one "go", from the request to the closing line.
type search struct {
	job
	out      *output
	settings settings
	infinite bool
	game     *xiangqi.Game // nil when there is nothing to search
	limits   engine.Limits
}

// startSearch answers even a bad "go" with a closing line, or the GUI would
// wait for ever.
func (s *session) startSearch(args []string) {
	r, err := parseRequest(args)
	if err == nil && s.position == nil {
		err = errNoPosition
	}
	if err == nil && r.has("perft") {
		s.startPerft(r.numbers["perft"])
		return
	}

	current := &search{out: s.out, settings: s.settings, infinite: r.infinite}
	current.endless = r.infinite || !r.hasLimit() && s.settings.level == 0
	current.drawOffered.Store(r.drawOffered)
	if r.ponder {
		current.ponderHit = make(chan struct{})
	}
	if err == nil {
		err = s.aim(current, r)
	}
	if err != nil {
		s.out.problem(err)
	}
	s.worker.start(&current.job, func() { current.run(s.worker) })
	if s.settings.batch && !current.endless && !r.ponder {
		s.worker.wait()
	}
}

// aim gives the search its game and limits. Legal searchmoves are searched
// even when others among them are reported as an error.
func (s *session) aim(current *search, r request) error {
	if s.settings.ucci && r.has("depth") && r.numbers["depth"] == 0 {
		return nil // UCCI's way to ask for no search
	}
	only, badMove := s.position.legalMoves(r.searchMoves, s.settings.ranks)
	if badMove != nil {
		badMove = fmt.Errorf("searchmoves: %w", badMove)
		if len(only) == 0 {
			return badMove
		}
	}
	game, err := s.position.game(s.settings.rules)
	if err != nil {
		return err
	}
	current.game = game
	current.limits = r.limits(s.position.current.Turn(), s.settings)
	current.limits.Only = only
	current.limits.Exclude = s.position.banned
	current.limits.Seed = cmp.Or(uint64(s.settings.seed), s.gameSeed)
	current.limits.PonderHit = current.ponderHit
	return badMove
}

func (s *search) run(w *worker) {
	result, found := s.think(w)

	// Both protocols forbid moving before the GUI has ended these modes.
	if s.infinite {
		<-s.ctx.Done()
	} else if s.ponderHit != nil {
		select {
		case <-s.ctx.Done():
		case <-s.ponderHit:
		}
	}

	// The GUI may answer the closing line at once, and must find us idle.
	s.finished.Store(true)
	switch {
	case found:
		s.out.line(bestMoveLine(result, s.settings.ranks, s.settings.ucci && s.drawOffered.Load()))
	case s.settings.ucci:
		s.out.line("nobestmove")
	default:
		s.out.line("bestmove (none)")
	}
}

func (s *search) think(w *worker) (result engine.Result, found bool) {
	if s.game == nil {
		return result, false
	}
	searcher := w.engineWith(s.settings.engine)
	var reportedNodes int64
	limits := s.limits
	limits.Report = func(line engine.Line) {
		reportedNodes = line.Nodes
		s.out.line(infoLine(line, s.settings))
	}
	began := time.Now()
	result, err := searcher.Search(s.ctx, s.game, limits)
	if err != nil {
		if !errors.Is(err, engine.ErrNoMove) {
			s.out.problem(err)
		}
		return result, false
	}
	// The last lines carry the totals, including an unfinished iteration's.
	if reportedNodes != result.Nodes {
		for _, line := range result.Lines {
			line.Nodes, line.Elapsed = result.Nodes, time.Since(began)
			limits.Report(line)
		}
	}
	return result, true
}

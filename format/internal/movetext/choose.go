package movetext

import (
	"cmp"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/text/spelling"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A path is one way to divide the candidates so far into played and quoted ones.
type path struct {
	score int
	last  int // the last played step, counted from 1
	course
	board *xiangqi.Position // nil if it is not known
}

// A course is what a path means for the text to come. Of two paths with the same
// course, only the better one matters.
type course struct {
	hash  uint64 // of the board
	ranks spelling.Ranks
	due   int // the half that the next move should have

	begun      bool // the game has a move
	setUp      bool // the game has a position of its own, so it may start at any number
	lost       bool // a move was illegal or missing
	rounds     int8 // how many numbers it has had, up to 2
	sparse     bool // some round had no number
	renumbers  bool // Black's move has had its own number after a comment
	splits     bool // Black's move has stood on a line of its own, without a number
	introduced bool // a colon came before the present lines of moves
	supposed   bool // and words that say they were not played
	unsure     bool // the last line of played moves looks like a quotation
	opening    style
	habit      style // of all the played moves
	indent     int
	tookLast   bool // the last candidate was played
	line       int  // of the last played move, while the search is on that line
	worth      int  // of that move
}

// A step is a played candidate, and the step before it.
type step struct {
	candidate, previous int
}

// A chooser finds the best path through a passage by a beam search: it follows
// only so many paths at once, so its cost is in proportion to the text.
type chooser struct {
	*passage
	index       int // of the candidate at hand
	letters     spelling.Letters
	paths, next []path
	steps       []step
}

// choose decides which moves were played, given the paths on which the passage
// may start. It makes words of the others.
func (p *passage) choose(starts []path) {
	const (
		widest    = 32
		narrowest = 12
		effort    = 50_000 // candidates times paths
	)
	width := min(max(effort/len(p.candidates), narrowest), widest)
	c := chooser{passage: p, paths: starts, letters: p.usualLetters()}
	for c.index = range p.candidates {
		c.next = c.next[:0]
		for i := range c.paths {
			c.quote(c.paths[i])
		}
		for i := range c.paths {
			c.weigh(c.paths[i])
		}
		c.paths = appendBest(c.paths[:0], c.next, width)
	}

	played := c.paths[0].last
	for i, candidate := range slices.Backward(p.candidates) {
		if played > 0 && c.steps[played-1].candidate == i {
			played = c.steps[played-1].previous
			continue
		}
		p.lines[candidate.line].moves--
		for at := candidate.start; at <= candidate.move; at++ {
			p.lexemes[at].quoted = true
		}
	}
}

// appendBest appends the paths that are worth following, best first. While a
// comment quotes a line, the right path falls behind all that play it, so the
// paths that have reached any one move may fill only part of the beam.
func appendBest(best, paths []path, width int) []path {
	slices.SortStableFunc(paths, func(a, b path) int { return cmp.Compare(b.score, a.score) })
	for _, p := range paths {
		alike := 0
		for i := range best {
			if p.lost && best[i].lost || !p.lost && !best[i].lost && best[i].due == p.due {
				alike++
			}
		}
		if alike < max(width/8, 2) && len(best) < width {
			best = append(best, p)
		}
	}
	return best
}

// usualLetters tells whether more of the moves show WXF or Vietnamese notation.
func (p *passage) usualLetters() spelling.Letters {
	tokens := make([]spelling.Token, len(p.candidates))
	for i := range p.candidates {
		tokens[i] = p.lexemes[p.candidates[i].move].token
	}
	return spelling.LettersOf(tokens)
}

// quote continues a path on which the candidate is part of a comment.
func (c *chooser) quote(p path) {
	candidate := &c.candidates[c.index]
	p.score -= p.costToQuote(candidate)
	p.tookLast, p.worth = false, 0
	if p.line != candidate.line {
		p.line = -1
	}
	c.keep(p, false)
}

// play continues a path on which the candidate was played. It is worth so much if
// it is legal, and so much if not: an illegal move in a place of honour is the
// writer's slip, which must be reported rather than passed over.
func (c *chooser) play(p path, ifLegal, ifIllegal int) {
	candidate := &c.candidates[c.index]
	if !p.begun {
		p.opening = candidate.style
	}
	if candidate.number != 0 || p.isNumberedAbove(candidate) {
		p.rounds = min(p.rounds+1, 2)
	} else if p.due%2 == 0 {
		p.sparse = true
	}
	if p.linkTo(candidate) > nextLine {
		p.introduced, p.supposed = p.begun && candidate.introduced, p.begun && candidate.supposed
	}
	if candidate.link > sameLine {
		p.indent = candidate.indent
		p.unsure = p.introduced || candidate.style&(likeProse|markNumbered) != 0 || ifLegal < listed
	}
	p.splits = p.splits || p.rounds > 0 && p.due%2 == 1 && candidate.number == 0 && p.linkTo(candidate) == nextLine
	p.begun, p.tookLast, p.line = true, true, candidate.line
	p.renumbers = p.renumbers || candidate.ellipsis && p.due%2 == 1
	p.habit |= candidate.style
	p.due++

	switch {
	case p.lost:
		c.keep(p.gaining(min(ifLegal, doubtful)), true)
	case p.board == nil:
		c.keep(p.gaining(ifLegal), true)
	case !c.playLegally(p.gaining(ifLegal)) && ifIllegal != never:
		c.keep(p.astray().gaining(ifIllegal), true)
	}
}

// playLegally keeps a path for each move that the candidate can stand for.
func (c *chooser) playLegally(p path) (legal bool) {
	token := []spelling.Token{c.lexemes[c.candidates[c.index].move].token}
	moves, ranks, failure := spelling.ResolvePreferring(*p.board, token, p.ranks, c.letters)
	if failure != nil {
		moves = failure.Candidates
	}
	if p.ranks == spelling.AnyRanks && (ranks != spelling.AnyRanks || len(moves) > 1) {
		// Coordinates can be legal under both numberings, and only later moves tell.
		for _, p.ranks = range []spelling.Ranks{spelling.RanksFromZero, spelling.RanksFromOne} {
			legal = c.playLegally(p) || legal
		}
		return legal
	}
	before := p.board
	for _, move := range moves {
		if after, err := before.Play(move); err == nil {
			p.board, p.hash, legal = &after, after.Hash(), true
			c.keep(p, true)
		}
	}
	return legal
}

func (p path) gaining(worth int) path {
	p.score, p.worth = p.score+worth, worth
	return p
}

// astray returns the path without its board, after a move that is illegal or missing.
func (p path) astray() path {
	p.board, p.hash, p.lost = nil, 0, true
	return p
}

func (c *chooser) keep(p path, played bool) {
	rival := len(c.next)
	for i := range c.next {
		if c.next[i].due == p.due && c.next[i].course == p.course {
			rival = i
			break
		}
	}
	if rival < len(c.next) && c.next[rival].score >= p.score {
		return
	}
	if played {
		c.steps = append(c.steps, step{c.index, p.last})
		p.last = len(c.steps)
	}
	if rival == len(c.next) {
		c.next = append(c.next, p)
	} else {
		c.next[rival] = p
	}
}

// startingPaths returns the paths on which the game's next passage may start.
func (g *game) startingPaths() []path {
	blind := path{course: course{setUp: true, line: -1}}
	switch {
	case g.hasMoves() && g.ended && g.ending != xiangqi.Ongoing:
		return []path{newGamePath()}
	case g.branch != nil && len(g.branch.tokens) == 0:
		return []path{blind}
	case g.hasMoves():
		blind.begun, blind.tookLast, blind.worth, blind.habit = true, true, sure, amongCommas
		if blind.due = g.outermost().nextHalf(); blind.due > 0 {
			blind.rounds = 1
		}
		return []path{blind}
	case !g.HasFEN:
		return []path{newGamePath()}
	}

	// The position may give the move to the wrong side, and Black's first move may start a pair.
	var paths []path
	setup := g.Game.Start
	for cost := range 2 {
		if board, err := setup.Position(); err == nil {
			p := blind
			p.board, p.hash, p.score, p.due = &board, board.Hash(), -cost, 2*max(setup.MoveNumber, 1)
			if paths = append(paths, p); setup.Turn == xiangqi.Black {
				p.due++
				paths = append(paths, p)
			}
		}
		setup.Turn = setup.Turn.Other()
	}
	if paths == nil {
		return []path{blind}
	}
	return paths
}

func newGamePath() path {
	board := xiangqi.Start()
	return path{board: &board, course: course{hash: board.Hash(), due: 2, line: -1}}
}

// nextHalf returns the half that the numbers give the next move, or 0 if there are none.
func (s *sequence) nextHalf() int {
	for i, at := range slices.Backward(s.places) {
		if at.number != 0 {
			return at.half() + len(s.places) - i
		}
	}
	return 0
}

package movetext

import "math"

// What a played move adds to its path. A quoted one adds nothing.
const (
	sure      = 10 // it starts a line, with the number that is due
	listed    = 4  // it is in a list without numbers
	announced = 3  // a colon comes before its lines of moves, as before a quotation
	inline    = 2  // it has the number that is due, but follows words
	doubtful  = 1
	bridging  = -1 // it is played only if the moves after it need it
	never     = math.MinInt
)

// What a path pays for an unlikely turn.
const (
	newGameCost     = 2
	bareLineCost    = 40  // a numbered line of moves alone is quoted, in favour of less likely ones
	oddNewGameCost  = 60  // a move 1 that is more likely a comment's
	brokenBlockCost = 100 // unbroken lines of moves are all played or all quoted
	brokenLineCost  = 1000
)

// longestRemark is how many characters may follow a played move with no space, as 好棋 does.
const longestRemark = 3

// weigh continues a path in each way that the candidate may have been played.
func (c *chooser) weigh(p path) {
	candidate := &c.candidates[c.index]
	link := p.linkTo(candidate)
	if !p.tookLast && c.continuesBlock() {
		if candidate.number == 0 {
			return
		}
		p.score -= brokenBlockCost
	}
	switch {
	case !p.begun:
		c.begin(p, candidate)
	case candidate.number == 1 && !candidate.ellipsis && (candidate.parted || !p.fits(candidate)):
		c.beginAnother(p, candidate)
	case p.fits(candidate):
		worth := p.worthOfNumbered(candidate, link)
		c.play(p, worth, ifIllegal(candidate, link, worth))
	case candidate.number != 0:
		c.weighMisnumbered(p, candidate, link)
	default:
		if worth := c.worthOfUnnumbered(p, candidate, link); worth != never {
			c.play(p, worth, ifIllegal(candidate, link, worth))
		}
		if candidate.parted {
			c.beginAnother(p, candidate)
		}
	}
}

// linkTo returns what stands between the path's last move and a candidate.
func (p *path) linkTo(c *candidate) link {
	switch {
	case p.tookLast:
		return c.link
	case p.line == c.line:
		return sameLine
	}
	return afterProse
}

// fits reports whether a candidate has the number that is due. Black's move may
// repeat its round's number, or have only dots.
func (p *path) fits(c *candidate) bool {
	if c.number == 0 {
		return c.ellipsis && p.due%2 == 1
	}
	return c.half() == p.due || p.rounds > 0 && 2*c.number+1 == p.due
}

// isNumberedAbove reports whether the number that is due was left at the end of the
// line above, and not in the middle of a quotation.
func (p *path) isNumberedAbove(c *candidate) bool {
	if c.above == 0 || c.above != p.due || c.link == nextLine && !p.tookLast {
		return false
	}
	return !c.beforeWord && !c.is(afterWords) && c.style&^p.habit&(amongCommas|inSentence) == 0
}

// continuesBlock reports whether the candidate follows on from the one before it.
func (c *chooser) continuesBlock() bool {
	candidate := &c.candidates[c.index]
	if c.index == 0 || candidate.link == inRun {
		return c.index > 0
	}
	if candidate.link != nextLine || candidate.number == 0 {
		return false
	}
	before := &c.candidates[c.index-1]
	if before.number == 0 && before.link == inRun && c.index > 1 {
		before = &c.candidates[c.index-2]
	}
	return before.number > 0 && before.number+1 == candidate.number && before.style|amongRounds == candidate.style|amongRounds
}

func (p *path) costToQuote(c *candidate) int {
	novel := c.style&^p.habit&^amongRounds != 0
	isBareLine := c.number != 0 && c.link >= nextLine && c.style&(likeProse|markNumbered|listNumbered) == 0 && !c.introduced
	switch {
	case isBareLine && (p.unsure && c.half() < p.due || !p.begun && c.number == 1):
		return bareLineCost
	case !p.tookLast:
		return 0
	case c.link == inRun && !c.is(amongWords):
		return brokenLineCost
	case c.link == inRun && c.half() >= p.due && c.number != 0:
		return brokenBlockCost
	case c.link == inRun && p.due%2 == 1 && !c.closed && c.number == 0:
		return sure
	case c.link == nextLine && !c.is(amongWords) && !novel && (p.fits(c) || p.rounds == 0 && c.number == 0):
		return brokenBlockCost
	}
	return 0
}

// ifIllegal returns the worth of a move that turns out to be illegal.
func ifIllegal(c *candidate, link link, worth int) int {
	if !c.is(amongWords) || link == inRun || worth > sure/2 {
		return min(worth, doubtful)
	}
	return min(worth, bridging)
}

// begin weighs the first move of a game.
func (c *chooser) begin(p path, candidate *candidate) {
	line := &c.lines[candidate.line]
	last := &c.lexemes[line.to-1]
	endsLine := c.runLength(c.index) > 1 && last.kind != word || candidate.move == line.to-1
	worth := never
	switch {
	case candidate.number == 0 && !candidate.is(amongWords):
		worth = listed
	case candidate.number == 0 && !candidate.introduced && c.index > 0 && c.candidates[c.index-1].line == candidate.line:
		// A list does not start in the middle of a line of moves.
	case candidate.number == 0 && c.runLength(c.index) > 1 && (endsLine || !candidate.is(afterWords) && line.moves > line.words):
		worth = inline
	case candidate.number == 0 && !candidate.is(afterWords) && candidate.attached <= longestRemark:
		worth = bridging
	case candidate.number == 0:
	case !candidate.is(afterWords):
		p.habit, p.indent = candidate.style, candidate.indent
		worth = p.worthOfNumbered(candidate, nextLine)
	case endsLine || candidate.introduced || c.runLength(c.index) > 2:
		worth = inline
	default:
		worth = bridging
	}
	if worth == never {
		return
	}
	if candidate.number != 0 {
		p.due = max(candidate.half(), 2*candidate.number+p.due%2)
	}
	if candidate.number > 1 && !p.setUp {
		p, worth = p.astray(), ifIllegal(candidate, afterProse, min(worth, doubtful))
	}
	illegal := ifIllegal(candidate, afterProse, worth)
	if candidate.number == 1 && candidate.introduced {
		illegal = min(worth, doubtful)
	}
	c.play(p, worth, illegal)
}

// beginAnother weighs a move that could start the next game, or a comment's
// first point, or a line that a comment quotes from the start.
func (c *chooser) beginAnother(p path, candidate *candidate) {
	next := newGamePath()
	next.score, next.last = p.score-newGameCost, p.last
	if !candidate.parted {
		resumes := c.numberAfterBlock(c.index) == p.due
		if resumes || candidate.style|amongRounds != p.opening|amongRounds || p.rounds == 0 || p.setUp && p.linkTo(candidate) == afterProse {
			next.score = p.score - oddNewGameCost
		}
	}
	c.begin(next, candidate)
}

// weighMisnumbered weighs a move whose number is not due. Either the number is a
// slip, or moves are missing or out of order.
func (c *chooser) weighMisnumbered(p path, candidate *candidate, link link) {
	if candidate.introduced && candidate.half() < p.due && !p.lost {
		return // a comment goes back to an earlier move
	}
	worth := min(p.worthOfNumbered(candidate, link), doubtful)
	follows := link == inRun || link == nextLine && !candidate.is(amongWords)
	if follows {
		c.play(p, worth, never)
	} else if !p.lost && !candidate.is(afterWords) {
		c.play(p, min(worth, bridging), never)
	}
	if candidate.is(amongWords) && link > nextLine || link == sameLine && !p.tookLast {
		worth = min(worth, bridging)
	}
	if follows || candidate.half() > p.due || p.lost && link <= afterBlank {
		p.due = candidate.half()
		c.play(p.astray(), worth, worth)
	}
}

// worthOfNumbered judges a move by how like the main line it is written.
func (p *path) worthOfNumbered(c *candidate, link link) int {
	if link == inRun {
		return p.worth
	}
	worth := sure
	novel := c.style &^ p.habit
	if novel&markNumbered != 0 {
		worth -= 12
	} else if c.is(markNumbered) {
		worth -= 4
	}
	if novel&(amongCommas|listNumbered|amongRounds) != 0 {
		worth -= 6
	}
	if novel&inSentence != 0 {
		worth -= 2
	}
	if c.is(amongWords) {
		worth -= 3
	}
	if c.midSentence {
		worth--
	}
	if p.due == 2*c.number+1 && !c.ellipsis && p.begun {
		worth -= 8 // Black's move seldom has a number without dots
	}
	if c.indent != p.indent {
		worth--
	}
	if p.begun && link == nextLine && novel&markNumbered == 0 {
		worth = max(worth, doubtful) // nothing parts it from the list
	}
	if p.begun && c.introduced || p.introduced && link == nextLine {
		worth = min(worth-4, announced)
	}
	switch {
	case p.begun && c.supposed, p.supposed && link == nextLine:
	case !c.is(afterWords):
		return worth
	case c.resumes:
		return inline
	case link == sameLine && !c.introduced, novel&afterWords == 0:
		return min(worth, inline)
	}
	return min(worth, bridging)
}

// worthOfUnnumbered judges a move that has only its place to speak for it.
func (c *chooser) worthOfUnnumbered(p path, candidate *candidate, link link) int {
	bare := !candidate.is(amongWords)
	opensLine := !candidate.is(afterWords) && candidate.attached <= longestRemark
	isReply := p.due%2 == 1 && !candidate.closed && (!p.renumbers || link <= sameLine || link == nextLine && bare)
	needsNumber := !isReply && (candidate.closed || p.rounds > 1 && !p.sparse)
	switch {
	case link == inRun && (bare || !needsNumber):
		return p.worth
	case p.isNumberedAbove(candidate):
		return inline
	case p.rounds == 0 && link == nextLine && candidate.is(amongCommas) && c.endsInRemark(c.index):
		return doubtful
	case candidate.resumes && p.rounds == 0:
		return doubtful
	case link > sameLine && candidate.is(afterWords) && (p.rounds == 0 || !isReply):
		return never
	case isReply && p.splits && link == nextLine && candidate.is(likeProse) && opensLine:
		return doubtful
	case isReply && link == sameLine && p.habit&afterWords != 0 && c.index > 0 && c.candidates[c.index-1].number != 0:
		return doubtful // each move has a remark, such as its time
	case needsNumber, candidate.style&^p.habit&amongCommas != 0, p.rounds > 0 && link > sameLine && candidate.style&^p.habit&inSentence != 0:
	case p.rounds == 0 && bare:
		return listed
	case p.rounds == 0 && candidate.attached <= longestRemark:
		return doubtful
	case link == nextLine && bare:
		return max(p.worth, doubtful)
	case link == afterBlank && bare && !isReply:
		return doubtful
	case !isReply:
	case link == sameLine && !candidate.beforeWord, link == nextLine && candidate.attached == 0 && !candidate.is(afterWords):
		return doubtful
	case bare && (c.runLength(c.index) == 1 || c.candidates[c.index+1].number != 0):
		return doubtful
	}
	return bridging
}

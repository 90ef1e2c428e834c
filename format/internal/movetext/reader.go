// Package movetext reads and writes moves as running text, with numbers,
// comments and variations. PGN, WXF files, FEN lists and pasted text differ
// only in their headers, and people mix those, so one reader serves them all.
package movetext

import (
	"regexp"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
)

// A Header recognises a field at the start of a trimmed line, and returns the
// rest of the line.
type Header func(line string) (field Field, rest string, ok bool)

// A reader cuts a stream of lines into games.
type reader struct {
	lines   *charset.Lines
	headers []Header
	yield   draft.Yield
	stopped bool
	emitted bool

	game    *game
	line    charset.Line
	passage *passage
	// held is the start of a move that the next line completes.
	held string
	// commentEnd closes the comment that is open across lines, if one is.
	commentEnd  string
	commentLine int
	// commentEnds is set once a look ahead has found the end of that comment.
	commentEnds bool
	// undrawnTo is the last line that is known to be no part of a drawn board.
	undrawnTo int
	// inTag is set while the latest line of text opens a tag and does not close it.
	inTag bool
	// paragraphLine is the first line after the latest blank one, and listLine the
	// latest such line that was a position.
	paragraphLine, listLine int
	table                   table
	// soughtAnswers is set once a closing list of answers has been looked for. unmatchedList is
	// the line of one that does not fit the positions.
	soughtAnswers bool
	unmatchedList int
	// escaped holds the positions on lines that start with %, until a game claims them.
	escaped []Field
	atEnd   bool
}

// Read yields the games in lines.
func Read(lines *charset.Lines, headers []Header, yield draft.Yield) error {
	r := &reader{lines: lines, headers: headers, yield: yield, game: newGame(), passage: passages.Get().(*passage), paragraphLine: 1}
	defer func() {
		r.passage.empty()
		r.passage.depth = 0
		passages.Put(r.passage)
	}()
	for !r.stopped {
		var ok bool
		if r.line, ok = r.lines.Next(); !ok {
			break
		}
		if r.readLine(r.line.Text); r.passage.isFull() {
			r.flush()
		}
	}
	r.flush()
	if err := lines.Err(); err != nil {
		return err
	}
	r.abandonComment()
	r.adoptTrailer()
	if r.inTag && r.game.tagged && !r.game.hasMoves() {
		r.game.Warnf(r.game.fieldLine, fault.CutShort, "the file ends in the middle of this game's tags")
	}
	if r.unmatchedList != 0 {
		r.game.Warnf(r.unmatchedList, fault.LooseAnswers, "the list of answers is left out: give each answer one line, numbered in the order of the positions")
	}
	r.atEnd = true
	r.nextGame(false)
	return nil
}

// noteSource and noteSize tell the game of a line, before and after it takes it.
func (r *reader) noteSource(line charset.Line) {
	if line.Wiped && !r.game.ended {
		r.game.wipedLine = line.Number
	}
}

func (r *reader) noteSize(line charset.Line) {
	r.game.WarnIfGarbled(line)
	if r.game.size += len(line.Text) + 1; r.game.size > draft.MaxBytes && r.game.exists() {
		r.game.Refuse(line.Number, draft.ErrTooLarge)
	}
}

// nextGame yields the current game, if it amounts to one, and starts another.
// That inherits the header and heading below the last move, if asked to.
func (r *reader) nextGame(inherits bool) {
	finished := r.game
	r.game = newGame()
	var prose []stray
	if inherits {
		prose = finished.proseOfNextGame()
	}
	if !r.stopped && (finished.exists() || !r.emitted && finished.namesPlayers()) {
		r.findMentionedStart(finished)
		finished.finish()
		r.emitted = true
		r.stopped = !r.yield(finished.Draft)
	}
	if inherits {
		for _, field := range finished.trailer {
			r.takeField(field)
		}
		r.game.prose = prose
	}
}

// hasMoves reports whether the game has moves, or may have once the passage is read.
func (r *reader) hasMoves() bool { return r.game.hasMoves() || len(r.passage.candidates) > 0 }

// part returns a part of the current line.
func (r *reader) part(text string) charset.Line {
	line := r.line
	line.Text = text
	return line
}

func (r *reader) readLine(text string) {
	if r.commentEnd != "" && r.startsLostGame(text) {
		r.flush()
		r.abandonComment()
	}
	if r.commentEnd != "" {
		inside, rest, closed := strings.Cut(text, r.commentEnd)
		r.passage.addComment(r.part(inside))
		if rest = halfwidth.Trim(rest); closed {
			r.commentEnd = ""
			r.readPlay(rest, false)
		}
		return
	}

	if text = halfwidth.Trim(text); text == "" {
		r.passage.addBlank(r.part(""))
		r.paragraphLine = r.line.Number + 1
		return
	}
	if r.readRow() {
		return
	}
	text, r.held = r.held+text, ""
	r.inTag = text[0] == '[' && !strings.Contains(text, "]")
	if text[0] == '%' { // PGN's escape for other programs' data
		r.noteEscaped(text[1:])
		return
	}
	if found, ok := r.drawingAt(text); ok {
		r.takeDrawing(found)
	} else if field, rest, ok := r.fieldAt(text); ok {
		r.readFields(field, text, halfwidth.Trim(rest))
	} else {
		r.readPlay(text, false)
	}
}

// readFields takes a line that starts with a field.
func (r *reader) readFields(field Field, text, rest string) {
	waiting := len(r.passage.candidates) > 0
	isPosition := field.Kind != Tag && field.Name == "FEN"
	switch {
	case field.Kind == Aside && r.game.branch != nil:
		r.readPlay(rest, false) // the position at the head of a section says nothing new
	case isPosition && r.isDiagram(field, rest):
		r.readPlay(text, false)
	case waiting && field.Kind == Unknown:
		r.readPlay(text, true)
	case waiting && field.Kind == Label && !isPosition && r.passage.size() < longPassage:
		r.passage.addLabelled(r.part(text))
	default:
		r.flush()
		r.noteSource(r.line)
		isBare := field.Kind == Position && !field.InLink && !strings.HasPrefix(text, "position ")
		if field.Kind == Position && !r.soughtAnswers {
			r.soughtAnswers = true
			r.placeAnswers(field)
		}
		if isBare && field.Title == "" {
			field.Title = r.takeTitle()
		}
		if field.line = r.line.Number; r.takeField(field) {
			rest = r.takeFields(rest, field.line)
		} else {
			rest = text
		}
		r.noteSize(r.part(text[:max(len(text)-len(rest), 0)]))
		if isBare && !r.game.tagged {
			r.game.captionLine = field.line + 1
		}
		r.passage.depth = len(r.game.open)
		r.readPlay(rest, false)
	}
}

var figureLabel = regexp.MustCompile(`(?i)[图圖図]|diagram|hình`)

// isDiagram reports whether a position only shows how a game stands, so far.
func (r *reader) isDiagram(position Field, rest string) bool {
	if position.Kind == Aside {
		return r.hasMoves() || r.game.HasFEN || r.game.tagged
	}
	if !r.hasMoves() {
		return false
	}
	if position.Value != "" && !strings.ContainsAny(position.Value, "/／") {
		return true // 局面：红优
	}
	last := r.game.lastNumber
	for i := range r.passage.candidates {
		if c := &r.passage.candidates[i]; c.number != 0 && !c.is(afterWords|markNumbered) {
			last = c.number
		}
	}
	next := r.nextNumber()
	if next == 0 && last > 0 && !quotesMove(draft.Excerpt(rest)) {
		// Below the last move it ends this game, unless this game began in the same way.
		return position.InLink && !r.game.linked || figureLabel.MatchString(position.Title) && r.game.Game.Tags.Get("Title") == ""
	}
	return next > 1 && (next == last || next == last+1) && !r.passage.coming.parted
}

// nextNumber returns the number of the next move that starts a line, or 0 if none is near.
func (r *reader) nextNumber() int {
	const farthest = 30 // lines
	for i := range farthest {
		line, _ := r.lines.Peek(i)
		text := halfwidth.Trim(line.Text)
		if found, rest, ok := scanNumber(text); ok && startsPlay(rest) {
			return found.value
		}
	}
	return 0
}

// startsLostGame reports whether a line within a comment is really the start
// of the next game, because the comment is never closed.
func (r *reader) startsLostGame(text string) bool {
	const farthest = 1000 // lines
	if r.commentEnds || !strings.HasPrefix(text, "[") {
		return false
	}
	isTag := false
	for _, header := range r.headers {
		field, rest, ok := header(halfwidth.Trim(text))
		isTag = isTag || ok && field.Kind == Tag && rest == ""
	}
	for ahead := 0; isTag && ahead < farthest; ahead++ {
		inside, _, closed := strings.Cut(text, r.commentEnd)
		if strings.Contains(inside, "{") {
			return true
		}
		if closed {
			r.commentEnds = true
			return false
		}
		line, ok := r.lines.Peek(ahead)
		if !ok {
			break
		}
		text = line.Text
	}
	return isTag
}

func (r *reader) abandonComment() {
	if r.commentEnd != "" {
		r.game.Warnf(r.commentLine, fault.OpenComment, "this comment is never closed, so any moves after it are part of it")
		r.commentEnd = ""
	}
}

// readPlay takes a line that is no header: moves, or prose around them.
func (r *reader) readPlay(text string, mayBeField bool) {
	if text = r.withoutAnswerLabel(text); text == "" {
		return
	}
	p := r.passage
	if p.size() >= longPassage && strings.HasPrefix(text, "1.") {
		r.flush()
	}
	if text = r.holdBrokenEnd(text); !r.game.tagged {
		text = unquoted(text)
	}
	indent := len(r.line.Text) - len(strings.TrimLeftFunc(r.line.Text, halfwidth.IsSpace))
	if _, rest := digits(text); len(text)-len(rest) > 1 && strings.HasPrefix(r.line.Text, " ") {
		indent += len(text) - len(rest) - 1 // numbers are often aligned to the right
	}

	lexer := newLexer(text, r.game.tagged)
	lexemes := p.addLine(r.part(text), &lexer, indent)
	p.lines[len(p.lines)-1].labelled = mayBeField
	for len(lexemes) == longestPassage && lexer.rest != "" {
		p.lines[len(p.lines)-1].Text = text[:len(text)-len(lexer.rest)]
		r.flush()
		text = lexer.rest
		lexer = newLexer(text, lexer.strict)
		lexemes = p.addLine(r.part(text), &lexer, indent)
	}
	if last := len(lexemes) - 1; last >= 0 && lexemes[last].kind == openComment {
		r.commentEnd, r.commentLine, r.commentEnds = lexemes[last].closer(text), r.line.Number, false
	} else if endsGame(lexemes) {
		r.flush()
	}
}

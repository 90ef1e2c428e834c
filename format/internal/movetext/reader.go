// Package movetext reads and writes moves as running text, with numbers,
// comments and variations. PGN, WXF files, FEN lists and pasted text differ
// only in their headers, and people mix those, so one reader serves them all.
package movetext

import (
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
	lexemes []lexeme
	// held is the start of a move that the next line completes.
	held string
	// commentEnd closes the comment that is open across lines, if one is.
	commentEnd  string
	commentLine int
	// commentEnds is set once a look ahead has found the end of that comment.
	commentEnds bool
	// inTag is set while the latest line of text opens a tag and does not close it.
	inTag bool
}

// Read yields the games in lines.
func Read(lines *charset.Lines, headers []Header, yield draft.Yield) error {
	r := &reader{lines: lines, headers: headers, yield: yield, game: newGame(), lexemes: make([]lexeme, 0, 4)}
	for !r.stopped {
		var ok bool
		if r.line, ok = lines.Next(); !ok {
			break
		}
		if r.line.Wiped && !r.game.ended {
			r.game.wipedLine = r.line.Number
		}
		r.readLine(r.line.Text)
		r.game.WarnIfGarbled(r.line)
		if r.game.size += len(r.line.Text) + 1; r.game.size > draft.MaxBytes && r.game.exists() {
			r.game.Refuse(r.line.Number, draft.ErrTooLarge)
		}
	}
	if err := lines.Err(); err != nil {
		return err
	}
	r.abandonComment()
	r.adoptTrailer()
	if r.inTag && r.game.tagged && !r.game.hasMoves() {
		r.game.Warnf(r.game.fieldLine, fault.CutShort, "the file ends in the middle of this game's tags")
	}
	r.nextGame()
	return nil
}

// nextGame yields the current game, if it amounts to one, and starts another.
func (r *reader) nextGame() {
	finished := r.game
	r.game = newGame()
	if r.stopped || !finished.exists() && (r.emitted || !finished.namesPlayers()) {
		return
	}
	finished.finish()
	r.emitted = true
	r.stopped = !r.yield(finished.Draft)
}

func (r *reader) readLine(text string) {
	if r.commentEnd != "" && r.startsLostGame(text) {
		r.abandonComment()
	}
	if r.commentEnd != "" {
		inside, rest, closed := strings.Cut(text, r.commentEnd)
		r.game.addComment("\n", inside)
		if closed {
			r.commentEnd = ""
			r.readPlay(rest)
		}
		return
	}

	if text = halfwidth.Trim(text); text == "" {
		r.game.afterBlank = true
		return
	}
	text, r.held = r.held+text, ""
	r.inTag = text[0] == '[' && !strings.Contains(text, "]")
	if text[0] == '%' { // PGN's escape for other programs' data
		return
	}
	for again := true; again && text != ""; {
		again = false
		for _, header := range r.headers {
			if field, rest, ok := header(text); ok && r.takeField(field) {
				text, again = halfwidth.Trim(rest), true
				break
			}
		}
	}
	if text != "" {
		r.readPlay(text)
	}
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
func (r *reader) readPlay(text string) {
	text = r.holdBrokenEnd(text)
	lexer := lexer{rest: text, strict: r.game.tagged}
	if !lexer.strict {
		lexer.rest = unquoted(text)
	}
	r.lexemes = r.lexemes[:0]
	for len(r.lexemes) < opening {
		found := lexer.next()
		if found.kind == endOfLine {
			break
		}
		r.lexemes = append(r.lexemes, found)
	}

	survey := newSurvey(r.lexemes)
	start, isPlay := 0, false
	if r.game.inPlay() {
		isPlay = survey.duringPlay(r.game.lastNumber, r.game.awaitsNumber())
	} else {
		start, isPlay = survey.beforePlay()
	}
	if !isPlay {
		r.game.addProse(r.line.Number, text, survey)
		return
	}
	for i := start; i < len(r.lexemes); i++ {
		r.take(&r.lexemes[i])
	}
	for found := lexer.next(); found.kind != endOfLine; found = lexer.next() {
		r.take(&found)
	}
}

func (r *reader) take(found *lexeme) {
	if found.kind == openComment {
		r.commentEnd, r.commentLine, r.commentEnds = found.closer, r.line.Number, false
	}
	isComment := found.kind == comment || found.kind == openComment
	switch g := r.game; {
	case !g.hasMoves():
	case found.kind == move && g.endsBefore(r.line.Number), isComment && g.trailerIsHeader():
		prose := g.proseAfterTrailer()
		r.nextGame()
		r.replay(g.trailer)
		r.game.number, r.game.prose = g.number, prose
	case found.kind == move:
		g.resume()
	}
	r.game.take(found, r.line.Number)
}

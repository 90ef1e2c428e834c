package movetext

import (
	"cmp"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
)

// flush decides what the waiting passage means, and gives it to the games.
func (r *reader) flush() {
	p := r.passage
	if len(p.candidates) > 0 && r.game.Refusal == nil && !p.isPlainList() {
		p.choose(r.game.startingPaths())
	}
	inProse := false
	for i := range p.lines {
		line := &p.lines[i]
		if r.noteSource(line.Line); line.Text == "" && line.from == line.to {
			r.game.afterBlank = true
		} else if !r.stopped {
			inProse = r.replayLine(line, p.lexemes[line.from:line.to], inProse)
		}
		r.noteSize(line.Line)
	}
	p.empty()
}

// replayLine gives a line to its game, and reports whether it was prose.
func (r *reader) replayLine(line *textLine, lexemes []lexeme, afterProse bool) (isProse bool) {
	if line.labelled && line.moves == 0 {
		rest := r.takeFields(line.Text, line.Number)
		if rest == "" {
			return false
		}
		if len(lexemes) == 0 || rest != line.Text {
			r.game.addProse(line.Number, rest, nil)
			return true
		}
	}
	if line.moves == 0 && r.game.isProse(line, lexemes, afterProse) {
		r.game.addProse(line.Number, line.Text, lexemes)
		return true
	}
	for i := 0; i < len(lexemes); i++ {
		found := &lexemes[i]
		if found.nested || !found.quoted && !found.isProse() {
			r.take(found, line.Number)
			continue
		}
		length := r.game.proseLength(lexemes[i:])
		text := line.Text[found.from:lexemes[i+length-1].to]
		switch opensGame := line.moves > 0 && (!r.game.inPlay() || lexemes[min(length, len(lexemes)-1)].value == 1); {
		case i > 0 || !opensGame:
			r.take(&lexeme{kind: word, text: text, quoted: found.quoted}, line.Number)
		case !endsWithColon(text):
			r.game.addProse(line.Number, text, nil)
		}
		i += length - 1
	}
	return false
}

// isProse judges a line on which no move of the main line was played.
func (g *game) isProse(line *textLine, lexemes []lexeme, afterProse bool) bool {
	if len(lexemes) == 0 {
		return false
	}
	switch head := &lexemes[0]; {
	case head.kind == moreComment, head.kind == openComment, head.kind == comment && !head.remark:
		return false
	case line.inVariation:
		return len(g.open) == 0 && afterProse
	case line.words > 0, head.kind == openVariation && afterProse && !g.tagged:
		return true
	case head.kind == word && !g.inPlay():
		return true
	}
	for i := range lexemes {
		if lexemes[i].quoted {
			return true
		}
	}
	return false
}

// proseLength counts the lexemes of a remark within a line of play.
func (g *game) proseLength(lexemes []lexeme) int {
	end := len(lexemes)
	for i := 1; i < len(lexemes); i++ {
		found := &lexemes[i]
		switch {
		case found.kind == openVariation && g.tagged:
			return i
		case found.nested, found.quoted:
			end = len(lexemes)
		case found.kind == number, found.kind == ellipsis:
			end = min(end, i) // it may belong to the next move
		case found.kind == move:
			return min(end, i)
		case found.kind == openComment, found.kind == comment && !found.remark, found.kind == endOfMoves:
			return i
		case found.kind == result && i == len(lexemes)-1:
			return i
		default:
			end = len(lexemes)
		}
	}
	return len(lexemes)
}

func (r *reader) take(found *lexeme, line int) {
	isComment := found.kind == comment || found.kind == openComment
	switch g := r.game; {
	case !g.hasMoves():
	case found.kind == move && g.endsBefore(line), isComment && g.trailerIsHeader():
		r.nextGame(true)
		r.game.number = g.number
	case found.kind == move:
		g.resume()
	}
	r.game.take(found, line)
}

// resume carries on with a game that had seemed to be over.
func (g *game) resume() {
	if len(g.open) == 0 {
		g.ended = false
	}
	for _, field := range g.trailer {
		g.prose = append(g.prose, stray{text: draft.ChineseLabel(field.Name) + ": " + field.Value, line: field.line})
	}
	slices.SortStableFunc(g.prose, func(a, b stray) int { return cmp.Compare(a.line, b.line) })
	g.trailer, g.trailerRepeats = nil, false
}

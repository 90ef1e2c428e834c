package movetext

// opening is how many lexemes of a line decide whether it holds moves or prose.
const opening = 32

// A survey sums up the opening of a line.
type survey struct {
	lexemes      []lexeme
	moves, words int
	lead         int // index of the first lexeme that is no number
}

func newSurvey(lexemes []lexeme) survey {
	s := survey{lexemes: lexemes}
	for i := range lexemes {
		switch lexemes[i].kind {
		case move:
			s.moves++
		case word:
			s.words++
		case number, ellipsis:
			if s.lead == i {
				s.lead++
			}
		}
	}
	return s
}

// beforePlay judges a line that comes before a game's first move or after its
// result, where titles and advertising are usual. It returns the lexeme at
// which play starts.
func (s survey) beforePlay() (start int, isPlay bool) {
	if s.words == 0 {
		return 0, true
	}
	switch lead := &s.lexemes[s.lead]; {
	case lead.kind == comment, lead.kind == openComment:
		return 0, true
	case lead.kind == move && (s.lead > 0 || s.moves > s.words):
		return 0, true
	case lead.kind == word && s.lead == 1 && s.lexemes[0].value == 1 && (s.moves > s.words || resemblesMove(lead.text)):
		return 0, true
	}
	// After a label such as "Moves:".
	start = len(s.lexemes)
	for s.lexemes[start-1].kind != word {
		start--
	}
	rest := s.lexemes[start:]
	if len(rest) >= 2 && rest[0].kind == number && rest[0].value == 1 && rest[0].dots > 0 && rest[1].kind == move {
		return start, true
	}
	return 0, false
}

// duringPlay judges a line that follows a move, given the last move number
// and whether the next is due.
func (s survey) duringPlay(lastNumber int, numberDue bool) (isPlay bool) {
	if s.words == 0 {
		return true
	}
	lead := &s.lexemes[s.lead]
	if numberDue && s.lead == 0 && lead.kind == move && s.lexemes[1].kind == word && s.words >= s.moves {
		return false // a remark that starts with a move
	}
	if lead.kind != word || resemblesMove(lead.text) || s.words == 1 && s.moves > 0 {
		return true
	}
	head := &s.lexemes[0]
	return head.kind == number && head.dots > 0 && (head.value == lastNumber || head.value == lastNumber+1)
}

// mayHoldMoves reports whether a line judged to be prose leaves room for doubt.
func (s survey) mayHoldMoves() bool {
	head, lead := &s.lexemes[0], &s.lexemes[s.lead]
	isFirstMove := head.kind == number && head.value == 1 && head.dots > 0
	return isFirstMove || s.moves >= s.words || lead.kind == move || lead.kind == word && resemblesMove(lead.text)
}

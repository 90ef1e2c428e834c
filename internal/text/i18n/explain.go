package i18n

import (
	"errors"

	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Verdict explains to a beginner who won and why. It is empty while the game
// goes on.
func (l *Language) Verdict(verdict xiangqi.Verdict) string {
	if verdict.Reason == "" {
		return ""
	}
	return l.T("rules.verdict."+verdictKey(verdict), l.verdictArgs(verdict)...)
}

// Warning explains what [xiangqi.Game.Warning] foresees, or is empty.
func (l *Language) Warning(verdict xiangqi.Verdict) string {
	switch verdict.Reason {
	case xiangqi.PerpetualCheck, xiangqi.PerpetualChase, xiangqi.PerpetualAttack, xiangqi.Repetition:
		return l.T("rules.warning."+verdictKey(verdict), l.verdictArgs(verdict)...)
	default:
		return ""
	}
}

// verdictKey names a verdict's text. A chase of varying victims has none to name.
func verdictKey(verdict xiangqi.Verdict) string {
	if verdict.Reason == xiangqi.PerpetualChase && verdict.Victim.Piece == xiangqi.NoPiece {
		return "varied-chase"
	}
	return string(verdict.Reason)
}

func (l *Language) verdictArgs(verdict xiangqi.Verdict) []any {
	return []any{
		"Loser", l.Side(verdict.Offender),
		"Winner", l.Side(verdict.Offender.Other()),
		"Attackers", listOf(l, verdict.Attackers, l.Placed),
		"Victim", l.Placed(verdict.Victim),
	}
}

// MoveError explains why a move is refused, and states the rule.
func (l *Language) MoveError(e *xiangqi.MoveError) string {
	id := "rules.refusal." + string(e.Cause)
	switch e.Cause {
	case xiangqi.RefusedWrongShape, xiangqi.RefusedOutsidePalace:
		id += "." + e.Piece.Kind().String()
	case xiangqi.RefusedWrongTurn:
		id += "." + e.Piece.Color().String()
	}
	return l.T(id, "From", l.Point(e.Move.From), "Points", l.points(e.Squares, e.Piece.Color()))
}

// Defect explains one reason why a position is impossible.
func (l *Language) Defect(defect xiangqi.Defect) string {
	return l.T("rules.defect."+string(defect.Cause),
		"Piece", l.Piece(defect.Piece),
		"Points", l.points(defect.Squares, defect.Piece.Color()))
}

// SetupError explains every reason why a position is impossible.
func (l *Language) SetupError(e *xiangqi.SetupError) string {
	text := l.T("rules.impossible")
	for _, defect := range e.Defects {
		text = l.T("rules.sentences", "First", text, "Second", l.Defect(defect))
	}
	return text
}

// FENError explains what is malformed in a FEN, and where.
func (l *Language) FENError(e *xiangqi.FENError) string {
	const longestQuote = 24
	quote := []rune(e.Text)
	if len(quote) > longestQuote {
		quote = append(quote[:longestQuote], '…')
	}
	return l.T("rules.fen."+string(e.Cause), "Column", e.Column, "Text", string(quote))
}

// Explain puts into words an error that is or wraps a [*xiangqi.MoveError], a
// [*xiangqi.SetupError] or a [*xiangqi.FENError]. For any other it returns
// false. A move's error names the move, which a typed list of moves needs.
func (l *Language) Explain(err error) (string, bool) {
	if e, ok := errors.AsType[*xiangqi.MoveError](err); ok {
		if e.Cause == xiangqi.RefusedOffBoard {
			return l.MoveError(e), true
		}
		move := l.Move(e.Move)
		if unread, ok := errors.AsType[*notation.Error](err); ok && l.fileLabels != "" {
			move = unread.Text // coordinates would mean nothing to one who wrote H2+4
		}
		return l.T("rules.refused", "Move", move, "Why", l.MoveError(e)), true
	}
	if e, ok := errors.AsType[*xiangqi.SetupError](err); ok {
		return l.SetupError(e), true
	}
	if e, ok := errors.AsType[*xiangqi.FENError](err); ok {
		return l.FENError(e), true
	}
	return "", false
}

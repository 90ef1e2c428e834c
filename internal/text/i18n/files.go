package i18n

import (
	"errors"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/notation"
)

var notationMessages = map[notation.Fault]string{
	notation.Malformed: "problem.unreadable-move",
	notation.Illegal:   "problem.illegal-move",
	notation.Ambiguous: "problem.ambiguous-move",
}

// FileFault puts into words an error from reading or writing a file of games,
// without its place. Where only the kind of fault has a message, the English
// text follows on a second line.
func (l *Language) FileFault(err error) string {
	if problem, ok := errors.AsType[*format.Problem](err); ok {
		err = problem.Err
	}
	if coded, ok := errors.AsType[*fault.Error](err); ok {
		// A quoted comment may have line breaks of its own.
		text := strings.ReplaceAll(l.T("files."+coded.Code.Name, coded.Details()...), "\n", " ")
		if coded.Code.Broad {
			text += "\n" + coded.Error()
		}
		return text
	}
	if unread, ok := errors.AsType[*notation.Error](err); ok {
		return l.unreadMove(unread)
	}
	if text, ok := l.Explain(err); ok {
		return text
	}
	return l.T("files.unexpected") + "\n" + err.Error()
}

// unreadMove quotes the move as the file has it, so that it can be found there.
func (l *Language) unreadMove(unread *notation.Error) string {
	if unread.Cause != nil {
		return l.T("rules.refused", "Move", unread.Text, "Why", l.MoveError(unread.Cause))
	}
	return l.T(notationMessages[unread.Fault], "Text", unread.Text)
}

// InGame adds to the words for a problem's cause its place in the file, and
// how many moves it cost.
func (l *Language) InGame(problem *format.Problem, cause string, nameGame bool) string {
	var place []string
	if nameGame {
		place = append(place, l.T("files.place.game", "Number", problem.Game))
	}
	if problem.Line > 0 {
		place = append(place, l.T("files.place.line", "Number", problem.Line))
	}
	if problem.Variation {
		place = append(place, l.T("files.place.variation"))
	}
	if problem.Ply > 0 {
		place = append(place, l.T("files.place.move", "Number", problem.MoveNumber, "Side", l.Side(problem.Side)))
	}

	text, english, hasEnglish := strings.Cut(cause, "\n")
	if len(place) > 0 {
		text = l.T("files.at", "Place", strings.Join(place, " · "), "Cause", text)
	}
	if problem.Omitted > 0 {
		text = l.T("rules.sentences", "First", text, "Second", l.T("files.omitted", "Moves", problem.Omitted))
	}
	if hasEnglish {
		text += "\n" + english
	}
	return text
}

// Losses names what [format.Writer.Write] could not keep, as items of a list.
func (l *Language) Losses(losses []error) []string {
	var names []string
	for _, loss := range losses {
		names = append(names, l.FileFault(loss))
	}
	return names
}

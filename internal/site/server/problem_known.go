package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/namelist"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// knownProblem translates the errors of the rules, the games and the store. It
// returns nil for any other.
func knownProblem(visitor *Visitor, err error) *Problem {
	if help, ok := errors.AsType[*play.HelpRefusal](err); ok {
		opponent := cmp.Or(help.Opponent.Name, visitor.Text.T("play.guest"))
		problem := Refuse(http.StatusForbidden, "problem.help."+string(help.Refusal), "Name", opponent, "Game", help.Game)
		problem.Game = help.Game
		return problem
	}
	if refusal, ok := errors.AsType[game.Refusal](err); ok {
		return Refuse(refusalStatus(refusal), "problem."+string(refusal))
	}
	if failure, ok := errors.AsType[*external.Failure](err); ok {
		return Refuse(http.StatusBadGateway, "engines.fault."+string(failure.Fault), "Name", failure.Engine)
	}
	if problem := rulesProblem(visitor, err); problem != nil {
		return problem
	}
	if unread, ok := errors.AsType[*notation.Error](err); ok {
		return notationProblem(visitor, unread)
	}
	if unread, ok := errors.AsType[*namelist.Error](err); ok {
		return listProblem(unread)
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return TooLarge(tooLarge.Limit)
	}
	switch {
	case errors.Is(err, store.ErrNotFound):
		return errNotFound
	case errors.Is(err, store.ErrBadText):
		return Refuse(http.StatusUnprocessableEntity, "problem.bad-text")
	case errors.Is(err, store.ErrConflict), errors.Is(err, store.ErrDuplicate):
		return Refuse(http.StatusConflict, "problem.conflict")
	case errors.Is(err, store.ErrLocked):
		return errLocked
	case errors.Is(err, store.ErrUnavailable), errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return errUnavailable
	default:
		return nil
	}
}

// TooLarge is the problem of an input that is over its limit.
func TooLarge(limit int64) *Problem {
	return Refuse(http.StatusRequestEntityTooLarge, "problem.too-large", "Limit", limit)
}

func refusalStatus(refusal game.Refusal) int {
	switch refusal {
	case game.ErrBadTerms, game.ErrBadClock, game.ErrPositionOver, game.ErrContradictsResult:
		return http.StatusUnprocessableEntity
	case game.ErrNotSeated, game.ErrRated, game.ErrNotAllowed, game.ErrBlocked:
		return http.StatusForbidden
	default:
		return http.StatusConflict
	}
}

func rulesProblem(visitor *Visitor, err error) *Problem {
	detail, ok := visitor.Text.Explain(err)
	if !ok {
		return nil
	}
	const status = http.StatusUnprocessableEntity
	problem := &Problem{Status: status, Title: http.StatusText(status), Detail: detail, Code: "bad-position"}
	if illegal, ok := errors.AsType[*xiangqi.MoveError](err); ok {
		problem.Code = "illegal-move"
		problem.Cause = string(illegal.Cause)
		problem.Piece = PieceLetter(illegal.Piece)
		problem.Squares = Names(illegal.Squares)
	} else if impossible, ok := errors.AsType[*xiangqi.SetupError](err); ok {
		defect := impossible.Defects[0]
		problem.Cause = string(defect.Cause)
		problem.Piece = PieceLetter(defect.Piece)
		problem.Squares = Names(defect.Squares)
	}
	return problem
}

func notationProblem(visitor *Visitor, unread *notation.Error) *Problem {
	const status = http.StatusUnprocessableEntity
	switch unread.Fault {
	case notation.Ambiguous:
		problem := Refuse(status, "problem.ambiguous-move", "Text", unread.Text, "Example", visitor.Text.ExampleMove())
		problem.Candidates = Names(unread.Candidates)
		return problem
	case notation.Illegal:
		return Refuse(status, "problem.illegal-move", "Text", unread.Text)
	default:
		return Refuse(status, "problem.unreadable-move", "Text", unread.Text, "Example", visitor.Text.ExampleMove())
	}
}

func listProblem(unread *namelist.Error) *Problem {
	problem := Refuse(http.StatusUnprocessableEntity, "tournament-problem.list."+string(unread.Reason),
		"Line", unread.Line, "Text", unread.Text, "Limit", unread.Limit)
	problem.Code, problem.Cause = "bad-list", string(unread.Reason)
	return problem
}

// PieceLetter returns a piece's FEN letter, or "" for none.
func PieceLetter(piece xiangqi.Piece) string {
	if piece == xiangqi.NoPiece {
		return ""
	}
	return string(piece.Letter())
}

// Names returns moves or squares as text, in a slice that is never nil.
func Names[T fmt.Stringer](values []T) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = value.String()
	}
	return texts
}

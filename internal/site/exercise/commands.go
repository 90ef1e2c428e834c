package exercise

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	// MaxMoves bounds the learner's moves in one attempt.
	MaxMoves = 300

	// maxShown bounds the learner's moves that giving up plays out.
	maxShown = 60
)

// The refusals of a command, besides those of an illegal move and a [*play.HelpRefusal].
var (
	ErrOtherPiece = errors.New("this exercise is about another piece")
	ErrTooLong    = errors.New("the attempt has too many moves")
	ErrOtherKind  = errors.New("this kind of exercise has no such action")
	ErrNoHint     = errors.New("no move reaches the goal from here")
	ErrTryFirst   = errors.New("there is no help before a first try")
)

// A Command is something that a learner does: see [Service.Do].
type Command func(context.Context, *turn) error

// turn is a standing that a command is changing.
type turn struct {
	Standing
	now    time.Time
	barred play.Barred
}

// Move tries the move that parse reads in the attempt's position. An illegal one
// is an error, and does not count.
func Move(parse func(xiangqi.Position) (xiangqi.Move, error)) Command {
	return func(ctx context.Context, t *turn) error {
		if t.Item.Kind == Read {
			return ErrOtherKind
		}
		if len(t.State.Line) >= 2*MaxMoves {
			return ErrTooLong
		}
		move, err := parse(t.State.Game.Position())
		if err != nil {
			return err
		}
		response, next, err := t.try(ctx, move)
		if err != nil {
			return err
		}
		t.Attempt.setStatus(response.Status, response.Note)
		if response.Status == Slipped {
			return t.slip(ctx, next.Line[len(t.State.Line):])
		}
		t.State, t.Attempt.Line = next, next.Line
		if response.Status == Solved {
			t.solve()
		}
		return nil
	}
}

// Hint tells which piece to move, and the next time where to.
func Hint(ctx context.Context, t *turn) error {
	if t.Item.Kind == Read {
		return ErrOtherKind
	}
	if t.MustTry() {
		return ErrTryFirst
	}
	hint, isSecond := t.Attempt.Hint, t.Attempt.Hint != none
	if !isSecond {
		var err error
		if hint, err = t.Item.Judge.Best(ctx, t.State); err != nil {
			return err
		}
		if hint == none {
			return ErrNoHint
		}
	}
	hasChoice := slices.ContainsFunc(t.Item.Legal(t.State), func(move xiangqi.Move) bool {
		return move.From != hint.From
	})
	t.Attempt.setStatus(Playing, Text{})
	t.Attempt.Hint, t.Attempt.HintsMove = hint, isSecond || !hasChoice
	t.help()
	return nil
}

// GiveUp ends the attempt, and plays a solution from where it stands.
func GiveUp(ctx context.Context, t *turn) error {
	if t.Item.Kind == Read {
		return ErrOtherKind
	}
	if t.MustTry() {
		return ErrTryFirst
	}
	for range maxShown {
		if err := t.barred.Check(t.State.Game.Position()); err != nil {
			return err
		}
		best, err := t.Item.Judge.Best(ctx, t.State)
		if err != nil {
			return err
		}
		if best == none {
			break
		}
		response, next, err := t.try(ctx, best)
		if err != nil {
			return err
		}
		if t.State = next; response.Status != Playing {
			break
		}
	}
	t.Attempt.setStatus(Shown, Text{})
	t.Attempt.Line = t.State.Line
	t.Progress.Tries++
	t.help()
	return nil
}

// Restart drops the attempt for the next round's, and counts as no try.
func Restart(_ context.Context, t *turn) error {
	t.Attempt = t.Attempt.next()
	return nil
}

// Finish marks an item that is only to be read as done.
func Finish(_ context.Context, t *turn) error {
	if t.Item.Kind != Read {
		return ErrOtherKind
	}
	t.Attempt.setStatus(Solved, Text{})
	t.solve()
	return nil
}

// try keeps back a reply that would be help with one of the user's own games.
func (t *turn) try(ctx context.Context, move xiangqi.Move) (Response, State, error) {
	if after, err := t.State.Game.Position().Play(move); err == nil {
		if err := t.barred.Check(after); err != nil {
			return Response{}, t.State, err
		}
	}
	return t.Item.Try(ctx, t.State, move)
}

func (t *turn) slip(ctx context.Context, moves []xiangqi.Move) error {
	if !t.Item.Strict {
		better, err := t.Item.Judge.Best(ctx, t.State)
		if err != nil {
			return err
		}
		if better != moves[0] {
			t.Attempt.Better = better
		}
	}
	t.Attempt.Slip = moves
	t.Progress.Tries++
	t.Progress.addWrong(WrongMove{Position: t.State.Game.Position(), Move: moves[0]})
	t.flaw()
	return nil
}

func (t *turn) help() {
	if !t.Progress.Solved() {
		t.Progress.Helped = true
	}
	t.flaw()
}

func (t *turn) flaw() {
	t.Attempt.Flawed = true
	if t.Item.Spaced {
		t.Progress.Schedule = lapsed(t.now)
	}
}

func (t *turn) solve() {
	progress := &t.Progress
	progress.Tries++
	progress.Solves++
	if !progress.Solved() {
		progress.SolvedOnTry, progress.SolvedAt = progress.Tries, t.now
	}
	if t.Attempt.Flawed {
		t.flaw() // so that the wait counts from now
		return
	}
	progress.CleanSolves++
	if t.Item.Spaced {
		progress.Schedule = progress.Schedule.recalled(t.now)
	}
}

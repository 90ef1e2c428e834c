package teach

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Tidy returns the item as the site stores it, without what its kind has no use for.
// It returns a [*Fault] for an item that is over a limit or cannot be played.
func (item Item) Tidy() (Item, error) {
	item.Title = oneLine(item.Title)
	item.Task, item.Explanation = strings.TrimSpace(item.Task), strings.TrimSpace(item.Explanation)
	switch item.Kind {
	case exercise.Find:
		item.Remarks, item.Moves = nil, 0
	case exercise.Win, exercise.Hold:
		item.Remarks, item.Lines = nil, nil
	case exercise.Read:
		item.Lines, item.Moves, item.Explanation = nil, 0, ""
		item.Remarks = item.Remarks[:min(len(item.Remarks), len(item.Lead))]
	default:
		return item, &Fault{Reason: UnknownKind}
	}
	if err := item.checkLimits(); err != nil {
		return item, err
	}
	if err := item.checkMoves(); err != nil {
		return item, err
	}
	item.Lines = wholeLines(item.Lines)
	if item.Kind == exercise.Find && len(item.Lines) == 0 {
		return item, &Fault{Reason: NoAnswer}
	}
	return item, nil
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func longerThan(limit int, texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return utf8.RuneCountInString(text) > limit })
}

func (item Item) checkLimits() error {
	isLong := func(line []xiangqi.Move) bool { return len(line) > MaxLineLength }
	switch {
	case longerThan(MaxTitle, item.Title):
		return &Fault{Reason: LongTitle, Limit: MaxTitle}
	case longerThan(MaxText, item.Task, item.Explanation):
		return &Fault{Reason: LongText, Limit: MaxText}
	case longerThan(MaxRemark, item.Remarks...):
		return &Fault{Reason: LongRemark, Limit: MaxRemark}
	case len(item.Lead) > MaxLead:
		return &Fault{Reason: LongLead, Limit: MaxLead}
	case len(item.Lines) > MaxLines:
		return &Fault{Reason: TooManyLines, Limit: MaxLines}
	case slices.ContainsFunc(item.Lines, isLong):
		return &Fault{Reason: LongLine, Limit: MaxLineLength}
	case item.Moves < 0 || item.Moves > MaxMoves:
		return &Fault{Reason: TooManyMoves, Limit: MaxMoves}
	}
	return nil
}

func (item Item) checkMoves() error {
	if played, err := playAll(item.Start, item.Lead); err != nil {
		return &Fault{Reason: IllegalLead, Move: played + 1, Err: err}
	}
	game, err := item.Game()
	if err != nil {
		return err
	}
	for i, line := range item.Lines {
		if played, err := playAll(game.Position(), line); err != nil {
			return &Fault{Reason: IllegalLine, Line: i + 1, Move: played + 1, Err: err}
		}
	}
	isGame := item.Kind == exercise.Win || item.Kind == exercise.Hold
	if isGame && game.Verdict().Result != xiangqi.Ongoing {
		return &Fault{Reason: GameOver}
	}
	return nil
}

func playAll(position xiangqi.Position, moves []xiangqi.Move) (played int, err error) {
	for i, move := range moves {
		if position, err = position.Play(move); err != nil {
			return i, err
		}
	}
	return len(moves), nil
}

// wholeLines drops the lines that are empty or only the beginning of another, which
// would end the exercise early. The longer line takes the place of the first such.
func wholeLines(lines [][]xiangqi.Move) (whole [][]xiangqi.Move) {
	for _, line := range lines {
		same := slices.IndexFunc(whole, func(kept []xiangqi.Move) bool { return begins(kept, line) || begins(line, kept) })
		switch {
		case same < 0 && len(line) > 0:
			whole = append(whole, line)
		case same >= 0 && len(line) > len(whole[same]):
			whole[same] = line
		}
	}
	return whole
}

// begins reports whether a line begins with some moves.
func begins(line, moves []xiangqi.Move) bool {
	return len(line) >= len(moves) && slices.Equal(line[:len(moves)], moves)
}

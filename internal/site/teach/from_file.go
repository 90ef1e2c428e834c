package teach

import (
	"errors"
	"io"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// maxFileProblems is how many problems of one file are listed. Reading stops at
// ten times as many, so that a large file of nothing else is refused quickly.
const maxFileProblems = 20

// File is what a file of records or positions gave.
type File struct {
	Items []Item // each has passed [Item.Tidy]
	More  bool   // the file goes on beyond the items that there was room for

	// Problems say what was left out or shortened. The language's FileFault and InGame word them.
	Problems []*format.Problem
}

// FromFile reads up to room items from a file in any format of package format. Its error
// is about the whole file, and wraps [format.ErrNoGames] if nothing in it is a record.
func FromFile(from io.Reader, room int) (File, error) {
	var file File
	refused := 0
	for entry, err := range format.Read(from, format.ReadOptions{}) {
		problem, isOfOneGame := errors.AsType[*format.Problem](err)
		if err != nil && !isOfOneGame {
			return file, err
		}
		if file.More = len(file.Items) >= room || refused == 10*maxFileProblems; file.More {
			break
		}
		if isOfOneGame {
			file.note(problem)
			refused++
		} else if err := file.add(entry); err != nil {
			file.note(&format.Problem{Game: entry.Number, Err: err})
			refused++
		}
	}
	return file, nil
}

func (f *File) add(entry format.Entry) error {
	if IsHeading(entry.Game) {
		return nil
	}
	item, err := FromRecord(entry.Game, RecordOptions{})
	if err != nil {
		return err
	}
	if item.Kind == exercise.Find && len(item.Lines) == 0 {
		item.Kind = exercise.Win // the computer can judge that without an answer
	}
	loss := item.Shorten(MaxLineLength)
	if item, err = item.Tidy(); err != nil {
		return fault.Unplayable.Errorf("the position cannot be played on: %w", err)
	}
	f.Items = append(f.Items, item)
	for _, warning := range entry.Warnings {
		f.note(warning)
	}
	if loss != nil {
		f.note(&format.Problem{Game: entry.Number, Err: loss})
	}
	return nil
}

func (f *File) note(problem *format.Problem) {
	if len(f.Problems) < maxFileProblems {
		f.Problems = append(f.Problems, problem)
	}
}

// Shorten cuts the item's texts and lead to the site's limits, and its answers to so many
// plies. If that loses anything but the end of a title, it returns a warning.
func (item *Item) Shorten(longestLine int) (warning error) {
	cutText := func(text *string, limit int) {
		if utf8.RuneCountInString(*text) > limit {
			*text = string([]rune(*text)[:limit-1]) + "…"
			warning = fault.ShortenedText.Errorf("a comment is cut to %d characters", limit)
		}
	}
	cutMoves := func(moves *[]xiangqi.Move, limit int) {
		if len(*moves) > limit {
			*moves = (*moves)[:limit]
			warning = fault.ShortenedLine.Errorf("a line is cut to %d moves, counting both sides'", limit)
		}
	}
	cutText(&item.Title, MaxTitle)
	warning = nil
	cutText(&item.Task, MaxText)
	cutText(&item.Explanation, MaxText)
	for i := range item.Remarks {
		cutText(&item.Remarks[i], MaxRemark)
	}
	cutMoves(&item.Lead, MaxLead)
	for i := range item.Lines {
		cutMoves(&item.Lines[i], longestLine)
	}
	return warning
}

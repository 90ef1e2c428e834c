package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
	"github.com/chuhe-xiangqi/chuhe/internal/site/worksheet"
	"github.com/chuhe-xiangqi/chuhe/notation"
)

const (
	maxWorksheetExercises = 5_000
	maxWorksheetNodes     = 1_000_000_000
)

type worksheetCommand struct {
	Output string `short:"o" help:"Write to this file, rather than standard output." placeholder:"FILE"`
	Force  bool   `help:"Replace the file if it exists."`

	Title    string `help:"The heading of the sheet." placeholder:"TEXT"`
	Lang     string `default:"en" help:"The language of the sheet: ${languages}."`
	Notation string `help:"How moves are written and the board is labelled: ${notations}. By default as suits the language." placeholder:"STYLE"`
	Pieces   string `help:"The pieces: traditional, simplified or pictures. By default as suits the language." placeholder:"SET"`

	NoKey    bool  `help:"Leave out the answer key, as for a file that pupils get."`
	Comments bool  `help:"Print the comment before a problem's first move as its task, rather than in the key."`
	Nodes    int64 `default:"100000" help:"Positions that the computer searches where a file gives no answer. 0 leaves those unanswered." placeholder:"N"`

	readFlags
	Paths []string `arg:"" name:"path" help:"Files, folders, or - for standard input."`
}

func (c *worksheetCommand) Run(ctx context.Context, con *console) error {
	sheet, err := c.emptySheet()
	if err != nil {
		return usageError{err}
	}
	if c.Output == "" || c.Output == standardInput {
		return c.write(ctx, con, sheet, con.out, func() error { return nil })
	}

	ctx, stop := untilInterrupted(ctx) // so that no staged file is left behind
	defer stop()
	if c.readsOutput(con) {
		return fmt.Errorf("%s is one of the files to read, and a worksheet cannot take its place", c.Output)
	}
	file, err := stageFile(c.Output, c.Force)
	if err != nil {
		return err
	}
	defer file.discard()
	return c.write(ctx, con, sheet, file, file.commit)
}

func (c *worksheetCommand) emptySheet() (sheet worksheet.Sheet, err error) {
	switch {
	case c.Nodes < 0 || c.Nodes > maxWorksheetNodes:
		return sheet, fmt.Errorf("--nodes must be from 0 to %d", maxWorksheetNodes)
	case !utf8.ValidString(c.Title) || utf8.RuneCountInString(c.Title) > teach.MaxTitle:
		return sheet, fmt.Errorf("--title must be at most %d characters of UTF-8", teach.MaxTitle)
	}
	sheet = worksheet.Sheet{Title: c.Title, WithKey: !c.NoKey}
	if sheet.Language, err = parseLanguage(c.Lang); err != nil {
		return sheet, err
	}
	if sheet.Pieces, err = parsePieces(cmp.Or(c.Pieces, string(sheet.Language.Pieces))); err != nil {
		return sheet, err
	}
	sheet.Notation, err = notation.ParseStyle(cmp.Or(c.Notation, string(sheet.Language.Notation)))
	return sheet, err
}

// readsOutput reports whether the output is a file that is to be read.
func (c *worksheetCommand) readsOutput(con *console) bool {
	output := existing(c.Output)
	if piped := regularFile(con.in); piped != nil && slices.Contains(c.Paths, standardInput) && isAmong(piped, output) {
		return true
	}
	return slices.ContainsFunc(listInputs(c.Paths), func(in input) bool {
		info, err := os.Stat(in.path)
		return err == nil && isAmong(info, output) && !isEarlierSheet(in)
	})
}

// isEarlierSheet finds a worksheet in an input folder, whose key would be read as a game.
func isEarlierSheet(in input) bool {
	if in.within == "" {
		return false
	}
	file, err := os.Open(in.path)
	if err != nil {
		return false
	}
	defer file.Close()
	return worksheet.IsPage(file)
}

// write fills the sheet and writes it. It commits nothing if there is no exercise.
func (c *worksheetCommand) write(ctx context.Context, con *console, sheet worksheet.Sheet, out io.Writer, commit func() error) error {
	walk, err := newGameWalk(con, c.Paths, c.readFlags)
	if err != nil {
		return err
	}
	walk.inputs = slices.DeleteFunc(walk.inputs, isEarlierSheet)
	if sheet.Exercises, err = c.read(ctx, walk); err != nil {
		return err
	}
	if len(sheet.Exercises) == 0 || ctx.Err() != nil {
		return walk.outcome(ctx)
	}
	if err := c.suggestAnswers(ctx, walk, sheet.Exercises); err != nil {
		return err
	}
	buffered := bufio.NewWriter(out)
	if err := sheet.WritePage(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	if err := commit(); err != nil {
		return err
	}
	walk.note("%s", walk.summary("made a worksheet of"))
	return walk.outcome(ctx)
}

func (c *worksheetCommand) read(ctx context.Context, walk *gameWalk) (exercises []worksheet.Exercise, err error) {
	for found := range walk.games(ctx) {
		item, err := teach.FromRecord(found.Game, teach.RecordOptions{CommentIsTask: c.Comments})
		if err != nil {
			walk.read--
			walk.damaged -= min(len(found.Warnings), 1)
			if !teach.IsHeading(found.Game) {
				walk.refuse(found.input, fmt.Errorf("game %d is left out: %w", found.Number, err))
			}
			continue
		}
		if len(exercises) == maxWorksheetExercises {
			return nil, fmt.Errorf("%s: game %d: a worksheet holds at most %d exercises", found.path, found.Number, maxWorksheetExercises)
		}
		if loss := item.Shorten(teach.MaxLead); loss != nil {
			walk.report(found.input, "warning", fmt.Errorf("game %d: %w", found.Number, loss))
		}
		next := worksheet.Exercise{Item: item, KeepsStart: true}
		next.AsksOn = item.Kind == exercise.Read && next.LacksAnswer()
		exercises = append(exercises, next)
	}
	return exercises, nil
}

// suggestAnswers has the computer answer the exercises that lack an answer, on all processors.
func (c *worksheetCommand) suggestAnswers(ctx context.Context, walk *gameWalk, exercises []worksheet.Exercise) error {
	unanswered := make(chan *worksheet.Exercise, len(exercises))
	for i := range exercises {
		if c.Nodes > 0 && !c.NoKey && exercises[i].LacksAnswer() {
			unanswered <- &exercises[i]
		}
	}
	close(unanswered)
	if len(unanswered) > 0 {
		walk.note("the computer is answering %s for the key", counted(len(unanswered), "position"))
	}
	failures := make([]error, min(runtime.GOMAXPROCS(0), len(unanswered)))
	var searching sync.WaitGroup
	for i := range failures {
		searching.Go(func() {
			searcher := engine.New(engine.Options{})
			for next := range unanswered {
				if failures[i] = next.Suggest(ctx, searcher, c.Nodes); failures[i] != nil {
					return
				}
			}
		})
	}
	searching.Wait()
	return cmp.Or(failures...)
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/notation"
)

type convertCommand struct {
	To        string `help:"The format to write: pgn, xqf, dhtmlxq, wxf, text or json. The default follows the name of --output, or is pgn." placeholder:"FORMAT"`
	Notation  string `help:"How moves are written in pgn and text: ${notations}. By default iccs." placeholder:"STYLE"`
	Encoding  string `help:"The encoding to write: utf-8 (the default, but gbk for xqf), utf-16, gbk, gb18030, big5, shift-jis or windows-1252." placeholder:"ENCODING"`
	Classify  bool   `help:"Set the tags ECCO and Opening from the moves, replacing any in the file."`
	Lang      string `help:"The language of the names that --classify writes: ${languages}. By default en." placeholder:"LANG"`
	Output    string `short:"o" xor:"output" help:"Write all games to this file, rather than standard output." placeholder:"FILE"`
	OutputDir string `xor:"output" help:"Write a file for each input (for xqf, each game) into this folder." placeholder:"FOLDER"`
	Force     bool   `help:"Replace files that exist."`
	Strict    bool   `help:"Exit 1 after warnings and losses too."`
	readFlags
	Paths []string `arg:"" name:"path" help:"Files, folders, or - for standard input."`
}

func (c *convertCommand) Run(ctx context.Context, con *console) error {
	options, err := c.writeOptions()
	if err != nil {
		return usageError{err}
	}
	language, err := c.openingLanguage()
	if err != nil {
		return usageError{err}
	}
	walk, err := newGameWalk(con, c.Paths, c.readFlags, existing(c.OutputDir)...)
	if err != nil {
		return err
	}
	ctx, stop := untilInterrupted(ctx) // so that no staged file is left behind
	defer stop()
	target, err := c.newTarget(walk, options)
	if err != nil {
		return err
	}
	defer target.discard()

	var losses lossTally
	for found := range walk.games(ctx) {
		if c.Classify {
			ecco.SetTags(found.Game, language)
		}
		lost, err := target.write(found)
		if refusal, ok := errors.AsType[gameRefusal](err); ok {
			walk.read--
			walk.refuse(found.input, fmt.Errorf("game %d: %w", found.Number, refusal.error))
		} else if err != nil {
			return err
		}
		losses.add(found, lost)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err := target.finish(); err != nil {
		return err
	}

	losses.report(walk, options.Format)
	if walk.read+walk.refused+walk.skipped > 1 || walk.read > 0 && c.Output+c.OutputDir != "" {
		walk.note("%s", walk.summary("converted"))
	}
	if c.Strict && (walk.damaged > 0 || len(losses) > 0) {
		return errReported
	}
	return walk.outcome(ctx)
}

func (c *convertCommand) writeOptions() (options format.WriteOptions, err error) {
	if c.To != "" {
		if options.Format, err = format.ParseFormat(c.To); err != nil {
			return options, fmt.Errorf("unknown format %q: choose from %v", c.To, format.Writable())
		}
	} else if options.Format, err = format.ParseFormat(filepath.Ext(c.Output)); err != nil {
		options.Format = format.PGN
	}
	if c.Notation != "" {
		if options.Notation, err = notation.ParseStyle(c.Notation); err != nil {
			return options, err
		}
		if options.Format != format.PGN && options.Format != format.Text && string(options.Format) != string(options.Notation) {
			return options, fmt.Errorf("--notation applies to pgn and text, not to %s", options.Format)
		}
	}
	if c.Encoding != "" {
		if options.Encoding, err = format.ParseEncoding(c.Encoding); err != nil {
			return options, err
		}
	}
	_, err = format.NewWriter(io.Discard, options)
	return options, err
}

func (c *convertCommand) openingLanguage() (*i18n.Language, error) {
	if c.Lang != "" && !c.Classify {
		return nil, errors.New("--lang applies only with --classify")
	}
	return parseLanguage(cmp.Or(c.Lang, "en"))
}

// A lossTally gathers what the target could not hold, so that a collection
// gets one line for each kind of loss rather than one for each game.
type lossTally []*loss

type loss struct {
	what  string
	path  string // of the first game
	game  int
	games int
}

func (t *lossTally) add(found foundGame, lost []error) {
	const mostKinds = 100
next:
	for _, cause := range lost {
		what := cause.Error()
		if len(*t) >= mostKinds {
			what = "yet other things"
		}
		for _, known := range *t {
			if known.what == what {
				known.games++
				continue next
			}
		}
		*t = append(*t, &loss{what, found.path, found.Number, 1})
	}
}

func (t lossTally) report(walk *gameWalk, target format.Format) {
	for _, loss := range t {
		others := ""
		if loss.games > 1 {
			others = " and " + counted(loss.games-1, "other")
		}
		walk.note("%s: warning: game %d%s: %s cannot hold %s", loss.path, loss.game, others, target, loss.what)
	}
}

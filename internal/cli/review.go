package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/kong"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/review"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	maxReviewThreads = 256
	minReviewNodes   = 1_000
	maxReviewNodes   = 1_000_000_000
)

type reviewCommand struct {
	To       string `help:"The format to write: pgn, html or json. The default follows the name of --output, or is pgn." placeholder:"FORMAT"`
	Output   string `short:"o" help:"Write to this file, rather than standard output." placeholder:"FILE"`
	Force    bool   `help:"Replace the file if it exists."`
	Lang     string `default:"en" help:"The language of the comments: ${languages}."`
	Notation string `help:"How moves are written: ${notations}. By default iccs, or in a report as suits the language." placeholder:"STYLE"`
	Pieces   string `help:"The pieces in a report: traditional, simplified or pictures." placeholder:"SET"`
	Rules    string `default:"${default_rules}" help:"The rule set: ${rule_sets}. Without this flag, a game's Rules tag comes before the default."`
	Nodes    int64  `help:"Positions to search for each move. More is slower and surer. The default is 40000." placeholder:"N"`
	Threads  int    `help:"How many moves to judge at once. The default is one for each processor." placeholder:"N"`

	Engine       []string `sep:"none" placeholder:"NAME=PROGRAM" help:"Have a UCI or UCCI engine judge the moves, in place of Chuhe's own."`
	EngineOption []string `sep:"none" placeholder:"NAME:OPTION=VALUE" help:"Set an option of that engine, as in pikafish:Hash=256. Repeat it for more."`

	endgamesFlag
	readFlags
	Paths []string `arg:"" name:"path" help:"Files, folders, or - for standard input."`
}

// A reviewRun is a reviewCommand whose flags have been checked.
type reviewRun struct {
	con     *console
	walk    *gameWalk
	engines *enginepool.Searchers
	tables  *tablebase.Folder
	damage  *damageNotes
	nodes   int64
	rules   recordRules
	to      string
	wording review.Wording
	pieces  artwork.PieceSet
}

func (c *reviewCommand) Run(ctx context.Context, con *console, parsed *kong.Context) error {
	run, err := c.settle(con, parsed)
	if err != nil {
		return usageError{err}
	}
	if run.walk, err = newGameWalk(con, c.Paths, c.readFlags); err != nil {
		return err
	}
	if err := run.openTables(c.endgamesFlag); err != nil {
		return err
	}
	run.engines = enginepool.New(cmp.Or(c.Threads, runtime.GOMAXPROCS(0))).Searchers(run.tables.NewSearcher)
	if len(c.Engine)+len(c.EngineOption) > 0 {
		program, err := c.openEngine(ctx, con, run.engines.Size())
		if err != nil {
			return err
		}
		defer program.Close()
		run.engines = run.engines.Externals([]*external.Program{program})[0].Searchers
		run.wording.Engine = program.Name
	}
	if c.Output == "" || c.Output == standardInput {
		if err := run.reviewAll(ctx, con.out); err != nil {
			return err
		}
		return run.walk.outcome(ctx)
	}

	ctx, stop := untilInterrupted(ctx) // so that no staged file is left behind
	defer stop()
	file, err := stageFile(c.Output, c.Force)
	if err != nil {
		return err
	}
	defer file.discard()
	run.walk.noteIfRead(c.Output)
	if err := run.reviewAll(ctx, file); err != nil {
		return err
	}
	if run.wouldLoseGames(c.Output) {
		return fmt.Errorf("%s is not replaced, since what could not be read would be lost", c.Output)
	}
	if run.walk.read > 0 {
		if err := file.commit(); err != nil {
			return err
		}
	}
	return run.walk.outcome(ctx)
}

func (c *reviewCommand) settle(con *console, parsed *kong.Context) (run reviewRun, err error) {
	run = reviewRun{con: con, nodes: cmp.Or(c.Nodes, review.DefaultNodes), to: strings.ToLower(c.To)}
	if run.to == "" {
		byExtension := map[string]string{".html": "html", ".htm": "html", ".json": "json", ".jsonl": "json"}
		run.to = cmp.Or(byExtension[strings.ToLower(filepath.Ext(c.Output))], "pgn")
	}
	language, err := parseLanguage(c.Lang)
	switch {
	case err != nil:
		return run, err
	case !slices.Contains([]string{"pgn", "html", "json"}, run.to):
		return run, fmt.Errorf("unknown format %q: choose from pgn, html and json", c.To)
	case run.nodes < minReviewNodes || run.nodes > maxReviewNodes:
		return run, fmt.Errorf("--nodes must be from %d to %d", minReviewNodes, maxReviewNodes)
	case c.Threads < 0 || c.Threads > maxReviewThreads:
		return run, fmt.Errorf("--threads must be from 1 to %d", maxReviewThreads)
	}
	if run.rules, err = parseRecordRules(parsed, c.Rules); err != nil {
		return run, err
	}

	pieces, style := usualWriting(language)
	if !slices.Contains(artwork.PieceSets(), pieces) {
		pieces = artwork.Traditional
	}
	if run.pieces, err = parsePieces(cmp.Or(c.Pieces, string(pieces))); err != nil {
		return run, err
	}
	if c.Notation != "" {
		style, err = notation.ParseStyle(c.Notation)
	} else if run.to != "html" {
		style = notation.ICCS
	}
	run.wording = review.Wording{Language: language, Notation: style}
	return run, err
}

func (c *reviewCommand) openEngine(ctx context.Context, con *console, threads int) (*external.Program, error) {
	configs, err := engineConfigs(c.Engine, c.EngineOption)
	if err != nil {
		return nil, usageError{err}
	}
	if len(configs) > 1 {
		return nil, usageError{errors.New("--engine: a review is made by one engine")}
	}
	var oneAtATime sync.Mutex
	configs[0].OnFailure = func(failure *external.Failure) {
		oneAtATime.Lock()
		defer oneAtATime.Unlock()
		fmt.Fprintf(con.err, "warning: %v\n", failure)
	}
	return openEngine(ctx, configs[0], cpuBudget{threads, "--threads"})
}

func (r *reviewRun) reviewAll(ctx context.Context, out io.Writer) (err error) {
	var writer review.Writer
	if r.to == "html" {
		writer = review.NewReport(out, r.wording, r.pieces)
	} else if writer, err = review.NewAnnotator(out, r.wording, format.Format(r.to)); err != nil {
		return err
	}
	var losses lossTally
	for found := range r.walk.games(ctx) {
		findings, err := r.review(ctx, found)
		if err != nil {
			return err
		}
		lost, err := writer.Add(found.Game, findings)
		if err != nil {
			return err
		}
		losses.add(found, lost)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	losses.report(r.walk, format.Format(r.to))
	return writer.Close()
}

// review returns no findings, and warns, for a game that cannot be reviewed.
func (r *reviewRun) review(ctx context.Context, found foundGame) ([]review.Finding, error) {
	name := fmt.Sprintf("%s: game %d", found.path, found.Number)
	game, err := found.Game.Replay(r.rules.of(found.Game))
	if found.Game.Root.Next() == nil {
		err = review.ErrNoMoves
	} else if err == nil {
		err = review.Reviewable(game)
	}
	if err != nil {
		r.walk.note("%s: warning: not reviewed: %v", name, err)
		return nil, nil
	}

	r.walk.progress.clear()
	progress := newReviewProgress(r.con.err, name, game.Ply())
	findings, err := review.Game(ctx, r.engines, r.tables, game, r.nodes, progress.update)
	progress.clear()
	if _, failed := errors.AsType[*external.Failure](err); failed {
		return nil, fmt.Errorf("%s: after a restart, %w", name, err)
	} else if err != nil {
		return nil, err
	}
	r.walk.note("%s: %s", name, summariseReview(review.Tallies(game.Start().Turn(), findings)))
	r.noteMissingTables(name, game)
	return findings, nil
}

// wouldLoseGames reports whether the output is an input that was not read in full.
func (r *reviewRun) wouldLoseGames(output string) bool {
	target, err := os.Stat(output)
	if errors.Is(err, os.ErrNotExist) {
		return false
	}
	for path := range r.walk.flawed {
		if flawed, err := os.Stat(path); err == nil && os.SameFile(flawed, target) {
			return true
		}
	}
	return false
}

func summariseReview(tallies [2]review.Tally) string {
	var sides []string
	for side, tally := range tallies {
		if tally.Moves == 0 {
			continue
		}
		var counts []string
		for _, grade := range review.Grades() {
			counts = append(counts, i18n.English().T("review.count."+string(grade), "Count", tally.Grades[grade]))
		}
		name := i18n.English().Side(xiangqi.Color(side))
		sides = append(sides, fmt.Sprintf("%s %.0f%% (%s)", name, tally.Accuracy, strings.Join(counts, ", ")))
	}
	return strings.Join(sides, ", ")
}

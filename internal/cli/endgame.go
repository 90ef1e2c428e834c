package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
)

type endgameCommand struct {
	Build  endgameBuildCommand  `cmd:"" help:"Build tables, with those that their captures lead to."`
	Probe  endgameProbeCommand  `cmd:"" help:"Give the result of a position, and of each move."`
	List   endgameListCommand   `cmd:"" help:"List the tables, and name any that is damaged."`
	Verify endgameVerifyCommand `cmd:"" help:"Check each position of some tables against its moves."`
}

// tablesFlag is embedded by every endgame command.
type tablesFlag struct {
	Dir string `env:"CHUHE_ENDGAMES" placeholder:"FOLDER" help:"The folder of the tables. By default, chuhe/endgames in your data folder."`
}

func (f tablesFlag) open() (*endgame.Tables, error) {
	dir, err := tablesFolder(f.Dir)
	if err != nil {
		return nil, fmt.Errorf("no data folder was found, so name a folder with --dir: %w", err)
	}
	return endgame.Open(dir, nil)
}

// tablesFolder returns the folder that the user named, or else the usual one.
func tablesFolder(named string) (string, error) {
	if named != "" {
		return named, nil
	}
	folder, err := dataFolder()
	if err != nil {
		return "", err
	}
	return filepath.Join(folder, "chuhe", "endgames"), nil
}

type threadsFlag struct {
	Threads int `placeholder:"N" help:"The most threads to use. By default, one for each core."`
}

func (f threadsFlag) crew() (endgame.Crew, error) {
	cores := runtime.GOMAXPROCS(0)
	switch {
	case f.Threads < 0:
		return endgame.Crew{}, usageError{fmt.Errorf("--threads: %d is less than 1", f.Threads)}
	case f.Threads == 0:
		return endgame.Crew{Threads: cores}, nil
	default:
		return endgame.Crew{Threads: min(f.Threads, cores)}, nil
	}
}

func parseClasses(names []string) (classes []material.Class, err error) {
	for _, name := range names {
		class, err := material.Parse(name)
		if err != nil {
			return nil, err
		}
		classes = append(classes, class)
	}
	return classes, nil
}

type endgameListCommand struct{ tablesFlag }

func (c *endgameListCommand) Run(con *console) error {
	tables, err := c.open()
	if err != nil {
		return err
	}
	var sound int
	var total int64
	var outcome error
	columns := tabwriter.NewWriter(con.out, 0, 0, 2, ' ', 0)
	for _, table := range tables.List() {
		if err := tables.Check(table.Class); err != nil {
			fmt.Fprintf(con.err, "chuhe: %v\n", withRemedy(err))
			outcome = errReported
			continue
		}
		sound++
		total += table.Bytes
		fmt.Fprintf(columns, "%s\t%s\n", table.Class, humanize.Bytes(uint64(table.Bytes)))
	}
	if err := columns.Flush(); err != nil {
		return err
	}
	fmt.Fprintf(con.err, "%s, %s, in %s\n", counted(sound, "table"), humanize.Bytes(uint64(total)), tables.Dir())
	return outcome
}

type endgameVerifyCommand struct {
	tablesFlag
	threadsFlag
	Classes []string `arg:"" optional:"" name:"class" help:"Classes such as KR-KAABB. By default, all that are in the folder."`
}

func (c *endgameVerifyCommand) Run(ctx context.Context, con *console) error {
	crew, err := c.crew()
	if err != nil {
		return err
	}
	classes, err := parseClasses(c.Classes)
	if err != nil {
		return err
	}
	tables, err := c.open()
	if err != nil {
		return err
	}
	if len(classes) == 0 {
		for _, table := range tables.List() {
			classes = append(classes, table.Class)
		}
	}
	if len(classes) == 0 {
		return fmt.Errorf("there are no tables in %s", tables.Dir())
	}
	var outcome error
	for _, class := range classes {
		switch err := tables.Verify(ctx, class, crew); {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			fmt.Fprintf(con.err, "chuhe: verifying %s: %v\n", class, withRemedy(err))
			outcome = errReported
		default:
			fmt.Fprintf(con.out, "%s is right.\n", class)
		}
	}
	return outcome
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
)

type endgameBuildCommand struct {
	tablesFlag
	threadsFlag
	Estimate bool     `help:"Only say how much disk and memory it would take."`
	Classes  []string `arg:"" optional:"" name:"class" help:"Classes such as KR-KAABB. By default, the standard set."`
}

func (c *endgameBuildCommand) Help() string {
	return `A class names each side's pieces by their letters in a FEN: K general, R chariot,
C cannon, N horse, P soldier, A advisor and B elephant. Tables that are already
there are kept, so the same command goes on after an interruption. Damaged ones
are built again.`
}

func (c *endgameBuildCommand) Run(ctx context.Context, con *console) error {
	crew, err := c.crew()
	if err != nil {
		return err
	}
	classes, err := parseClasses(c.Classes)
	if err != nil {
		return err
	}
	if len(classes) == 0 {
		classes = endgame.StandardSet()
	}
	tables, err := c.open()
	if err != nil {
		return err
	}
	plan := tables.Plan(classes...)
	describePlan(con, plan)
	if err := plan.Fits(); err != nil {
		return err
	}
	if c.Estimate {
		if len(plan.Steps) == 0 {
			fmt.Fprintf(con.err, "There is nothing to build: %s has all that is needed.\n", tables.Dir())
		}
		return nil
	}

	ctx, stop := untilInterrupted(ctx)
	defer stop()
	var due time.Time
	err = tables.Build(ctx, plan, crew, func(progress endgame.Progress) {
		if now := time.Now(); now.After(due) {
			due = now.Add(progressFirstWait)
			fmt.Fprintf(con.err, "%3d%%  building %s, table %d of %d\n",
				100*progress.Entries/plan.Entries(), progress.Class, progress.Done+1, len(plan.Steps))
		}
	})
	if errors.Is(err, context.Canceled) {
		fmt.Fprintln(con.err, "The finished tables are kept. Run the same command to go on.")
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(con.out, "Built %s, and kept %d, in %s\n", counted(len(plan.Steps), "table"), plan.Ready, tables.Dir())
	return err
}

func describePlan(con *console, plan endgame.Plan) {
	for _, damage := range plan.Damaged {
		fmt.Fprintf(con.err, "warning: %v\n", damage)
	}
	if len(plan.Steps) == 0 {
		return
	}
	largest := plan.Largest()
	fmt.Fprintf(con.err, "%s to build, of roughly %s. The largest, %s, takes up to %s of memory.\n",
		counted(len(plan.Steps), "table"), humanize.Bytes(uint64(plan.Bytes())), largest.Class, humanize.Bytes(uint64(largest.Memory)))
}

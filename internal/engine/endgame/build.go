package endgame

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/gofrs/flock"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/retrograde"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/memory"
	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

const lockRetry = 20 * time.Millisecond

// Plan is the work of building some classes.
type Plan struct {
	// Steps lists the tables to build, each after those that it needs.
	Steps []Step
	// Ready counts the tables that are needed and already there.
	Ready int
	// Damaged says what is wrong with the files that will be replaced.
	Damaged []*DamageError
}

// Step is one table to build.
type Step struct {
	Class material.Class
	// Entries measures the work.
	Entries int64
	// Memory is about the most bytes that building takes.
	Memory int64
}

// StepOf measures a class that is neither dead nor too large.
func StepOf(class material.Class) Step {
	layout := material.NewLayout(class)
	// The file is kept in memory until it is whole, at up to a byte an entry.
	bytes := retrograde.Memory(layout) + int64(layout.Entries())
	return Step{class, int64(layout.Entries()), bytes}
}

// Plan finds which tables some classes need that are missing or damaged.
func (t *Tables) Plan(classes ...material.Class) (plan Plan) {
	for _, class := range material.WithSuccessors(classes...) {
		err := t.Check(class)
		if err == nil {
			plan.Ready++
			continue
		}
		if damage, ok := errors.AsType[*DamageError](err); ok {
			plan.Damaged = append(plan.Damaged, damage)
		}
		plan.Steps = append(plan.Steps, StepOf(class))
	}
	return plan
}

// Entries returns the work of all steps together.
func (p Plan) Entries() (entries int64) {
	for _, step := range p.Steps {
		entries += step.Entries
	}
	return entries
}

// Bytes estimates the size of the new files. Tables that are mostly drawn
// are several times smaller.
func (p Plan) Bytes() int64 { return p.Entries() / 2 }

// Largest returns the step that takes the most memory.
func (p Plan) Largest() (largest Step) {
	for _, step := range p.Steps {
		if step.Memory > largest.Memory {
			largest = step
		}
	}
	return largest
}

// Fits says why this machine's memory is too small for the plan, if it is.
func (p Plan) Fits() error {
	largest := p.Largest()
	if err := memory.RoomForTable(int(largest.Memory >> 20)); err != nil && len(p.Steps) > 0 {
		return fmt.Errorf("%s cannot be built: %w", largest.Class, err)
	}
	return nil
}

// Crew is the threads that build or verify tables.
type Crew = retrograde.Crew

// Progress is how far a plan has come.
type Progress struct {
	// Class is being built, after Done others.
	Class material.Class
	Done  int
	// Entries grows to the plan's.
	Entries int64
}

// Build carries a plan out. Each table that it finishes stays, so that a new
// plan goes on from an interrupted one. If report is not nil, it is called
// several times for each table.
func (t *Tables) Build(ctx context.Context, plan Plan, crew Crew, report func(Progress)) error {
	if err := os.MkdirAll(t.dir, 0o755); err != nil {
		return err
	}
	var entries int64
	for done, step := range plan.Steps {
		err := t.buildOnce(ctx, step.Class, crew, func(measures retrograde.Measure) {
			if report != nil {
				report(Progress{step.Class, done, entries + step.Entries*int64(measures)/int64(retrograde.Measures)})
			}
		})
		if err != nil {
			return fmt.Errorf("building %s: %w", step.Class, err)
		}
		entries += step.Entries
		// Left to itself, the collector would keep two tables' worth of memory.
		if step.Memory > 100<<20 {
			debug.FreeOSMemory()
		}
	}
	return nil
}

// buildOnce builds a table, unless another program that shares the folder does so first.
func (t *Tables) buildOnce(ctx context.Context, class material.Class, crew Crew, report func(retrograde.Measure)) error {
	report(0)
	// Whoever may write to the folder must be able to open the lock, whoever made it.
	lock := flock.New(filepath.Join(t.dir, "build.lock"), flock.SetPermissions(0o644))
	if err := awaitLock(ctx, lock, crew); err != nil {
		return err
	}
	defer lock.Unlock()
	if err := t.Refresh(); err != nil || t.Check(class) == nil {
		return err
	}
	blocks, err := t.solve(ctx, class, crew, report)
	if err != nil {
		return err
	}
	if err := writeFile(t.path(class), class, blocks); err != nil {
		return err
	}
	return t.Refresh()
}

// awaitLock keeps calling the crew's Pause, which may be lending its processor to others.
func awaitLock(ctx context.Context, lock *flock.Flock, crew Crew) error {
	for {
		if locked, err := lock.TryLock(); locked || err != nil {
			return err
		}
		if err := crew.Each(ctx, 1, func(int) { time.Sleep(lockRetry) }); err != nil {
			return err
		}
	}
}

// solve returns a table's blocks in the order of its file.
func (t *Tables) solve(ctx context.Context, class material.Class, crew Crew, report func(retrograde.Measure)) (blocks [][]byte, err error) {
	layout := material.NewLayout(class)
	solver, err := retrograde.NewSolver(ctx, layout, crew)
	if err != nil {
		return nil, err
	}
	buffer := make([]retrograde.Value, 0, layout.Entries())
	lookup := func(next material.Class, measure retrograde.Measure, turn board.Color) (_ []retrograde.Value, err error) {
		buffer, err = t.section(next, measure, turn, buffer)
		return buffer, err
	}
	for measure := range retrograde.Measures {
		if err := solver.Solve(ctx, measure, lookup); err != nil {
			return nil, err
		}
		for _, turn := range board.Colors {
			section := make([][]byte, blocksPerSection(layout))
			err := crew.Each(ctx, len(section), func(i int) {
				section[i] = packBlock(layout, solver.Values(turn), solver.Legal(turn), i)
			})
			if err != nil {
				return nil, err
			}
			blocks = append(blocks, section...)
		}
		report(measure + 1)
	}
	return blocks, nil
}

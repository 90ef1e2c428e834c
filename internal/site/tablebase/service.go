// Package tablebase keeps a node's endgame tables. It looks positions up in them,
// and builds in the background those that are wanted, missing or damaged.
package tablebase

import (
	"errors"
	"io/fs"
	"log/slog"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Options configure a Service. The zero value has no tables, and builds none.
type Options struct {
	// Dir is the folder, which other nodes and commands may share.
	Dir string
	// Standard is built, with all that it leads to, when any of that is first wanted.
	Standard []material.Class
}

// Service is one node's tables. It is safe for concurrent use.
type Service struct {
	*Folder
	db       *store.DB
	cpu      *enginepool.Pool
	log      *slog.Logger
	standard []material.Class

	freeSpace func(dir string) (bytes int64, known bool)
	steps     sync.Map // of endgame.Step by class, because measuring one takes a while

	// Only the loop uses these.
	checked map[endgame.Stored]bool
	cleared map[order]bool

	reading sync.Mutex // keeps older orders from replacing newer ones

	mu       sync.Mutex
	orders   []order
	awaited  []material.Class // by users of this node, the earliest first
	building endgame.Progress
	halt     *Failure // of the whole folder
	failures map[material.Class]*Failure
	builds   map[material.Class]int
	damaged  map[material.Class]string // the paths of the files that have been found so
}

// New returns a service that builds nothing until its Loop runs.
func New(db *store.DB, cpu *enginepool.Pool, log *slog.Logger, options Options) *Service {
	s := &Service{
		db: db, cpu: cpu, log: log, freeSpace: freeSpace,
		checked:  map[endgame.Stored]bool{},
		cleared:  map[order]bool{},
		failures: map[material.Class]*Failure{},
		builds:   map[material.Class]int{},
		damaged:  map[material.Class]string{},
	}
	// The loop meets the same error again, and reports it.
	s.Folder, _ = OpenFolder(options.Dir, s.noteDamage)
	if s.IsOn() {
		s.standard = material.WithSuccessors(options.Standard...)
	}
	return s
}

func (s *Service) noteDamage(damage *endgame.DamageError) {
	if errors.Is(damage, fs.ErrNotExist) {
		return // removed by another program, as the next look at the folder shows
	}
	s.log.Error("an endgame table is damaged, and is not used", "file", damage.Path, "error", damage.Cause)
	s.mu.Lock()
	s.damaged[damage.Class] = damage.Path
	s.mu.Unlock()
	s.db.Announce(workTopic)
}

func (s *Service) stepOf(class material.Class) endgame.Step {
	step, known := s.steps.Load(class)
	if !known {
		step, _ = s.steps.LoadOrStore(class, endgame.StepOf(class))
	}
	return step.(endgame.Step)
}

package tablebase

import (
	"fmt"
	"path/filepath"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
)

// What a build must leave for the site itself, whose database may be on the same disk.
const (
	siteMemory = 200 << 20
	siteDisk   = 100 << 20
)

// misfit says why this node has no room for a plan, or returns nil.
func (s *Service) misfit(plan endgame.Plan) *Failure {
	if len(plan.Steps) == 0 {
		return nil
	}
	largest := plan.Largest()
	largest.Memory += siteMemory
	if err := (endgame.Plan{Steps: []endgame.Step{largest}}).Fits(); err != nil {
		return &Failure{Fault: NoMemory, Needed: largest.Memory, Cause: err}
	}
	needed := plan.Bytes() + siteDisk
	if free, known := s.freeSpace(s.tables.Dir()); known && free < needed {
		return &Failure{Fault: DiskFull, Needed: needed, Cause: fmt.Errorf("%s needs %d MB of free disk, and there are %d MB", largest.Class, needed>>20, free>>20)}
	}
	return nil
}

// freeSpace asks about the nearest folder that exists.
func freeSpace(dir string) (bytes int64, known bool) {
	for {
		if bytes, err := freeSpaceIn(dir); err == nil {
			return bytes, true
		}
		if filepath.Dir(dir) == dir {
			return 0, false
		}
		dir = filepath.Dir(dir)
	}
}

package cli

import (
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// How often progress is shown. A run that ends within the first wait shows none.
const (
	progressFirstWait  = time.Second
	progressOnTerminal = 100 * time.Millisecond
	progressInLog      = 5 * time.Second
)

// A walkProgress shows how far a walk has come: as a bar on a terminal, and
// as an occasional line elsewhere.
type walkProgress struct {
	out     io.Writer
	files   int
	due     time.Time
	bar     *progressbar.ProgressBar
	visible bool
}

func newWalkProgress(out io.Writer, files int) *walkProgress {
	p := &walkProgress{out: out, files: files, due: time.Now().Add(progressFirstWait)}
	if !isTerminal(out) {
		return p
	}
	options := []progressbar.Option{progressbar.OptionSetWriter(unguarded(out)), progressbar.OptionSetSpinnerChangeInterval(0)}
	if files > 1 {
		p.bar = progressbar.NewOptions(files, append(options, progressbar.OptionShowCount())...)
	} else {
		p.bar = progressbar.NewOptions(-1, options...) // a stream has no known end
	}
	return p
}

func (p *walkProgress) update(filesDone, games int) {
	now := time.Now()
	if now.Before(p.due) {
		return
	}
	if p.bar == nil {
		p.due = now.Add(progressInLog)
		fmt.Fprintf(p.out, "%s so far, in file %d of %d\n", counted(games, "game"), filesDone+1, p.files)
		return
	}
	p.due, p.visible = now.Add(progressOnTerminal), true
	p.bar.Describe(counted(games, "game"))
	_ = p.bar.Set(filesDone) // a bar that cannot be drawn is no reason to stop
}

// clear makes room for a line of text.
func (p *walkProgress) clear() {
	if p.visible {
		_ = p.bar.Clear()
		p.visible = false
	}
}

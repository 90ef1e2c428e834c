package cli

import (
	"fmt"
	"io"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A reviewProgress shows how many of one game's moves have been judged: as a
// bar on a terminal, and as an occasional line elsewhere.
type reviewProgress struct {
	out   io.Writer
	name  string
	moves int
	due   time.Time
	bar   *progressbar.ProgressBar
}

func newReviewProgress(out io.Writer, name string, moves int) *reviewProgress {
	p := &reviewProgress{out: out, name: name, moves: moves, due: time.Now().Add(progressFirstWait)}
	if isTerminal(out) {
		p.bar = progressbar.NewOptions(moves,
			progressbar.OptionSetWriter(unguarded(out)),
			progressbar.OptionSetDescription("reviewing"),
			progressbar.OptionShowCount(),
			progressbar.OptionClearOnFinish(),
			progressbar.OptionThrottle(progressOnTerminal))
	}
	return p
}

func (p *reviewProgress) update(done int) {
	if p.bar != nil {
		_ = p.bar.Set(done) // a bar that cannot be drawn is no reason to stop
	} else if now := time.Now(); now.After(p.due) {
		p.due = now.Add(progressInLog)
		fmt.Fprintf(p.out, "%s: %d of %d moves judged\n", p.name, done, p.moves)
	}
}

func (p *reviewProgress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

package review

import (
	"io"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/record"
)

// Writer puts reviewed games into one file.
type Writer interface {
	// Add writes a game, which it may change, and returns what the file could not hold.
	// A game with no findings is copied or left out, as suits the file.
	Add(game *record.Game, findings []Finding) (losses []error, err error)
	Close() error
}

type annotator struct {
	wording Wording
	records *format.Writer
}

// NewAnnotator returns a Writer of annotated records.
func NewAnnotator(out io.Writer, wording Wording, to format.Format) (Writer, error) {
	options := format.WriteOptions{Format: to}
	if to == format.PGN {
		options.Notation = wording.Notation
	}
	records, err := format.NewWriter(out, options)
	return annotator{wording, records}, err
}

func (a annotator) Add(game *record.Game, findings []Finding) ([]error, error) {
	if len(findings) > 0 {
		if err := a.wording.Annotate(game, findings); err != nil {
			return nil, err
		}
	}
	return a.records.Write(game)
}

func (annotator) Close() error { return nil }

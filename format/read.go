package format

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/format/internal/cbf"
	"github.com/chuhe-xiangqi/chuhe/format/internal/cbr"
	"github.com/chuhe-xiangqi/chuhe/format/internal/dhtmlxq"
	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/format/internal/fenlist"
	"github.com/chuhe-xiangqi/chuhe/format/internal/jsonl"
	"github.com/chuhe-xiangqi/chuhe/format/internal/movetext"
	"github.com/chuhe-xiangqi/chuhe/format/internal/page"
	"github.com/chuhe-xiangqi/chuhe/format/internal/pgn"
	"github.com/chuhe-xiangqi/chuhe/format/internal/plain"
	"github.com/chuhe-xiangqi/chuhe/format/internal/wxf"
	"github.com/chuhe-xiangqi/chuhe/format/internal/xqf"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/record"
)

// ReadOptions overrides what [Read] would find from the content.
type ReadOptions struct {
	Format   Format
	Encoding Encoding
}

// An Entry is one game of a file.
type Entry struct {
	Number int          // from 1; refused games count
	Game   *record.Game // nil if it comes with an error
	// Warnings say what was left out of the game, or changed in it.
	Warnings []*Problem
}

// Read returns the games in r, reading as the loop goes on.
//
// When a game cannot be used, the error is a [*Problem], the entry has only
// its number, and later games follow. Any other error is about the whole
// input, such as [ErrNoGames] or r's own, and is the last.
func Read(r io.Reader, options ReadOptions) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		count, stopped := 0, false
		err := readDrafts(bufio.NewReader(r), options, func(d *draft.Draft) bool {
			count++
			stopped = !yield(newEntry(count, d))
			return !stopped
		})
		if err == nil && count == 0 {
			err = fault.NoGames.Errorf("%w", ErrNoGames)
		}
		if err != nil && !stopped {
			yield(Entry{}, err)
		}
	}
}

func newEntry(number int, d *draft.Draft) (Entry, error) {
	entry := Entry{Number: number}
	if d.Refusal != nil {
		return entry, newProblem(number, *d.Refusal)
	}
	for _, warning := range d.Warnings {
		problem := newProblem(number, warning)
		if warning.Ply == 1 && d.Game.Root.Next() == nil && !d.IsExercise {
			return Entry{Number: number}, problem // there is no legal part to keep
		}
		entry.Warnings = append(entry.Warnings, problem)
	}
	entry.Game = d.Game
	return entry, nil
}

// Each text format may have the others' headers, except that the keywords of
// a WXF file are too like ordinary words.
var (
	textHeaders = []movetext.Header{pgn.Header, fenlist.Header, plain.Header}
	wxfHeaders  = append([]movetext.Header{wxf.Header}, textHeaders...)
)

func readDrafts(r *bufio.Reader, options ReadOptions, yield draft.Yield) (err error) {
	if options.Encoding != "" {
		if options.Encoding, err = ParseEncoding(string(options.Encoding)); err != nil {
			return err
		}
	}
	format, encoding := options.Format, charset.Charset(options.Encoding)
	if format != "" && !slices.Contains(readable(), format) {
		return fmt.Errorf("unknown format %q: choose from %v", format, readable())
	}
	head, err := r.Peek(headSize)
	if err != nil && err != io.EOF {
		return err
	}
	if len(head) == 0 {
		return fault.NoGames.Errorf("%w: the input is empty", ErrNoGames)
	}
	if format == "" {
		if format, err = detectBinary(head, options.Encoding); err != nil {
			return err
		}
	}

	switch format {
	case XQF:
		return readWhole(r, yield, func(data []byte) *draft.Draft { return xqf.Read(data, encoding) })
	case CBR:
		return readWhole(r, yield, cbr.ReadRecord)
	case CBL:
		return cbr.ReadLibrary(r, yield)
	}

	lines := charset.NewLines(r, encoding, draft.MaxBytes)
	if format == "" {
		format = detectText(lines)
	}
	if format == webPage {
		lines = page.Text(lines)
		format = detectText(lines)
	}
	switch format {
	case CBF:
		return cbf.Read(lines, yield)
	case DhtmlXQ:
		return dhtmlxq.Read(lines, yield)
	case JSON:
		return jsonl.Read(lines, yield)
	case WXF:
		return movetext.Read(lines, wxfHeaders, yield)
	default:
		return movetext.Read(lines, textHeaders, yield)
	}
}

// readWhole reads a file that is one game.
func readWhole(r io.Reader, yield draft.Yield, read func([]byte) *draft.Draft) error {
	data, err := io.ReadAll(io.LimitReader(r, draft.MaxBytes+1))
	if err != nil {
		return err
	}
	if len(data) > draft.MaxBytes {
		return draft.ErrTooLarge
	}
	yield(read(data))
	return nil
}

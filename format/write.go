package format

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/format/internal/dhtmlxq"
	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/format/internal/jsonl"
	"github.com/chuhe-xiangqi/chuhe/format/internal/pgn"
	"github.com/chuhe-xiangqi/chuhe/format/internal/plain"
	"github.com/chuhe-xiangqi/chuhe/format/internal/wxf"
	"github.com/chuhe-xiangqi/chuhe/format/internal/xqf"
	"github.com/chuhe-xiangqi/chuhe/internal/text/charset"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// ErrOneGame is the error for a second game in an XQF file.
var ErrOneGame = errors.New("an XQF file holds only one game")

// WriteOptions says what to write. The zero value is PGN with ICCS moves in UTF-8.
type WriteOptions struct {
	// Format is one of those that [Writable] lists.
	Format Format
	// Notation applies to PGN and Text. Chinese becomes traditional in an
	// encoding that lacks the simplified characters.
	Notation notation.Style
	// Encoding is GBK by default for XQF, and always UTF-8 for JSON.
	Encoding Encoding
}

// A Writer writes games to one file. Each game takes one write, and nothing
// needs closing. Make one with [NewWriter].
type Writer struct {
	// Source names where the next games came from. Only JSON keeps it, as "file".
	Source string

	out     io.Writer
	options WriteOptions
	started bool
	buffer  []byte
}

// NewWriter returns a writer to out, or an error if the options do not go together.
func NewWriter(out io.Writer, options WriteOptions) (*Writer, error) {
	options.Format = cmp.Or(options.Format, PGN)
	options.Notation = cmp.Or(options.Notation, notation.ICCS)
	if options.Format == XQF {
		options.Encoding = cmp.Or(options.Encoding, GBK)
	}
	options.Encoding = cmp.Or(options.Encoding, UTF8)
	if options.Notation == notation.Chinese && (options.Encoding == Big5 || options.Encoding == ShiftJIS) {
		options.Notation = notation.TraditionalChinese
	}
	if err := options.check(); err != nil {
		return nil, err
	}
	return &Writer{out: out, options: options}, nil
}

func (o WriteOptions) check() error {
	needsChinese := o.Format == DhtmlXQ || o.Notation == notation.Chinese || o.Notation == notation.TraditionalChinese
	switch {
	case !slices.Contains(Writable(), o.Format):
		return fmt.Errorf("cannot write the format %q: choose from %v", o.Format, Writable())
	case !slices.Contains(notation.Styles(), o.Notation):
		return fmt.Errorf("unknown notation %q: choose from %v", o.Notation, notation.Styles())
	case o.Format == JSON && o.Encoding != UTF8, o.Format == XQF && o.Encoding == UTF16:
		return fmt.Errorf("%s cannot be written in %s", o.Format, o.Encoding)
	case o.Encoding == Windows1252 && needsChinese:
		return fmt.Errorf("%s has no Chinese characters", o.Encoding)
	}
	return o.Encoding.checkWritable()
}

// Write writes one game, and returns what the format could not hold. The
// text of each loss is an English phrase such as "variations". If the game is
// at fault, as when a move is illegal, it writes nothing.
func (w *Writer) Write(game *record.Game) (losses []error, err error) {
	if w.out == nil {
		return nil, errors.New("the Writer has no output: make it with NewWriter")
	}
	if err := checkValues(game); err != nil {
		return nil, err
	}
	if w.started && w.options.Format == XQF {
		return nil, ErrOneGame
	}
	if game.Result == "" {
		unfinished := *game
		unfinished.Result = xiangqi.Ongoing
		game = &unfinished
	}
	var lost draft.Losses
	data, err := w.encode(game, &lost)
	if err != nil {
		return nil, err
	}
	w.started = true
	_, err = w.out.Write(data)
	return lost, err
}

func (w *Writer) encode(game *record.Game, losses *draft.Losses) (data []byte, err error) {
	encoding, text := charset.Charset(w.options.Encoding), w.buffer[:0]
	if encoding == charset.UTF16 && !w.started {
		text = append(text, "\uFEFF"...)
	}
	// The other formats check each move as they put it into notation.
	if slices.Contains([]Format{XQF, DhtmlXQ, JSON}, w.options.Format) {
		if err := checkMoves(game); err != nil {
			return nil, err
		}
	}

	switch w.options.Format {
	case XQF:
		return xqf.Encode(game, encoding, losses)
	case DhtmlXQ:
		text, err = dhtmlxq.Append(text, game, encoding, losses)
	case WXF:
		text, err = wxf.Append(text, game, losses)
	case Text:
		text, err = plain.Append(text, game, w.options.Notation, losses)
	case JSON:
		text, err = jsonl.Append(text, game, w.Source, losses)
	default:
		text, err = pgn.Append(text, game, w.options.Notation, losses)
	}
	if err != nil {
		return nil, err
	}
	w.buffer = text
	return losses.Encode(text, encoding), nil
}

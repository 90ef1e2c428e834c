package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/diagram"
	"github.com/chuhe-xiangqi/chuhe/internal/text/typed"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type diagramCommand struct {
	Source string   `arg:"" optional:"" help:"A game file, - for standard input, or a FEN. The starting position by default."`
	FEN    *string  `help:"The position to draw. It need not be a legal one."`
	Game   int      `default:"1" placeholder:"N" help:"Which game of the file to draw."`
	Ply    *int     `placeholder:"N" help:"Stop after this many moves, counting each side's; 0 is the start. The end by default."`
	Moves  string   `placeholder:"MOVES" help:"Moves to play from there, in any notation, separated by spaces."`
	Arrow  []string `short:"a" help:"An arrow such as h2e2, or a ring such as e2, perhaps followed by :green, :red, :blue or :yellow."`

	Pieces string        `default:"traditional" enum:"traditional,simplified,pictures" help:"The piece style: traditional, simplified or pictures."`
	Labels *string       `enum:"chinese,wxf,iccs,algebraic,none" help:"The labels around the board: chinese, wxf, iccs, algebraic or none."`
	Flip   bool          `help:"Put Black below."`
	Width  int           `default:"576" help:"Width in pixels."`
	Delay  time.Duration `default:"1s" help:"How long a GIF shows each move."`

	To     string `placeholder:"FORMAT" help:"The format to write: svg, png or gif. The default follows the name of --output, or is svg."`
	Output string `short:"o" placeholder:"FILE" help:"Write to this file, rather than standard output."`
	Force  bool   `help:"Replace the file if it exists."`
	readFlags
}

// A painter writes the picture of a game's start and the moves from there.
type painter func(w io.Writer, start xiangqi.Setup, moves []xiangqi.Move) error

func (c *diagramCommand) Run(con *console) error {
	paint, err := c.painter(con)
	if err != nil {
		return usageError{err}
	}
	game, err := c.source(con)
	if err != nil {
		return err
	}
	moves, err := c.line(game)
	if err != nil {
		return err
	}
	var picture bytes.Buffer
	if err := paint(&picture, game.Start, moves); err != nil {
		return err
	}
	if c.toStandardOutput() {
		_, err = picture.WriteTo(con.out)
		return err
	}
	return writeWholeFile(c.Output, picture.Bytes(), c.Force)
}

func (c *diagramCommand) toStandardOutput() bool { return c.Output == "" || c.Output == "-" }

// painter checks the flags that say what kind of picture to make.
func (c *diagramCommand) painter(con *console) (painter, error) {
	kind := strings.ToLower(cmp.Or(c.To, strings.TrimPrefix(filepath.Ext(c.Output), "."), "svg"))
	switch {
	case !slices.Contains([]string{"svg", "png", "gif"}, kind):
		return nil, fmt.Errorf("cannot draw %q: use --to svg, png or gif", kind)
	case kind != "svg" && c.toStandardOutput() && isTerminal(con.out):
		return nil, fmt.Errorf("%s is not text: give --output", kind)
	case kind == "gif" && len(c.Arrow) > 0:
		return nil, errors.New("--arrow is for svg and png")
	case c.Width < diagram.MinWidth || c.Width > diagram.MaxWidth:
		return nil, fmt.Errorf("--width must be from %d to %d", diagram.MinWidth, diagram.MaxWidth)
	}

	options := diagram.Options{Pieces: diagram.PieceStyle(c.Pieces), Width: c.Width, Delay: c.Delay}
	if c.Labels != nil {
		options.Labels = diagram.LabelStyle(*c.Labels)
	}
	if c.Flip {
		options.Below = xiangqi.Black
	}
	if kind == "gif" {
		return func(w io.Writer, start xiangqi.Setup, moves []xiangqi.Move) error {
			position, err := start.Position()
			if err != nil {
				return err
			}
			return diagram.GIF(w, position, moves, options)
		}, nil
	}
	return c.stillPainter(kind, options)
}

func (c *diagramCommand) stillPainter(kind string, options diagram.Options) (painter, error) {
	var arrows []diagram.Arrow
	for _, text := range c.Arrow {
		arrow, err := diagram.ParseArrow(text)
		if err != nil {
			return nil, err
		}
		arrows = append(arrows, arrow)
	}
	return func(w io.Writer, start xiangqi.Setup, moves []xiangqi.Move) error {
		picture := diagram.Diagram{Setup: start, Arrows: arrows}
		if len(moves) > 0 {
			end, err := positionAfter(start, moves)
			if err != nil {
				return err
			}
			picture.Setup, picture.LastMove = end.Setup(), moves[len(moves)-1]
		}
		if kind == "png" {
			return diagram.PNG(w, picture, options)
		}
		return diagram.SVG(w, picture, options)
	}, nil
}

func (c *diagramCommand) source(con *console) (*record.Game, error) {
	if c.Source != "" && c.FEN != nil {
		return nil, usageError{errors.New("give a file or --fen, not both")}
	}
	fen := fenOrStart(c.FEN)
	if _, err := os.Stat(c.Source); err != nil && strings.Count(c.Source, "/") == xiangqi.Ranks-1 {
		fen = c.Source
	} else if c.Source != "" {
		options, err := c.readFlags.options()
		if err != nil {
			return nil, err
		}
		return readOneGame(con, c.Source, c.Game, options)
	}

	if setup, err := xiangqi.ParseSetup(fen); err == nil {
		return &record.Game{Start: setup}, nil
	}
	// Moves may follow the FEN of a legal position.
	game, err := xiangqi.ParseGame(fen, xiangqi.Rules{})
	if err != nil {
		return nil, err
	}
	return record.New(game.Start(), game.Moves()...), nil
}

// line returns the game's moves as far as --ply, and then those of --moves.
func (c *diagramCommand) line(game *record.Game) ([]xiangqi.Move, error) {
	moves := game.MainLine()
	if c.Ply != nil {
		if *c.Ply < 0 || *c.Ply > len(moves) {
			return nil, fmt.Errorf("--ply %d: the game goes from ply 0 to ply %d", *c.Ply, len(moves))
		}
		moves = moves[:*c.Ply]
	}
	if c.Moves == "" {
		return moves, nil
	}

	position, err := positionAfter(game.Start, moves)
	if err != nil {
		return nil, err
	}
	texts := typed.Split(c.Moves)
	parse := typed.ParserFor(notation.ICCS, texts...)
	for _, text := range texts {
		move, err := parse(position, text)
		if err == nil {
			position, err = position.Play(move)
		}
		if err != nil {
			return nil, fmt.Errorf("ply %d: %w", len(moves)+1, err)
		}
		moves = append(moves, move)
	}
	return moves, nil
}

func positionAfter(start xiangqi.Setup, moves []xiangqi.Move) (xiangqi.Position, error) {
	position, err := start.Position()
	for i := 0; err == nil && i < len(moves); i++ {
		position, err = position.Play(moves[i])
	}
	return position, err
}

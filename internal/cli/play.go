package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/cli/terminal"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const defaultLevel = 2

type playCommand struct {
	File   string  `arg:"" optional:"" help:"A game file to go on with."`
	Resume bool    `help:"Go on with the last game played here."`
	FEN    *string `help:"The starting position; the standard one by default."`
	Game   int     `default:"1" placeholder:"N" help:"Which game of the file to go on with."`

	Opponent     *string `enum:"computer,person" placeholder:"WHO" help:"Who plays the other side: computer or person. The computer by default."`
	Level        *int    `placeholder:"N" help:"The computer's strength, from 1 to 10; 2 by default."`
	FullStrength bool    `help:"Play the engine with no limit but two seconds a move, which is far above level 10."`
	Side         *string `enum:"red,black,random" help:"Your side: red, black or random. Red by default."`
	Rules        string  `placeholder:"RULES" help:"The rule set: ${rule_sets}. By default ${default_rules}."`
	Seed         *uint64 `placeholder:"N" help:"Makes the computer's play repeatable."`
	endgamesFlag

	Pieces   *string `enum:"letters,traditional,simplified" placeholder:"SET" help:"How pieces are written: letters, traditional or simplified. By default as suits the language."`
	Notation string  `placeholder:"STYLE" help:"How moves are written: ${notations}. Any may be typed."`
	Lang     string  `placeholder:"LANG" help:"The language: ${languages}. By default that of the locale."`
	ASCII    bool    `help:"Draw with ASCII characters only."`
	Lines    bool    `help:"Play line by line, as when piped. This suits screen readers."`
}

func (c *playCommand) Run(ctx context.Context, con *console) error {
	settings, err := c.settings(con)
	if err != nil {
		return usageError{err}
	}
	match, err := c.match(con, settings.Autosave)
	if err != nil {
		return err
	}
	if err := c.seat(&match, settings.Seed); err != nil {
		return usageError{err}
	}

	dir, err := c.folderToRead()
	if err != nil {
		return err
	}
	var damage damageNotes
	if dir != "" {
		settings.Tables, _ = engine.OpenTables(dir, damage.add) // the folder was readable just now
	}
	// A warning in the middle of a game would spoil the screen.
	defer damage.flush(func(format string, values ...any) { fmt.Fprintf(con.err, "chuhe: "+format+"\n", values...) })

	session := terminal.NewSession(match, settings)
	if !c.Lines && isTerminal(con.in) && isCapableTerminal(con.out) {
		return terminal.RunScreen(ctx, session, con.in, unguarded(con.out))
	}
	refused, err := terminal.RunLines(ctx, session, con.in, unguarded(con.out), con.err)
	// A person has seen each refusal and gone on, but a script has not.
	if err == nil && refused > 0 && !isTerminal(con.in) {
		return errReported
	}
	return err
}

func (c *playCommand) settings(con *console) (terminal.Settings, error) {
	settings := terminal.Settings{
		Look:      terminal.Look{ASCII: c.ASCII, Color: isCapableTerminal(con.out) && os.Getenv("NO_COLOR") == ""},
		Seed:      rand.Uint64(),
		Resumed:   c.Resume && c.File == "",
		WriteFile: func(path string, data []byte) error { return writeWholeFile(path, data, true) },
	}
	if c.Seed != nil {
		settings.Seed = *c.Seed
	}
	if folder, err := os.UserConfigDir(); err == nil {
		settings.Autosave = filepath.Join(folder, "chuhe", "last-game.pgn")
	}

	var err error
	if settings.Text, err = c.language(); err != nil {
		return settings, err
	}
	settings.Look.Pieces, settings.Notation = usualWriting(settings.Text)
	if c.ASCII {
		settings.Look.Pieces = terminal.Letters
		if settings.Text.ReadsChinese() {
			settings.Notation = notation.WXF
		}
	}
	if c.Pieces != nil {
		settings.Look.Pieces = artwork.PieceSet(*c.Pieces)
	}
	if c.ASCII && settings.Look.Pieces != terminal.Letters {
		return settings, errors.New("--ascii draws pieces as letters")
	}
	if c.Notation != "" {
		settings.Notation, err = notation.ParseStyle(c.Notation)
	}
	return settings, err
}

func (c *playCommand) language() (*i18n.Language, error) {
	if c.Lang != "" {
		return parseLanguage(c.Lang)
	}
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), systemLocale())
	if language, known := i18n.Lookup(locale); known && !c.ASCII {
		return language, nil
	}
	return i18n.English(), nil
}

// match returns the game to play: a saved one, or a new one against the computer.
func (c *playCommand) match(con *console, autosave string) (terminal.Match, error) {
	var rules xiangqi.RuleSet
	var err error
	if c.Rules != "" {
		if rules, err = parseRules(c.Rules); err != nil {
			return terminal.Match{}, err
		}
	}
	path := c.File
	switch {
	case c.FEN != nil && (c.Resume || path != ""):
		err = usageError{errors.New("--fen starts a new game, so it goes with neither a file nor --resume")}
	case path == standardInput:
		err = usageError{errors.New("standard input is for the moves, so the game must be in a file")}
	case c.Resume && path == "":
		path = autosave
		if _, missing := os.Stat(path); errors.Is(missing, fs.ErrNotExist) {
			err = errors.New("there is no game to resume")
		}
	case path == "":
		game, err := xiangqi.ParseGame(fenOrStart(c.FEN), xiangqi.Rules{Set: rules})
		return terminal.Match{Game: game, Level: defaultLevel}, err
	}
	if err != nil {
		return terminal.Match{}, err
	}
	saved, err := readOneGame(con, path, c.Game, format.ReadOptions{})
	if err != nil {
		return terminal.Match{}, err
	}
	return terminal.Resume(saved, rules)
}

// seat applies the flags that say who plays, over what the match came with.
func (c *playCommand) seat(match *terminal.Match, seed uint64) error {
	twoPeople := c.Opponent != nil && *c.Opponent == "person"
	switch {
	case c.FullStrength && (twoPeople || c.Level != nil):
		return errors.New("--full-strength is for a game against the computer, in place of --level")
	case c.FullStrength:
		match.Level = terminal.FullStrength
	case c.Level != nil && twoPeople:
		return errors.New("--level is for a game against the computer")
	case c.Level != nil && (*c.Level < 1 || *c.Level > engine.MaxLevel):
		return fmt.Errorf("--level must be from 1 to %d; above that is --full-strength", engine.MaxLevel)
	case c.Level != nil:
		match.Level = *c.Level
	case twoPeople:
		match.Level = 0
	case c.Opponent != nil:
		match.Level = cmp.Or(match.Level, defaultLevel)
	}
	if c.Side != nil {
		sides := map[string]xiangqi.Color{"red": xiangqi.Red, "black": xiangqi.Black, "random": xiangqi.Color(seed % 2)}
		match.Side = sides[*c.Side]
	}
	return nil
}

package cli

import (
	"reflect"

	"github.com/alecthomas/kong"

	"github.com/chuhe-xiangqi/chuhe/internal/version"
)

// grammar lists the commands in the order of the help.
type grammar struct {
	Serve  serveCommand  `cmd:"" group:"Play:" help:"Run the site, where you learn, play and study in a browser."`
	Play   playCommand   `cmd:"" group:"Play:" help:"Play in the terminal, against the computer or a second person."`
	Engine engineCommand `cmd:"" group:"Play:" help:"Speak UCI or UCCI on standard input, for a GUI."`

	Convert convertCommand `cmd:"" group:"Game records:" help:"Convert game records between formats."`
	Check   checkCommand   `cmd:"" group:"Game records:" help:"List illegal moves, and results that contradict the board."`
	Review  reviewCommand  `cmd:"" group:"Game records:" help:"Find the mistakes in games, and write annotated PGN or an HTML report."`
	Diagram diagramCommand `cmd:"" group:"Game records:" help:"Draw a position as SVG or PNG, or a game as an animated GIF."`

	Worksheet worksheetCommand `cmd:"" group:"Game records:" help:"Make a printable sheet of exercises, with an answer key, from problems or positions."`

	Judge   judgeCommand   `cmd:"" group:"Rules:" help:"Play moves from a position, and say how the game stands."`
	Perft   perftCommand   `cmd:"" group:"Rules:" help:"Count the legal move sequences of a depth."`
	Endgame endgameCommand `cmd:"" group:"Rules:" help:"Build endgame tables, and look positions up in them."`

	Pair pairCommand `cmd:"" group:"Tournaments:" help:"Pair the next round of a Swiss in a TRF file."`

	Import      importCommand      `cmd:"" group:"The site's database:" help:"Add games to the library."`
	Library     libraryCommand     `cmd:"" group:"The site's database:" help:"List the imports, or remove an import or a game."`
	MinePuzzles minePuzzlesCommand `cmd:"" group:"The site's database:" help:"Search the library's games for puzzles."`
	Backup      backupCommand      `cmd:"" group:"The site's database:" help:"Copy the database to a file, even while the site runs."`
	Restore     restoreCommand     `cmd:"" group:"The site's database:" help:"Fill a new database from a backup, or move from SQLite to PostgreSQL."`
	Admin       adminCommand       `cmd:"" group:"The site's database:" help:"Make admins, and manage accounts and results."`

	CheckMail   checkMailCommand `cmd:"" group:"This program:" help:"Send a test email, or say why that fails."`
	Version     versionCommand   `cmd:"" group:"This program:" help:"Print the version."`
	VersionFlag kong.VersionFlag `name:"version" help:"Print the version."`
}

const description = `Learn, play, study and host xiangqi (Chinese chess).

With no command, chuhe runs the site and opens it in your browser.`

func newParser(commands *grammar, options ...kong.Option) *kong.Kong {
	return kong.Must(commands, append(options,
		kong.Name("chuhe"),
		kong.Description(description),
		kong.Vars{"version": version.Line("chuhe")},
		listVariables(),
		kong.KindMapper(reflect.String, kong.MapperFunc(exactString)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
	)...)
}

// exactString takes an argument byte for byte. Kong's own way goes through JSON,
// which spoils a file's name that is not UTF-8.
func exactString(ctx *kong.DecodeContext, target reflect.Value) error {
	token, err := ctx.Scan.PopValue("string")
	if err == nil {
		target.SetString(token.String())
	}
	return err
}

// Model describes the commands, for the checks that they keep working.
func Model() *kong.Application { return newParser(&grammar{}).Model }

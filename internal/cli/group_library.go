package cli

type libraryCommands struct {
	Import      importCommand      `cmd:"" help:"Add games to the library."`
	MinePuzzles minePuzzlesCommand `cmd:"" help:"Search the library's games for puzzles."`
}

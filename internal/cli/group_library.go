package cli

type libraryCommands struct {
	Import importCommand `cmd:"" help:"Add games to the library."`
}

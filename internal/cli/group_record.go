package cli

type recordCommands struct {
	Convert convertCommand `cmd:"" help:"Convert game records between formats."`
	Check   checkCommand   `cmd:"" help:"List illegal moves, and results that contradict the board."`
}

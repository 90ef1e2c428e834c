package cli

type reviewCommands struct {
	Review reviewCommand `cmd:"" help:"Find the mistakes in games, and write annotated PGN or an HTML report."`
}

package cli

type adminCommands struct {
	Admin adminCommand `cmd:"" help:"Make admins, and manage accounts and results."`
}

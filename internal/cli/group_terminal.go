package cli

type terminalCommands struct {
	Play playCommand `cmd:"" help:"Play in the terminal, against the computer or a second person."`
}

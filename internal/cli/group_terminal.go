package cli

type terminalCommands struct{}

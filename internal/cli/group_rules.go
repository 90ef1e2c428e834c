package cli

type rulesCommands struct{}

package cli

type rulesCommands struct {
	Judge judgeCommand `cmd:"" help:"Play moves from a position, and say how the game stands."`
	Perft perftCommand `cmd:"" help:"Count the legal move sequences of a depth."`
}

package cli

type engineCommands struct {
	Engine engineCommand `cmd:"" help:"Speak UCI or UCCI on standard input, for a GUI."`
}

package cli

type pictureCommands struct {
	Diagram diagramCommand `cmd:"" help:"Draw a position as SVG or PNG, or a game as an animated GIF."`
}

package cli

type siteCommands struct {
	Serve serveCommand `cmd:"" help:"Run the site."`
}

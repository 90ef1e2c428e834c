package cli

type siteCommands struct {
	Serve   serveCommand   `cmd:"" help:"Run the site."`
	Backup  backupCommand  `cmd:"" help:"Copy the site's database to a file, even while the site runs."`
	Restore restoreCommand `cmd:"" help:"Fill a new database from a backup, or move from SQLite to PostgreSQL."`
}

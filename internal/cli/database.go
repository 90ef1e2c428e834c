package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/store"
)

// databaseFlag is embedded by every command that uses the site's database.
type databaseFlag struct {
	DB string `name:"db" env:"CHUHE_DB" placeholder:"FILE|URL" help:"An SQLite file or a postgres:// URL. By default, chuhe.db in your data folder."`
}

// target returns the file or URL that the flag names.
func (f databaseFlag) target() (string, error) {
	if f.DB != "" {
		return f.DB, nil
	}
	folder, err := dataFolder()
	if err != nil {
		return "", fmt.Errorf("no data folder was found, so name a database with --db: %w", err)
	}
	return filepath.Join(folder, "chuhe", "chuhe.db"), nil
}

// open opens the database, and creates it if need be. The log may be nil.
func (f databaseFlag) open(ctx context.Context, log *slog.Logger) (*store.DB, error) {
	target, err := f.target()
	if err != nil {
		return nil, err
	}
	return store.Open(ctx, target, log)
}

// requireExisting keeps a mistyped file name from making an empty database, and
// a command from reporting a change that the site never sees.
func (f databaseFlag) requireExisting() error {
	target, err := f.target()
	if err != nil {
		return err
	}
	if _, err := os.Stat(target); errors.Is(err, os.ErrNotExist) && !strings.Contains(target, "://") {
		return fmt.Errorf("there is no database at %s; name the site's with --db", target)
	}
	return nil
}

// dataFolder returns where the system wants programs to keep a user's data.
func dataFolder() (string, error) {
	if folder := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(folder) {
		return folder, nil
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir()
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

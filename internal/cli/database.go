package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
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

// files returns the files of an SQLite database. Nothing else in the process may
// open one, since closing it would drop SQLite's locks.
func (f databaseFlag) files() []fs.FileInfo {
	target, err := f.target()
	if err != nil || !store.IsFile(target) {
		return nil
	}
	target = realPath(target)
	return existing(target, target+"-wal", target+"-shm", target+"-journal")
}

// existingTarget is target for a command that has no use for an empty database.
func (f databaseFlag) existingTarget() (string, error) {
	target, err := f.target()
	if err == nil && isMissingFile(target) {
		err = fmt.Errorf("there is no database at %s; name the site's with --db", target)
	}
	return target, err
}

func (f databaseFlag) openExisting(ctx context.Context) (*store.DB, error) {
	target, err := f.existingTarget()
	if err != nil {
		return nil, err
	}
	return openDatabase(ctx, target, nil)
}

func openDatabase(ctx context.Context, target string, log *slog.Logger) (*store.DB, error) {
	db, err := store.Open(ctx, target, log)
	if err == nil && !db.Postgres() {
		suspendBetweenWrites(ctx, db)
	}
	return db, err
}

// openOrCreate calls made when it makes a file. A mistyped or forgotten --db would
// otherwise send changes, unnoticed, where the site never sees them.
func (f databaseFlag) openOrCreate(ctx context.Context, log *slog.Logger, made func(file string)) (*store.DB, error) {
	target, err := f.target()
	if err != nil {
		return nil, err
	}
	isNew := isMissingFile(target)
	db, err := openDatabase(ctx, target, log)
	if err == nil && isNew {
		made(target)
	}
	return db, err
}

func (con *console) madeDatabase(file string) { fmt.Fprintln(con.err, "Made a new database at", file) }

func isMissingFile(target string) bool {
	_, err := os.Stat(target)
	return errors.Is(err, os.ErrNotExist) && store.IsFile(target)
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
